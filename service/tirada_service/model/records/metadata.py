"""The limits on what clients keep with a character or a campaign."""

from collections.abc import Mapping

from tirada_rules.refusals import ErrorCode, refused

MOST_METADATA_KEYS = 32
LONGEST_METADATA_KEY = 100
MOST_METADATA_CHARACTERS = 8_000
"""Of keys and values together. A record is read and written whole, by every action that it takes part in."""


def require_room_for_metadata(metadata: Mapping[str, str]) -> None:
    keys, characters = len(metadata), sum(len(key) + len(value) for key, value in metadata.items())
    if keys > MOST_METADATA_KEYS or characters > MOST_METADATA_CHARACTERS:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"Los metadatos tendrían {keys} claves y {characters} caracteres en total. "
            f"Los límites son {MOST_METADATA_KEYS} y {MOST_METADATA_CHARACTERS}.",
            f"The metadata would have {keys} keys and {characters} characters in all. "
            f"The limits are {MOST_METADATA_KEYS} and {MOST_METADATA_CHARACTERS}.",
            "metadata",
        )
