"""Dice rolled from a hidden sheet show their faces and their total, and none of the sheet's words."""

from dataclasses import replace

from tirada_rules.dice import Die, Roll

HIDDEN_EXPRESSION = "?"


def unlabelled(dice: tuple[Die, ...]) -> tuple[Die, ...]:
    return tuple(replace(die, label=None) for die in dice)


def veiled_roll(roll: Roll) -> Roll:
    return Roll(HIDDEN_EXPRESSION, unlabelled(roll.dice), roll.total, roll.source)
