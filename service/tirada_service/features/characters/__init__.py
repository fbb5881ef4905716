"""What the characters of both games have in common."""
