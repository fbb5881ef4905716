"""Rolling any dice, and proving a roll to a stranger."""
