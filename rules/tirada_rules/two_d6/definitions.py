"""What must hold of the items and spells that a GM defines, however they came to be: by an edit or an undo."""

from collections.abc import Iterable

from tirada_rules.names import spelling
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text
from tirada_rules.two_d6.equipment.catalog import names_of
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.magic.spellbook import Spell

MOST_DEFINITIONS = 500
"""Of items, and of spells, in one campaign."""

# With these bounds, no load or value of a sheet can outgrow the integers that the API reports.
HEAVIEST_PACK = 100
LARGEST_PACK = 1_000


def require_room_for_items(defined: int, more: int = 1) -> None:
    _require_room(defined, more, Text("objetos propios", "items of its own"))


def require_room_for_spells(defined: int, more: int = 1) -> None:
    _require_room(defined, more, Text("conjuros", "spells"))


def require_sound_item(item: Item, catalog: Iterable[Item]) -> None:
    """Each of its names means it and no other item."""
    taken = [name for other in catalog if other.id != item.id for name in names_of(other)]
    _require_free((item.name.es, item.name.en), (word for name in taken for word in (name.es, name.en)))


def require_sound_spell(spell: Spell, spells: Iterable[Spell]) -> None:
    """Its name means it and no other spell, and it harms or heals but not both."""
    taken = [name for other in spells if other.id != spell.id for name in (other.id, other.name)]
    _require_free((spell.name,), taken)
    if spell.damage and spell.healing:
        es, en = "Un conjuro daña o cura, pero no las dos cosas.", "A spell harms or heals, but not both."
        raise refused(ErrorCode.INVALID_INPUT, es, en, "healing")


def _require_room(defined: int, more: int, what: Text) -> None:
    if more and defined + more > MOST_DEFINITIONS:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"La campaña ya tiene {MOST_DEFINITIONS} {what.es}, que es el límite. Edita uno que no uses.",
            f"The campaign has {MOST_DEFINITIONS} {what.en}, which is the limit. Edit one that is unused.",
        )


def _require_free(names: Iterable[str], taken: Iterable[str]) -> None:
    spelled = set(map(spelling, taken))
    for name in names:
        if spelling(name) in spelled:
            raise refused(
                ErrorCode.INVALID_INPUT,
                f"«{name}» ya existe, aunque quizá esté retirado. Edítalo, o elige otro nombre.",
                f'"{name}" exists already, though it may be retired. Edit it, or choose another name.',
                "name",
            )
