"""What earlier releases stored is read whole, and what a later one stored is refused."""

import hashlib
from dataclasses import replace

import orjson
import pytest
from pydantic import ValidationError

from tests.support.exports import as_far_as, fixture
from tirada_rules import d12
from tirada_rules.text import verbatim
from tirada_service.model.differences import Overwritten, reverse
from tirada_service.model.events import Difference, EventContent, EventRecord
from tirada_service.model.records import CharacterRecord, record_type
from tirada_service.store import codec
from tirada_service.store.campaigns import entries


@pytest.mark.parametrize("game", ["2d6", "d12"])
def test_what_the_first_release_stored_is_written_back_whole_in_format_3(game):
    stored = fixture(f"{game}.stored.json")
    for name, body in stored["records"][1].items():
        written = codec.encode(codec.decode(record_type(name), body.encode()))
        known = orjson.loads(body) | {"format": 3}
        assert as_far_as(known, orjson.loads(written)) == known
    for _, fields in stored["events"][1]:
        written = codec.encode(codec.decode(EventRecord, fields["event"].encode()), sparse=True)
        assert written.decode() == fields["event"].replace('{"format":1,', '{"format":3,', 1)


def test_an_event_that_was_compressed_in_format_2_is_read():
    event = EventRecord("sing", "m", "m", EventContent(verbatim("La.")))
    stored = codec.compressed(codec.encode(event).replace(b":3,", b":2,", 1)).replace(b":3,", b":2,", 1)
    assert codec.decode(EventRecord, stored) == event


def test_an_event_that_cannot_be_put_back_whole_is_not_undone():
    mage = CharacterRecord("a", d12=d12.Character("Ana"))
    with pytest.raises(ValidationError):
        reverse(mage, [Difference("character:a", ("d12", "aura"), before="red")])


def test_an_event_written_before_a_field_was_added_is_still_undone():
    mage = CharacterRecord("a", d12=d12.Character("Ana", gifts=(d12.Gift("Luz"),)))
    change = Difference("character:a", ("d12", "gifts"), before=[], after=[{"name": "Luz"}])
    assert reverse(mage, [change]).d12.gifts == ()
    with pytest.raises(Overwritten):
        reverse(mage, [replace(change, after=[{"name": "Sombra"}])])


def test_the_phrases_that_stored_events_are_compressed_with_never_change():
    assert hashlib.sha256(entries._PHRASES).hexdigest()[:16] == "bc6f0ec6302557b6"
