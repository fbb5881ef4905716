"""Between fights: using things up, resting and travelling."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tirada_rules.dice import Dice, Expression, Roll, purposes, throw
from tirada_rules.refusals import Notice, Refusal, refuse_if
from tirada_rules.text import Named
from tirada_rules.two_d6 import faults
from tirada_rules.two_d6.character.health import heal, health_of, require_alive
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.character.values import value_of
from tirada_rules.two_d6.combat.distances import require_distance
from tirada_rules.two_d6.equipment import item_faults
from tirada_rules.two_d6.equipment.catalog import RATIONS
from tirada_rules.two_d6.equipment.inventory import remove
from tirada_rules.two_d6.equipment.items import Goods, Item, Lot
from tirada_rules.two_d6.game import Game


@dataclass(frozen=True, slots=True)
class Recovery:
    """The health that one character got back."""

    name: Named[str]
    """The character's name."""
    roll: Roll
    """The amount or the dice that were given."""
    healed: int | None
    """What it regained, up to its maximum. Null where the caller may not see its sheet."""

    def veiled(self) -> "Recovery":
        return replace(self, healed=None)


@dataclass(frozen=True, slots=True)
class Journey:
    """A party's march."""

    distance: float
    """In kilometres."""
    pace: int
    """Kilometres a day: the movement of the slowest."""
    slowest: Named[str]
    """Who set the pace."""
    days: int
    """How long it took, in whole days. Each member ate a ration a day, while it had any."""


def use(character: Character, item: Item, quantity: int, *, healing: bool) -> tuple[Character, Goods]:
    """Spend herbs, a torch or rations. The book gives herbs no amount, so whoever uses them must."""
    require_alive(character)
    if not item.consumable:
        raise Refusal(item_faults.not_consumable(item).at("item"))
    if quantity < 1:
        raise Refusal(item_faults.no_units(quantity).at("quantity"))
    after = remove(character, item, quantity)
    if healing != item.heals:
        fault = item_faults.needs_healing(item) if item.heals else item_faults.does_not_heal(item)
        raise Refusal(fault.at("healing"))
    return after, Goods((Lot(item.id, item.name, quantity),))


def recover(character: Character, healing: Expression, dice: Dice, game: Game) -> tuple[Character, Recovery]:
    """Herbs and rest heal what the table says. Healing dice do not explode unasked."""
    require_alive(character)
    roll = throw(healing, dice, purposes.recovery_of(character.name))
    after = heal(character, roll.total, game)
    return after, Recovery(character.name, roll, after.health - health_of(character, game))


def rations_eaten(member: Character, days: int) -> int:
    """One a day, while it has any."""
    return min(days, member.inventory.get(RATIONS.id, 0))


def travel(
    party: Sequence[Character], kilometres: float, game: Game
) -> tuple[list[Character], Journey, tuple[Notice, ...]]:
    """The party keeps its slowest member's pace, as loaded when it sets out. Hunger is left to the GM."""
    require_distance(kilometres)
    refuse_if(faults.dead(member) for member in party if member.dead)
    paces = [value_of(Stat.MOVEMENT, member, game) for member in party]
    refuse_if(faults.cannot_move(member) for member, pace in zip(party, paces, strict=True) if pace == 0)

    pace = min(paces)
    days = math.ceil(kilometres / pace)
    arrived, notices = [], []
    for member in party:
        eaten = rations_eaten(member, days)
        arrived.append(remove(member, RATIONS, eaten) if eaten else member)
        if eaten < days:
            notices.append(faults.rations_notice(member, eaten, days))
    return arrived, Journey(kilometres, pace, party[paces.index(pace)].name, days), tuple(notices)
