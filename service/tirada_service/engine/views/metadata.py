"""What clients keep with a character or a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class MetadataEntry:
    """Something that a client has stored for its own use, such as a portrait's address. Tirada never reads it."""

    key: str
    """Its name."""
    value: str
    """The text, exactly as it was given."""


def entries_of(metadata: Mapping[str, str]) -> list[MetadataEntry]:
    return [MetadataEntry(key, value) for key, value in sorted(metadata.items())]
