"""Turns, rounds and conditions, for both games. Neither book has them.

The names listed here are public; the modules that hold them are not.
"""

from tirada_rules.arguments import refuse_wrong_arguments as _refuse_wrong_arguments
from tirada_rules.conditions import Condition
from tirada_rules.encounters.order import Encounter, Side, TurnOrder
from tirada_rules.encounters.steps import edit, end, pass_turn, start

__all__ = ["Condition", "Encounter", "Side", "TurnOrder", "edit", "end", "pass_turn", "start"]


_refuse_wrong_arguments(globals())
