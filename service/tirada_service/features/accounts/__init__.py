"""People across campaigns: signing in, what an account is in, and deleting it."""
