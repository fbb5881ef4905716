"""The ways in: each translates a request, calls an action, and translates the answer."""
