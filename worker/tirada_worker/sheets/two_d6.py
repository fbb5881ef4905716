"""The book's "Ficha de personaje": its grid of numbers, then its four columns of equipment."""

from collections.abc import Sequence

from tirada_rules import reference
from tirada_rules.conditions import described
from tirada_rules.terms import spelled
from tirada_rules.text import Language, Text, number, signed
from tirada_rules.two_d6 import BY_THE_BOOK, Character, Game, Sheet
from tirada_rules.two_d6.character.classes import may_cast
from tirada_rules.two_d6.character.sheet import Explanation, InventoryLine, KnownSpell
from tirada_rules.two_d6.character.stats import GOLD, HEALTH, LABELS, Attribute, Stat
from tirada_rules.two_d6.combat.natural_weapons import NATURAL_WEAPONS
from tirada_rules.two_d6.equipment.catalog import STAFF
from tirada_rules.two_d6.equipment.items import CATEGORY_LABELS, WeaponUse
from tirada_worker.sheets.printout import (
    PrintedEntry,
    PrintedNumber,
    PrintedSection,
    Printout,
    conditions_section,
    details,
    gauge,
    one_line,
    paragraphs,
    printout,
    reminders,
    section,
    times,
)

_GRID = (
    *(Stat.DEXTERITY, Stat.PERCEPTION, Stat.MELEE, Stat.DEFENSE, Stat.MAX_HEALTH),
    *(Stat.STRENGTH, Stat.CHARISMA, Stat.SHOOTING, Stat.ABSORPTION, Stat.LOAD),
    *(Stat.ENDURANCE, Stat.INTELLIGENCE, Stat.CASTING, Stat.POWER, Stat.MOVEMENT),
)
_EQUIPMENT_ROWS, _FEWER_ROWS = 6, 4
"""The second leaves room for spells."""
_BLANK_HEALTH_BOXES = 20
_ROOM_FOR_TERMS = 110
"""In characters. A longer sum leaves the grid for a section of its own."""
_ROOM_FOR_A_MAXIMUM = "\N{EN SPACE}" * 3
_TOPICS = ("rolls", "spells", "combat", "shooting", "damage", "turns", "load", "healing", "equipment")
"""Of the rules, with the most needed first."""

_GAME = Text("Ficha de personaje · 2d6", "Character sheet · 2d6")
_NAME_AND_CLASS = Text("Nombre y clase", "Name and class")
_DEAD = Text("† Ha muerto", "† Dead")
_EQUIPPED = Text("en uso", "equipped")
_TWO_HANDED = Text("a dos manos", "two-handed")
_SPELLS = Text("Conjuros", "Spells")
_MODIFIERS = Text("Modificadores", "Modifiers")
_SUMS = Text("Cálculos", "Sums")
_SEE_SUMS = Text("Véase «Cálculos»", "See “Sums”")
_DAMAGE = Text("daño", "damage")
_HEALS = Text("cura", "heals")
_SETS = Text("causa", "sets")
_SOURCE = Text("origen:", "source:")


def two_d6_printout(character: Character, game: Game, language: Language) -> Printout:
    sheet = Sheet(character, game)
    explained = {explanation.stat: explanation for explanation in sheet.explanations}
    terms = {stat: _terms(explained[stat], language) for stat in _GRID}
    too_long = [stat for stat in _GRID if len(terms[stat]) > _ROOM_FOR_TERMS]
    terms |= dict.fromkeys(too_long, _SEE_SUMS[language])
    values = {stat: explained[stat].value for stat in _GRID} | {Stat.MAX_HEALTH: sheet.health}
    health, load = str(sheet.max_health), str(sheet.max_load)

    state = (gauge(HEALTH[language], sheet.health, sheet.max_health), gauge(GOLD[language], sheet.gold))
    natural = [PrintedEntry(one_line(each.name), detail=each.damage) for each in sheet.natural_weapons]
    spells = [_spell(known, language) for known in sheet.spells]
    spell_columns = 3 if not any(each.paragraphs for each in spells) else min(len(spells), 2)
    modifiers = [
        PrintedEntry(one_line(m.name), signed(m.value), LABELS[m.stat][language]) for m in sheet.modifiers
    ]
    sums = [PrintedEntry(detail=one_line(explained[stat].text[language])) for stat in too_long]
    return printout(
        language,
        _GAME,
        [
            PrintedSection((), 2, state),
            *conditions_section(sheet.conditions, language),
            _equipment(sheet.inventory, language, _FEWER_ROWS if spells else _EQUIPMENT_ROWS),
            *([section(NATURAL_WEAPONS[language], 3, natural, PrintedEntry())] if natural else []),
            *([section(_SPELLS[language], spell_columns, spells, PrintedEntry())] if spells else []),
            *([section(_MODIFIERS[language], 3, modifiers, PrintedEntry())] if modifiers else []),
            PrintedSection((_SUMS[language],), 1, tuple(sums)),
        ],
        reminders(reference.TWO_D6, _topics_for(character, game), game.house_rules, language),
        name=character.name,
        caption=details(part[language] for part in (sheet.class_name, character.dead and _DEAD) if part),
        figures=[
            PrintedNumber(_label(s, health, load, language), number(values[s]), terms[s]) for s in _GRID
        ],
        description=character.description,
    )


