"""Dice notation: reading it, rolling it, and its exact odds."""

from tirada_rules.dice.budget import Budget
from tirada_rules.dice.grammar import canonical, parse
from tirada_rules.dice.odds import Odds, odds_of
from tirada_rules.dice.reach import bounds
from tirada_rules.dice.results import Die, Roll, describe, faces
from tirada_rules.dice.rolling import throw
from tirada_rules.dice.sources import Dice, DiceSource, EnteredDice, SeededDice, ServerDice
from tirada_rules.dice.traits import die_sizes, expected_dice, explodes, exploding
from tirada_rules.dice.tree import Expression

__all__ = [
    "Budget",
    "Dice",
    "DiceSource",
    "Die",
    "EnteredDice",
    "Expression",
    "Odds",
    "Roll",
    "SeededDice",
    "ServerDice",
    "bounds",
    "canonical",
    "describe",
    "die_sizes",
    "expected_dice",
    "explodes",
    "exploding",
    "faces",
    "odds_of",
    "parse",
    "throw",
]
