import pytest

from tirada_rules.text import verbatim
from tirada_service.model.erasing import Erased
from tirada_service.model.events import EventContent, EventRecord
from tirada_service.model.records import Erasure, Subject
from tirada_service.store.codec import encode

ERASED_ID, AUTHOR_ID = "e" * 24, "a" * 24


def naming_roi(kind):
    """As an earlier release wrote it, with the name and without the id."""
    return EventRecord(kind, AUTHOR_ID, "GM", EventContent(verbatim("Roi")))


@pytest.mark.parametrize(
    ("subject", "kind"),
    [
        (Subject.MEMBER, "memberEdit"),
        (Subject.MEMBER, "memberRemove"),
        (Subject.MEMBER, "characterAssign"),
        (Subject.CHARACTER, "characterCopy"),
    ],
)
def test_an_event_that_may_name_the_erased_without_its_id_is_found_by_its_kind(subject, kind):
    erased, event = Erased.of([Erasure(id=ERASED_ID, subject=subject)]), naming_roi(kind)
    assert erased.may_concern("1", encode(event, sparse=True))
    assert b"Roi" not in encode(erased.event("1", event))


@pytest.mark.parametrize("subject", Subject)
def test_an_event_of_another_kind_is_passed_over_unparsed(subject):
    erased = Erased.of([Erasure(id=ERASED_ID, subject=subject)])
    assert not erased.may_concern("1", encode(naming_roi("noteAdd"), sparse=True))
