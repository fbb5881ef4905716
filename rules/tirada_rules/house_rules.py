"""What each table settles for itself, where the books leave room."""

from dataclasses import dataclass
from enum import StrEnum

from tirada_rules.text import Named, Text


class MagicRule(StrEnum):
    """The d12 book's two ways to set a spell's target: 20 less the trait and its tags, or always 10."""

    TAGS = "TAGS"
    BASE_TEN = "BASE_TEN"


@dataclass(frozen=True, slots=True)
class HouseRules:
    """What a campaign has settled where the books leave room."""

    allow_overload: bool = False
    """Whether a character may buy or accept more than its maximum load. Movement suffers either way."""
    shot_modifiers_stack: bool = True
    """Whether a small size, movement and cover add 2 each to a shot's difficulty, rather than 2 once."""
    critical_doubles_damage: bool = False
    """Whether a critical hit in the 2d6 game doubles damage before absorption."""
    track_ammunition: bool = True
    """Whether a bow needs arrows and spends them."""
    sell_percent: int = 50
    """The share of the price that the shop pays, from 0 to 100, rounded down for each line."""
    magic_rule: MagicRule = MagicRule.TAGS
    """How the d12 game sets a spell's target, unless the roll names a rule."""
    players_enter_dice: bool = False
    """Whether players may enter the faces of physical dice. A GM always may."""
    rest_healing: Named[str | None] = None
    """What a rest or a stay at the inn heals. Once it is set, only a GM may name something else."""
    herb_healing: Named[str | None] = None
    """What using herbs, or anything else that heals, restores. Likewise."""
    players_keep_sheets: bool = False
    """Whether a player may use the GM's tools on its own characters, bring characters in, and undo such changes."""


NO_HOUSE_RULES = HouseRules()

HEALING_RULES = ("rest_healing", "herb_healing")
"""Those that hold dice notation, and may be unset."""

_LABELS = {
    "allow_overload": Text("sobrecarga permitida", "overloading allowed"),
    "shot_modifiers_stack": Text("los modificadores al disparo se suman", "shot modifiers stack"),
    "critical_doubles_damage": Text("el crítico dobla el daño", "a critical doubles damage"),
    "track_ammunition": Text("se cuenta la munición", "ammunition is counted"),
    "sell_percent": Text("porcentaje que paga la tienda", "percentage that the shop pays"),
    "magic_rule": Text("regla de magia", "magic rule"),
    "players_enter_dice": Text("los jugadores tiran sus dados", "players roll their own dice"),
    "players_keep_sheets": Text("los jugadores llevan sus fichas", "players keep their own sheets"),
    "rest_healing": Text("lo que cura el descanso", "what rest heals"),
    "herb_healing": Text("lo que curan las hierbas", "what herbs heal"),
}


def describe_rule(name: str, value: bool | int | str | None) -> Text:
    """One house rule and its value, for people."""
    if value is None:
        return _LABELS[name] + Text(" (sin fijar)", " (unset)")
    if isinstance(value, bool):
        return _LABELS[name] + (Text(" (sí)", " (yes)") if value else " (no)")
    if isinstance(value, MagicRule):
        return _LABELS[name] + (Text(" (etiquetas)", " (tags)") if value is MagicRule.TAGS else " (base 10)")
    return _LABELS[name] + f" ({value})"
