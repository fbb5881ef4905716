"""Every starting build of the 2d6 game, played against the same foes."""
