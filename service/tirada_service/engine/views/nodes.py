"""What a client can fetch again by its id alone."""

from typing import Protocol


class Node(Protocol):
    """Something that `node(id:)` finds."""

    @property
    def id(self) -> str:
        """Its id, which no node of any type shares within a campaign."""
