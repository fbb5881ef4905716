"""What the person at the terminal can mend is told in one line, with no traceback."""


class Failure(Exception):
    """Its message names the cause and, where there is one, the way out."""
