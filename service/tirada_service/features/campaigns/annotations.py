"""Writing what characters and campaigns hold besides the game: clients' metadata, and the GM's notes."""

from dataclasses import replace
from typing import Annotated, TypeVar

from pydantic import Field

from tirada_rules.refusals import in_field
from tirada_rules.text import Text
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.fields import AS_GIVEN, Lines, Prose
from tirada_service.engine.inputs import EventInput, Input
from tirada_service.model.records import CampaignRecord, CharacterRecord
from tirada_service.model.records.metadata import (
    LONGEST_METADATA_KEY,
    MOST_METADATA_CHARACTERS,
    require_room_for_metadata,
)

R = TypeVar("R", CampaignRecord, CharacterRecord)


class MetadataEntryInput(Input):
    """A key to set or to remove. Both it and its value are kept exactly as they are given."""

    key: Annotated[str, Field(min_length=1, max_length=LONGEST_METADATA_KEY), AS_GIVEN]
    """Up to 100 characters. Start it with your program's name, as in `myapp.portrait`."""
    value: Annotated[str, Field(max_length=MOST_METADATA_CHARACTERS), AS_GIVEN] | None = None
    """A null removes the key."""


class MetadataInput(Input):
    metadata: Lines[MetadataEntryInput] | None = None
    """Keys to set or to remove. The others stay. There is room for 32 keys, and 8,000 characters in all."""

    def with_metadata(self, record: R) -> R:
        if self.metadata:
            asked = {**record.metadata, **_by_key(self.metadata)}
            record = replace(record, metadata={key: each for key, each in asked.items() if each is not None})
            require_room_for_metadata(record.metadata)
        return record


class AnnotatingInput(MetadataInput, EventInput):
    gm_notes: Prose | None = None
    """New notes, which only a GM writes or reads. An empty text clears them."""

    @property
    def is_secret(self) -> bool:
        """If it gives nothing but notes, even the same ones again."""
        about = {*EventInput.model_fields, "character_id", "if_version"}
        return self.model_dump(exclude=about, exclude_none=True).keys() == {"gm_notes"}

    def annotated(self, record: R, seat: Seat) -> R:
        if self.gm_notes is not None:
            seat.require_gm_to(Text("escribir las notas del DJ", "write the GM's notes"))
            record = replace(record, gm_notes=self.gm_notes or None)
        return self.with_metadata(record)


def _by_key(entries: list[MetadataEntryInput]) -> dict[str, str | None]:
    values: dict[str, str | None] = {}
    for index, entry in enumerate(entries):
        if values.setdefault(entry.key, entry.value) != entry.value:
            with in_field("metadata", index):
                raise invalid(
                    "key",
                    f"La clave «{entry.key}» se indica dos veces, con valores distintos.",
                    f'The key "{entry.key}" is given twice, with different values.',
                )
    return values
