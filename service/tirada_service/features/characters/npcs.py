"""Making several NPCs of one sheet, in either game."""

from tirada_rules.text import Text, say
from tirada_service.engine.fields import Name
from tirada_service.engine.inputs import EventInput, Input
from tirada_service.engine.namesakes import HowMany, add_alike, next_names
from tirada_service.engine.table import S, Table
from tirada_service.model.records import Visibility


class WeaponInput(Input):
    """A weapon of the d12 game, or a natural weapon of the 2d6 game."""

    name: Name
    """Its name. Two that differ only in case or accents are duplicates."""
    damage: str
    """Its damage dice. They explode in the 2d6 game, and never in the d12 game."""


class NpcsInput(EventInput):
    count: HowMany = 1
    """How many to make, up to 100. Several are numbered: Trasgo 1, Trasgo 2."""
    hidden: bool = True
    """Keep them off stage, with their sheets hidden, until they take part in an open roll or are revealed."""
    continue_numbers: bool = False
    """Number them on from the highest of that name, archived ones included: after Trasgo 3 comes Trasgo 4."""


def add_npcs(table: Table[S], model: S, input: NpcsInput) -> Text:
    """Put copies of a model on the table, and say so."""
    if input.continue_numbers:
        names = next_names(table, model.name, input.count)
    else:
        names = [model.name] if input.count == 1 else [f"{model.name} {n + 1}" for n in range(input.count)]
    who = add_alike(table, model, names, Visibility.OFFSTAGE if input.hidden else Visibility.SHOWN)
    return say("El DJ crea a {who}.", "The GM creates {who}.", who=who)
