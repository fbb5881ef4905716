"""Legal characters by the thousand, made to order."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from tirada_rules.batches import batch
from tirada_rules.dice import Dice, throw
from tirada_rules.refusals import ErrorCode, Fault, Refusal, gathering, refuse_if, refused
from tirada_rules.two_d6 import faults
from tirada_rules.two_d6.character.classes import CharacterClass, may_cast
from tirada_rules.two_d6.character.creation import STARTING_GOLD
from tirada_rules.two_d6.character.state import Character, Lesson
from tirada_rules.two_d6.character.stats import Attribute
from tirada_rules.two_d6.equipment.inventory import add_gold
from tirada_rules.two_d6.game import BY_THE_BOOK, Game
from tirada_rules.two_d6.generation.builds import Bounds, Builds, BuildTable
from tirada_rules.two_d6.generation.spending import Market
from tirada_rules.two_d6.magic.spellbook import Spell, spell_names


def generate(
    count: int,
    seed: str,
    *,
    character_class: CharacterClass | None = None,
    mix: Mapping[CharacterClass, int] | None = None,
    minimums: Mapping[Attribute, int] | None = None,
    maximums: Mapping[Attribute, int] | None = None,
    names: Sequence[str] = (),
    builds: Builds = Builds.LEANING,
    shopping: bool = False,
    spells: Sequence[str] = (),
    spell_count: int | None = None,
    game: Game = BY_THE_BOOK,
) -> Sequence[Character]:
    """Player characters, none of them overloaded. Each is made when it is read, and the seed repeats it.

    The classes of a `mix` come in its order. With neither it nor a class, each character rolls for one of the
    classes that the bounds allow. Each conjurer knows `spell_count` of the game's `spells`, or all of them.
    Raises `Refusal`, at once, for an order that no character fits.
    """
    shares = _shares(count, character_class, mix)
    bounds = Bounds.of(minimums or {}, maximums or {})
    tables = [BuildTable(each, builds, bounds, game) for each in shares or CharacterClass]
    possible = [table for table in tables if not table.fault]
    if shares or not possible:
        refuse_if(table.fault for table in tables if table.fault)
    ends, market = list(accumulate(shares.values())), Market(game)
    lessons = [spell.id for spell in spells_to_teach(spells, spell_count, game)]

    def make(place: int, name: str, dice: Dice) -> Character:
        options = [tables[bisect_right(ends, place)]] if shares else possible
        character = options[dice.face(len(options)) - 1].roll(dice)
        character = add_gold(character, throw(STARTING_GOLD, dice).total, game)
        character = market.visit(character, dice) if shopping else character
        # Spells take the last dice, so that a seed gives the same characters with them as without.
        if lessons and may_cast(character.character_class):
            character = replace(character, spells=dict.fromkeys(_drawn(lessons, spell_count, dice), Lesson()))
        return replace(character, name=name)

    return batch(count, seed, names, make)


def spells_to_teach(names: Sequence[str], spell_count: int | None, game: Game) -> list[Spell]:
    """Those so named, each once."""
    known, found, spells = spell_names(game.spells if names else {}), list[Fault](), dict[str, Spell]()
    for index, name in enumerate(names):
        with gathering(found, "spells", index):
            if (spell := known.find(name)).retired:
                raise Refusal(faults.spell_retired(spell))
            spells[spell.id] = spell
    refuse_if(found)
    if spell_count is not None and not 1 <= spell_count <= len(spells):
        raise refused(
            ErrorCode.INVALID_INPUT,
            f"Un conjurador puede saber de 1 a cuantos conjuros se nombren ({len(spells)}), y se piden {spell_count}.",
            f"Each conjurer can know from 1 to as many spells as are named ({len(spells)}), and not {spell_count}.",
            "spellCount",
        )
    return list(spells.values())


def _drawn(ids: Sequence[str], count: int | None, dice: Dice) -> Sequence[str]:
    left = list(ids)
    return left if count is None else [left.pop(dice.face(len(left)) - 1) for _ in range(count)]


def _shares(
    count: int, character_class: CharacterClass | None, mix: Mapping[CharacterClass, int] | None
) -> dict[CharacterClass, int]:
    """How many there are of each class that has any. Empty if each character rolls for its class."""
    if mix is None:
        return {character_class: count} if character_class else {}
    if character_class:
        es, en = "Indica una clase o una mezcla, pero no las dos.", "Give a class or a mix, but not both."
    elif any(share < 0 for share in mix.values()):
        es, en = "La mezcla tiene una cantidad negativa.", "The mix has a negative count."
    elif (total := sum(mix.values())) != count:
        es = f"Las cantidades de la mezcla suman {total}, y se piden {count} personajes."
        en = f"The counts of the mix add up to {total}, and {count} characters are asked for."
    else:
        return {each: share for each, share in mix.items() if share}
    raise refused(ErrorCode.INVALID_INPUT, es, en, "mix")
