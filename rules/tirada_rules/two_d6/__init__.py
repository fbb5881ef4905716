"""The 2d6 game. The names listed here are public; the modules that hold them are not."""

from tirada_rules.arguments import refuse_wrong_arguments as _refuse_wrong_arguments
from tirada_rules.house_rules import HouseRules
from tirada_rules.two_d6.character.classes import CharacterClass
from tirada_rules.two_d6.character.conditions import lift_condition, set_condition
from tirada_rules.two_d6.character.creation import copy_of, create, create_npc
from tirada_rules.two_d6.character.health import adjust_health
from tirada_rules.two_d6.character.loading import load
from tirada_rules.two_d6.character.sheet import Sheet
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import Attribute, Attributes, Effect, Stat
from tirada_rules.two_d6.checks import plan_check, roll_opposed
from tirada_rules.two_d6.combat.attacks import TargetSize, apply_attack, plan_melee, plan_shot, plan_staff
from tirada_rules.two_d6.combat.hazards import apply_hazard, plan_hazard
from tirada_rules.two_d6.equipment.items import Line
from tirada_rules.two_d6.equipment.loot import collect_loot
from tirada_rules.two_d6.equipment.shop import buy
from tirada_rules.two_d6.game import BY_THE_BOOK, Game
from tirada_rules.two_d6.generation.builds import Builds
from tirada_rules.two_d6.generation.generating import generate
from tirada_rules.two_d6.magic.casting import apply_cast, learn, plan_cast
from tirada_rules.two_d6.magic.group_casting import apply_group_cast, plan_group_cast
from tirada_rules.two_d6.magic.spellbook import Spell
from tirada_rules.two_d6.odds import attack_odds, cast_odds, check_odds, hazard_odds, opposed_odds
from tirada_rules.two_d6.ruleset import Turns
from tirada_rules.weapon import Weapon

__all__ = [
    "BY_THE_BOOK",
    "Attribute",
    "Attributes",
    "Builds",
    "Character",
    "CharacterClass",
    "Effect",
    "Game",
    "HouseRules",
    "Line",
    "Sheet",
    "Spell",
    "Stat",
    "TargetSize",
    "Turns",
    "Weapon",
    "adjust_health",
    "apply_attack",
    "apply_cast",
    "apply_group_cast",
    "apply_hazard",
    "attack_odds",
    "buy",
    "cast_odds",
    "check_odds",
    "collect_loot",
    "copy_of",
    "create",
    "create_npc",
    "generate",
    "hazard_odds",
    "learn",
    "lift_condition",
    "load",
    "opposed_odds",
    "plan_cast",
    "plan_check",
    "plan_group_cast",
    "plan_hazard",
    "plan_melee",
    "plan_shot",
    "plan_staff",
    "roll_opposed",
    "set_condition",
]


_refuse_wrong_arguments(globals())
