"""A list of spells, as in "Luz, Rayo (poder: 10, daño: 1d6)".

A campaign defines its spells, so their names are enough. With no campaign, the list itself defines them.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tirada_rules.dice import canonical
from tirada_rules.limits import Limits
from tirada_rules.names import Glossary, fold, spelling
from tirada_rules.refusals import Notice, WarningCode
from tirada_rules.text import Language, Text, say
from tirada_rules.two_d6 import Spell
from tirada_rules.two_d6.definitions import MOST_DEFINITIONS, require_sound_spell
from tirada_service.engine.fields import HIGHEST_SCORE
from tirada_service.features.rosters.cells import CONJUNCTION, number_within
from tirada_service.features.rosters.faults import excerpt, faulty, past_limit
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.lists import BRACKETED, EFFECTS, ListCell, quoted, written_parts
from tirada_service.model.jobs.orders import CampaignRules

_PARTS = {"power": Text("poder", "power"), **EFFECTS}
_EXAMPLE = Text("Luz, Rayo (poder: 10, daño: 1d6)", "Light, Bolt (power: 10, damage: 1d6)")
_PLAIN_NAME = re.compile(
    r"(?!.*\b(?:y|e|and|ninguno|no|none|nan?|null)\b)[^\W\d]+(?:[ '’-][^\W\d]+)*", re.IGNORECASE
)
_BETWEEN_NAMES = re.compile(rf"{CONJUNCTION.pattern}|[/|]", re.IGNORECASE)
# With no campaign to check against, these would pass for the names of spells.
_NONE = ("ninguno", "no", "none", "n/a", "na", "nan", "null", "0")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z¡¿/0]+[!?]?")


def spells_in(typed: str, limits: Limits, known: Glossary[Spell] | None = None) -> Iterator[Spell]:
    """As the list gives them. Only the `known` names can tell whether "Luz y Sombra" is one spell or two."""
    cell = ListCell(typed, _EXAMPLE, limits)
    for entry in cell:
        if known and known.get(whole := cell.restored(entry)):
            yield _spell(whole, {}, limits)
            continue
        if fold(entry).rstrip(".") in _NONE:
            continue
        if _SPREADSHEET_ERROR.fullmatch(entry):
            raise cell.misread(entry)
        found = cell.matched(entry.rstrip("."), BRACKETED)
        *others, last = [name for name in _BETWEEN_NAMES.split(found["name"]) if name] or [""]
        if others and known is None:
            raise faulty(
                "«{typed}» puede ser un conjuro o varios. Pon comas entre ellos, o el nombre entre comillas.",
                '"{typed}" could be one spell or several. Put commas between them, or the name in quotes.',
                typed=excerpt(cell.restored(found["name"])),
            )
        if known and known.get(cell.name(found["name"])):
            others, last = [], found["name"]
        yield from (_spell(cell.name(name), {}, limits) for name in others)
        yield _spell(cell.name(last), cell.parts(found["inside"] or "", _PARTS), limits)


def _spell(name: str, parts: dict[str, str], limits: Limits) -> Spell:
    power, damage, healing = (parts.get(part) for part in ("power", "damage", "healing"))
    spell = Spell(
        hashlib.sha256(spelling(name).encode()).hexdigest()[:24],
        name,
        parts.get("description") or None,
        number_within(power, -HIGHEST_SCORE, HIGHEST_SCORE) if power else None,
        canonical(damage, limits) if damage else None,
        canonical(healing, limits) if healing else None,
    )
    require_sound_spell(spell, ())
    return spell


def is_only_a_name(spell: Spell) -> bool:
    return spell == Spell(spell.id, spell.name)


def defining(rules: CampaignRules, spells: Iterable[Spell]) -> CampaignRules:
    """The rules with these spells. Of several with one name, the first that is more than a name holds."""
    defined: dict[str, Spell] = {}
    for spell in spells:
        if is_only_a_name(first := defined.setdefault(spell.id, spell)):
            defined[spell.id] = replace(spell, name=first.name)
        if len(defined) > MOST_DEFINITIONS:
            raise past_limit(
                "Hay más de {limit} conjuros distintos, que es el límite.",
                "There are more than {limit} different spells, which is the limit.",
                limit=MOST_DEFINITIONS,
            )
    return replace(rules, campaign=replace(rules.campaign, spells=defined))


def overruled(listed: Spell, defined: Spell) -> Iterator[Notice]:
    """A warning, if the list says something of a spell that is not so."""
    if any(getattr(listed, part) not in (None, getattr(defined, part)) for part in _PARTS):
        message = say(
            "«{name}» ya está definido con otros datos, y se queda como está.",
            '"{name}" is already defined with other figures, and stays as it is.',
            name=defined.name,
        )
        yield Notice(WarningCode.UNUSUAL_VALUE, message)


def spells_cell(ids: Iterable[str], rules: CampaignRules, language: Language) -> str:
    spells = [rules.game.spells[id] for id in ids]
    return guarded(
        ", ".join(
            quoted(each.name, _PLAIN_NAME)
            + (written_parts(each, _PARTS, language) if rules.standalone else "")
            for each in spells
        )
    )
