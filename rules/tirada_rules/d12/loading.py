"""Loading an exported character."""

from collections.abc import Mapping
from typing import Any

from tirada_rules.d12.character import Character
from tirada_rules.d12.health import ordered_by_metadata
from tirada_rules.d12.integrity import settle
from tirada_rules.exported import character_file, rebuilt
from tirada_rules.limits import DEFAULT_LIMITS, Limits

_METADATA: Any = Mapping[str, str]


def load(content: str | bytes, limits: Limits = DEFAULT_LIMITS) -> Character:
    """The character in an exported file. Raises `Refusal` for any other file, and for one that is damaged."""
    record = character_file(content, "d12")["character"]
    character = rebuilt(Character, record["d12"], "character", "d12")
    metadata = rebuilt(_METADATA, record.get("metadata", {}), "character", "metadata")
    return settle(ordered_by_metadata(character, metadata), limits)
