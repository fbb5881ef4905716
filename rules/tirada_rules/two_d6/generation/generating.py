"""Legal characters by the thousand, made to order."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from tirada_rules.batches import batch
from tirada_rules.dice import Dice, throw
from tirada_rules.refusals import ErrorCode, refuse_if, refused
from tirada_rules.two_d6.character.classes import CharacterClass
from tirada_rules.two_d6.character.creation import STARTING_GOLD
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Attribute
from tirada_rules.two_d6.equipment.inventory import add_gold
from tirada_rules.two_d6.game import BY_THE_BOOK, Game
from tirada_rules.two_d6.generation.builds import Bounds, Builds, BuildTable
from tirada_rules.two_d6.generation.spending import Market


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
    game: Game = BY_THE_BOOK,
) -> Sequence[Character]:
    """Player characters, none of them overloaded. Each is made when it is read, and the seed repeats it.

    The classes of a `mix` come in its order. With neither it nor a class, each character rolls for one of the
    classes that the bounds allow. Raises `Refusal`, at once, for an order that no character fits.
    """
    shares = _shares(count, character_class, mix)
    bounds = Bounds.of(minimums or {}, maximums or {})
    tables = [BuildTable(each, builds, bounds, game) for each in shares or CharacterClass]
    possible = [table for table in tables if not table.fault]
    if shares or not possible:
        refuse_if(table.fault for table in tables if table.fault)
    ends, market = list(accumulate(shares.values())), Market(game)

    def make(place: int, name: str, dice: Dice) -> Character:
        options = [tables[bisect_right(ends, place)]] if shares else possible
        character = options[dice.face(len(options)) - 1].roll(dice)
        character = add_gold(character, throw(STARTING_GOLD, dice).total, game)
        return replace(market.visit(character, dice) if shopping else character, name=name)

    return batch(count, seed, names, make)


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
