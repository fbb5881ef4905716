"""Work too long for a request: starting it, and following it."""