def blank_two_d6_printout(language: Language, game: Game = BY_THE_BOOK) -> Printout:
    return printout(
        language,
        _GAME,
        [
            PrintedSection(
                (),
                2,
                (PrintedEntry(HEALTH[language], boxes=_BLANK_HEALTH_BOXES), PrintedEntry(GOLD[language])),
            ),
            _equipment((), language, _EQUIPMENT_ROWS),
            section(_SPELLS[language], 2, (), PrintedEntry(), rows=3),
        ],
        reminders(reference.TWO_D6, _TOPICS, game.house_rules, language),
        caption=_NAME_AND_CLASS[language],
        figures=[
            PrintedNumber(_label(stat, _ROOM_FOR_A_MAXIMUM, _ROOM_FOR_A_MAXIMUM, language)) for stat in _GRID
        ],
    )


def _topics_for(character: Character, game: Game) -> tuple[str, ...]:
    """An NPC with no class may cast, but a wolf has no use for the rule."""
    uses = {game.catalog[id].use for id in character.inventory}
    wanted = {
        "spells": may_cast(character.character_class)
        and (character.character_class or character.spells or STAFF.id in character.inventory),
        "shooting": uses & {WeaponUse.SHOOTING, WeaponUse.THROWABLE},
        **dict.fromkeys(("load", "equipment"), character.inventory),
    }
    return tuple(id for id in _TOPICS if wanted.get(id, True))


def _label(stat: Stat, max_health: str, max_load: str, language: Language) -> str:
    """As in the book, health and load have their maximum in brackets."""
    match stat:
        case Stat.MAX_HEALTH:
            return f"{HEALTH[language]} ({max_health})"
        case Stat.LOAD:
            return f"{LABELS[stat][language]} ({max_load})"
        case _:
            return LABELS[stat][language]


def _terms(explanation: Explanation, language: Language) -> str:
    """An attribute that nothing changes needs no explaining, and neither does a sum of nothing."""
    plain = 1 if explanation.stat.name in Attribute.__members__ else 0
    return one_line(spelled(explanation.terms)[language]) if len(explanation.terms) > plain else ""


def _equipment(inventory: Sequence[InventoryLine], language: Language, least_rows: int) -> PrintedSection:
    in_use_first = sorted(inventory, key=lambda line: not line.equipped)
    columns = [
        [_item(line, language) for line in in_use_first if line.item.category is category]
        for category in CATEGORY_LABELS
    ]
    rows = max(least_rows, *(len(column) + 1 for column in columns))
    return PrintedSection(
        tuple(label[language] for label in CATEGORY_LABELS.values()),
        len(columns),
        tuple(
            column[row] if row < len(column) else PrintedEntry() for row in range(rows) for column in columns
        ),
        _EQUIPPED[language] if any(line.equipped for line in inventory) else "",
    )


def _item(line: InventoryLine, language: Language) -> PrintedEntry:
    item = line.item
    effects = (f"{LABELS[effect.stat][language]} {signed(effect.value)}" for effect in item.effects)
    return PrintedEntry(
        one_line(item.name[language]),
        times(line.quantity),
        details((item.damage, _TWO_HANDED[language] if item.two_handed else None, *effects)),
        equipped=line.equipped if item.slot else None,
    )


def _spell(known: KnownSpell, language: Language) -> PrintedEntry:
    spell = known.spell
    facts = (
        (LABELS[Stat.POWER], spell.power),
        (_DAMAGE, spell.damage),
        (_HEALS, spell.healing),
        (_SETS, spell.condition and described(spell.condition)[language]),
        (_SOURCE, known.source),
    )
    return PrintedEntry(
        one_line(spell.name),
        detail=details(f"{label[language]} {fact}" for label, fact in facts if fact is not None),
        paragraphs=paragraphs(spell.description),
    )
