from dataclasses import replace
from pathlib import Path

import pytest

from tirada_rules import Refusal, d12, two_d6
from tirada_rules.conditions import Condition
from tirada_rules.limits import DEFAULT_LIMITS
from tirada_rules.two_d6.character.state import Modifier
from tirada_service.features.archives.character_files import read_character_file

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
MARUXA, OF_D12 = (
    (FIXTURES / f"{game}.character.json").read_text(encoding="utf-8") for game in ("2d6", "d12")
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_library_loads_what_the_service_would_import(encoding):
    character, game = two_d6.load(MARUXA.encode(encoding))
    imported = read_character_file(MARUXA, DEFAULT_LIMITS)
    assert (character, tuple(game.spells.values())) == (imported.character.two_d6, imported.spells)
    assert tuple(item for item in game.catalog if item.custom) == imported.items
    assert two_d6.Sheet(character, game).power == 5 + 3 + 8 + 2 + 2  # The robe, and the talisman.
    assert d12.load(OF_D12.encode(encoding)) == read_character_file(OF_D12, DEFAULT_LIMITS).character.d12


def test_every_part_of_a_sheet_is_loaded():
    file = read_character_file(MARUXA, DEFAULT_LIMITS)
    character = replace(
        file.character.two_d6,
        fixed={two_d6.Stat.DEFENSE: 3},
        modifiers={"fe:POWER": Modifier("Fe", two_d6.Stat.POWER, 1)},
        natural_weapons=(two_d6.Weapon("Garra", "1d4"),),
        conditions={"sed": Condition("Sed", 2, (two_d6.Effect(two_d6.Stat.MELEE, -1),))},
    )
    text = file.model_copy(update={"character": replace(file.character, two_d6=character)}).text()
    assert two_d6.load(text)[0] == character


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("maruxa.json", "not the content of an exported character"),
        (OF_D12, "not a character of this game"),
        (MARUXA.replace('"format": 1', '"format": 9'), "format 1"),
        (MARUXA.replace('"gold": 48', '"gold": "48"'), "character.two_d6.gold"),
        (MARUXA.replace('"health"', '"salud"'), "character.two_d6.health"),
        (MARUXA.replace('"CONJURER"', '"BARD"'), "character_class"),
        (MARUXA.replace('"pack_size": 10', '"pack_size": 0'), "items.0"),
        (MARUXA.replace('"grimoire"', '"tome"'), "tome"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_loaded_is_refused_with_the_cause(content, said):
    with pytest.raises(Refusal, match=said):
        two_d6.load(content)
