"""Which weapon an attack uses, and what using it spends."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tirada_rules.dice import die_sizes, parse
from tirada_rules.names import Glossary
from tirada_rules.refusals import Refusal
from tirada_rules.text import say, series
from tirada_rules.two_d6 import faults
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.combat.natural_weapons import NATURAL_WEAPONS, body_weapons
from tirada_rules.two_d6.equipment.catalog import FISTS
from tirada_rules.two_d6.equipment.inventory import remove
from tirada_rules.two_d6.equipment.items import Item, Slot, WeaponUse
from tirada_rules.two_d6.equipment.wearing import equip, stow
from tirada_rules.two_d6.game import Game


def for_a_blow(attacker: Character | None, named: str | None, game: Game) -> Item:
    """The weapon named, else the best that can strike, else the best natural weapon, else fists."""

    def strikes(item: Item) -> bool:
        return item.use in (WeaponUse.MELEE, WeaponUse.THROWABLE)

    if not (named and named.strip()):
        return _best(attacker, strikes, game) or _largest(body_weapons(attacker), game)
    if not strikes(weapon := _named(attacker, named, game)):
        raise Refusal(faults.cannot_strike_with(weapon))
    return weapon


def for_a_shot(attacker: Character | None, named: str | None, game: Game) -> Item:
    """The weapon named, else the best that shoots. A knife is thrown only when named."""
    if not (named and named.strip()):
        if best := _best(attacker, lambda item: item.use is WeaponUse.SHOOTING, game):
            return best
        raise Refusal(faults.nothing_to_shoot_with(attacker))
    if (weapon := _named(attacker, named, game)).use not in (WeaponUse.SHOOTING, WeaponUse.THROWABLE):
        raise Refusal(faults.cannot_shoot_with(weapon))
    return weapon


def draw(attacker: Character, weapon: Item, game: Game) -> Character:
    """A stowed weapon is drawn first, as by equipping it. Fists and natural weapons are always at hand."""
    if weapon.intangible or attacker.equipped.get(Slot.WEAPON) == weapon.id:
        return attacker
    return equip(attacker, weapon, game)


def after_a_shot(attacker: Character, weapon: Item, game: Game) -> Character:
    """Hit or miss, a shot spends an arrow, and what is thrown is gone. A spare stays stowed."""
    if weapon.use is WeaponUse.THROWABLE:
        return remove(stow(attacker, weapon), weapon, 1)
    if weapon.ammunition is None or not game.house_rules.track_ammunition:
        return attacker
    ammunition = game.catalog[weapon.ammunition]
    if ammunition.id not in attacker.inventory:
        raise Refusal(faults.no_ammunition(attacker, ammunition))
    return remove(attacker, ammunition, 1)


def _named(attacker: Character | None, named: str, game: Game) -> Item:
    """A natural weapon answers to its name, unless an item that is carried does too."""
    if attacker is None or not attacker.natural_weapons:
        return game.catalog.names.find(named)
    item, natural = game.catalog.names.get(named), body_weapons(attacker)
    if item and item.id in attacker.inventory:
        return item
    if weapon := Glossary(NATURAL_WEAPONS, natural, lambda each: (each.id, each.name)).get(named):
        return weapon
    if item and item.id == FISTS.id:
        return _largest(natural, game)
    try:
        return game.catalog.names.find(named)
    except Refusal as unknown:
        names = series(weapon.name for weapon in natural)
        hint = say(
            " {who} también tiene {names}.", " {who} also has {names}.", who=attacker.name, names=names
        )
        raise Refusal(*(replace(each, message=each.message + hint) for each in unknown.faults)) from None


def _best(attacker: Character | None, suits: Callable[[Item], bool], game: Game) -> Item | None:
    """The weapon in hand if it suits, else the carried one with the largest die."""
    if attacker is None:
        return None
    suitable = list(filter(suits, game.catalog.in_order(attacker.inventory)))
    held = [item for item in suitable if item.id == attacker.equipped.get(Slot.WEAPON)]
    return _largest(held or suitable, game) if suitable else None


def _largest(weapons: Iterable[Item], game: Game) -> Item:
    """The first of those with the largest die."""
    return max(weapons, key=lambda item: max(die_sizes(parse(item.damage or "0", game.limits)), default=0))
