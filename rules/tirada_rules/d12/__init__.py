"""The d12 game. The names listed here are public; the modules that hold them are not."""

from tirada_rules.arguments import refuse_wrong_arguments as _refuse_wrong_arguments
from tirada_rules.d12.character import Character, Gift, Rating, Trait
from tirada_rules.d12.conditions import lift_condition, set_condition
from tirada_rules.d12.counters import adjust_counter
from tirada_rules.d12.creation import copy_of, fill_in
from tirada_rules.d12.damage import plan_damage
from tirada_rules.d12.generating import Rolled, generate
from tirada_rules.d12.gifts import use_gift
from tirada_rules.d12.integrity import load
from tirada_rules.d12.magic import plan_magic
from tirada_rules.d12.odds import magic_odds, skill_odds
from tirada_rules.d12.ruleset import Turns
from tirada_rules.d12.sheet import Counter, Possession
from tirada_rules.d12.skills import plan_circles, plan_skill
from tirada_rules.house_rules import MagicRule
from tirada_rules.weapon import Weapon

__all__ = [
    "Character",
    "Counter",
    "Gift",
    "MagicRule",
    "Possession",
    "Rating",
    "Rolled",
    "Trait",
    "Turns",
    "Weapon",
    "adjust_counter",
    "copy_of",
    "fill_in",
    "generate",
    "lift_condition",
    "load",
    "magic_odds",
    "plan_circles",
    "plan_damage",
    "plan_magic",
    "plan_skill",
    "set_condition",
    "skill_odds",
    "use_gift",
]


_refuse_wrong_arguments(globals())
