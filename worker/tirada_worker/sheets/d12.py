"""A sheet of the d12 game. Every list is there even when empty, to be filled in by pencil."""

from collections.abc import Iterable
from dataclasses import replace

from tirada_rules import reference
from tirada_rules.d12 import Character, Gift, Rating
from tirada_rules.d12 import sheet as titles
from tirada_rules.d12.markdown import gift_dice
from tirada_rules.d12.sheet import sheet_of
from tirada_rules.house_rules import NO_HOUSE_RULES, HouseRules, MagicRule
from tirada_rules.text import Language, Text
from tirada_worker.sheets.printout import (
    PrintedEntry,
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

_GAME = Text("Ficha de personaje · d12", "Character sheet · d12")
_TAKES_DAMAGE = Text("recibe el daño", "takes the damage")


def d12_printout(
    character: Character, language: Language, house_rules: HouseRules = NO_HOUSE_RULES
) -> Printout:
    sheet = sheet_of(character)
    counters = [gauge(counter.name, counter.value, counter.maximum) for counter in sheet.counters]
    if len(counters) > 1:
        place = [counter.name for counter in sheet.counters].index(sheet.health_counter or "")
        counters[place] = replace(counters[place], detail=_TAKES_DAMAGE[language])
    traits = [PrintedEntry(one_line(trait.name), detail=details(trait.tags)) for trait in sheet.traits]
    gifts = [_gift(gift, language) for gift in sheet.gifts]
    weapons = [
        PrintedEntry(one_line(weapon.name), detail=one_line(weapon.damage)) for weapon in sheet.weapons
    ]
    items = [PrintedEntry(one_line(item.name), times(item.quantity)) for item in sheet.items]
    line, unrated = PrintedEntry(), PrintedEntry(circles=0)
    more = 0 if character.name else 1  # A blank sheet needs more lines, and has the room.
    return printout(
        language,
        _GAME,
        [
            section(titles.ATTRIBUTES[language], 3, _ratings(sheet.attributes), unrated, rows=2),
            section(titles.SKILLS[language], 3, _ratings(sheet.skills), unrated, rows=3 + more),
            section(titles.COUNTERS[language], 3, counters, line),
            *conditions_section(sheet.conditions, language),
            section(titles.TRAITS[language], 2, traits, line, rows=1 + more),
            section(titles.GIFTS[language], 1, gifts, line, rows=1 + more),
            section(titles.WEAPONS[language], 3, weapons, line),
            section(titles.ITEMS[language], 3, items, line, rows=2 + more),
        ],
        reminders(reference.D12, _topics_for(character, house_rules), house_rules, language),
        name=character.name,
        description=character.description,
    )


def blank_d12_printout(language: Language, house_rules: HouseRules = NO_HOUSE_RULES) -> Printout:
    return d12_printout(Character(""), language, house_rules)


def _topics_for(character: Character, house_rules: HouseRules) -> tuple[str, ...]:
    """Of the rules, with the most needed first. A blank sheet has them all."""
    needs_no_trait = house_rules.magic_rule is MagicRule.BASE_TEN
    wanted = {
        "rolls": True,
        "magic": character.traits or needs_no_trait,
        "gifts": character.gifts,
        "damage": True,
        "turns": True,
    }
    return tuple(id for id in wanted if wanted[id] or not character.name)


def _ratings(ratings: Iterable[Rating]) -> list[PrintedEntry]:
    return [PrintedEntry(one_line(rating.name), circles=rating.circles) for rating in ratings]


def _gift(gift: Gift, language: Language) -> PrintedEntry:
    dice = details(gift_dice(gift, language))
    return PrintedEntry(one_line(gift.name), detail=dice, paragraphs=paragraphs(gift.description))
