"""What both transports share of HTTP: who is calling, how often, and what is logged and counted."""
