import unicodedata

import pytest

from tests.support.rules import refusal
from tirada_rules.names import Glossary, fold, normalized
from tirada_rules.text import verbatim
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG, BOOK_ITEMS


@pytest.mark.parametrize("item", BOOK_ITEMS, ids=lambda item: item.id)
def test_an_item_matches_by_id_and_both_names_however_they_are_typed(item):
    for name in (item.id, item.name.es, item.name.en):
        decomposed = unicodedata.normalize("NFD", name)
        unaccented = decomposed.encode("ascii", "ignore").decode()
        for typed in (name.upper(), decomposed, unaccented, f"\ufeff {name.replace(' ', '  ')}\xa0\n"):
            assert BOOK_CATALOG.names.find(typed) == item


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("Adventurer’s kit", "adventurer-kit"),
        ("leather‑armor", "leather-armor"),
        ("ＡＸＥ", "axe"),
        ("cuerda", "rope"),
    ],
)
def test_what_phones_type_and_short_names_match(typed, id):
    assert BOOK_CATALOG.names.find(typed).id == id


def test_an_unknown_name_is_refused_with_the_nearest_in_the_readers_language():
    [fault] = refusal(BOOK_CATALOG.names.find, " escdo ").faults
    assert fault.code == "UNKNOWN_ITEM"
    assert fault.message.es == "No hay ningún objeto llamado «escdo». Lo más parecido es «Escudo»."
    assert fault.message.en == 'There is no item called "escdo". The nearest is "Shield".'


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Cabalero", ' The nearest is "Caballero".'),
        ("rio", ' The nearest is "Roi".'),
        ("fuego", ' The nearest is "Bola de fuego".'),
        ("caballero andante de la mesa", ' The nearest is "Caballero".'),
        ("Mago", ""),
        ("Guerrero", ""),
        ("de", ""),
    ],
)
def test_only_a_name_that_may_have_been_meant_is_offered(typed, hint):
    names = Glossary(verbatim("No"), ["Caballero", "Cazador", "Roi", "Bola de fuego"], lambda name: [name])
    assert str(refusal(names.find, typed)) == f'No "{typed}".{hint}'


def test_a_few_choices_are_listed_when_none_is_near_but_never_a_secret_one():
    things = ["Luz", "Rayo", "Plaga"]
    names = Glossary(verbatim("No"), things, lambda name: [name], secret="Plaga".__eq__, lists_choices=True)
    assert str(refusal(names.find, "plaja")) == 'No "plaja". Choose Luz or Rayo.'


def test_braces_in_a_typed_name_stay_text():
    assert '"{what.es}"' in str(refusal(BOOK_CATALOG.names.find, "{what.es}"))


def test_marks_that_tell_other_scripts_letters_apart_are_kept():
    assert fold("が") != fold("か")


@pytest.mark.parametrize("form", ["NFC", "NFKD"])
@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73\u0301", "\u0344\u0323", "\uff9e\u0301\u0334"])
def test_a_long_run_of_accents_is_put_in_order_before_it_is_normalized(form, marks, monkeypatch):
    text, normalize, given = f"ǻ{marks * 200}한글ﬁ", unicodedata.normalize, []
    monkeypatch.setattr(unicodedata, "normalize", lambda *call: given.append(call[1]) or normalize(*call))
    assert normalized(form, text) == normalize(form, text)
    assert unicodedata.is_normalized("NFD", given[-1])
