"""What a job knows of a file that it reads or writes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class FilePart:
    """A file, or the part of one that a chunk wrote."""

    name: str
    size: int
    pieces: tuple[str, ...]

    @property
    def scratch(self) -> bool:
        """Whether it is only for the job's own use, and goes when the job ends."""
        return self.name.startswith(".")
