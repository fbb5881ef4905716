"""Finding what a sheet names. What is not on it is an error, never a silent 0."""

from collections.abc import Iterable
from typing import TypeVar

from tirada_rules.d12.character import Character, Gift, Rating, Trait
from tirada_rules.names import Glossary
from tirada_rules.refusals import ErrorCode, in_field
from tirada_rules.text import Text
from tirada_rules.weapon import Weapon

T = TypeVar("T", Rating, Trait, Gift, Weapon, str)

_KINDS = {
    "attribute": Text("el atributo", "attribute"),
    "skill": Text("la habilidad", "skill"),
    "trait": Text("el rasgo", "trait"),
    "tags": Text("en ese rasgo la etiqueta", "tag in that trait"),
    "gift": Text("el don", "gift"),
    "weapon": Text("el arma", "weapon"),
    "counter": Text("el contador", "counter"),
    "item": Text("el objeto", "item"),
}


def find(owner: Character, field: str, things: Iterable[T], typed: str) -> T:
    """The one of `things` that was typed into `field`, or a refusal with the nearest match."""
    with in_field(field):
        return glossary_of(owner, field, things).find(typed)


def glossary_of(owner: Character, field: str, things: Iterable[T]) -> Glossary[T]:
    kind = _KINDS[field]
    what = Text(f"{owner.name} no tiene {kind.es}", f"{owner.name} has no {kind.en} called")
    code = ErrorCode.NOT_CARRIED if field == "item" else ErrorCode.NOT_FOUND
    return Glossary(what, things, lambda each: (each if isinstance(each, str) else each.name,), code)
