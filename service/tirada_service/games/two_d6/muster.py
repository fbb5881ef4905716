"""Getting fighters ready for a simulation: the attack that each will make, and the work that it will be."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from tirada_rules.conditions import conditions_of
from tirada_rules.dice import Budget, Expression, expected_dice
from tirada_rules.refusals import Notice, Refusal, WarningCode
from tirada_rules.text import Text, decimal, say, series, verbatim
from tirada_rules.two_d6 import Character, Game
from tirada_rules.two_d6.combat.best_attack import USUAL_METRES, AttackJudge
from tirada_rules.two_d6.combat.damage import NOBODY, Target
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic, stances
from tirada_service.features.jobs.bulk_rolls import pay_for_counting
from tirada_service.games.two_d6.lineups import Fighter

_DICE_A_TURN = 16
_CLEARLY_BETTER = 1.25


class Muster:
    """All the fighters of one job share its budget."""

    def __init__(self, game: Game, rounds: int, budget: Budget) -> None:
        self._game, self._rounds, self._budget = game, rounds, budget
        self.judge = AttackJudge(game, budget)
        self._weight_of = cache(self._weigh)
        # Advice has a budget of its own, so that it never refuses a job.
        self._adviser = AttackJudge(game, Budget(game.limits))

    def ready(self, fighter: Fighter, enemy: Target = NOBODY) -> Fighter:
        """With its weight, and with BEST resolved against this enemy. Refuses an attack that it cannot make."""
        tactic = self.judge.resolved(fighter.character, fighter.tactic, enemy)
        met = stances(fighter.character, tactic, self._rounds, self._game)
        return replace(fighter, tactic=tactic, weight=max(self._weight_of(each.damage) for each in met))

    def _weigh(self, damage: Expression) -> int:
        pay_for_counting(damage, self._budget)
        return 1 + int(expected_dice(damage) + len(damage.formula)) // _DICE_A_TURN

    def warnings(self, fighter: Fighter, enemy: Character | None) -> Iterator[Notice]:
        """Of one that is ready. Given its enemy, they tell of an attack that is clearly better than its blow."""
        who = fighter.character.name
        if fighter.opening(self._game) != fighter.tactic:
            message = Text(
                f"{who} no tiene munición, así que pega desde el principio.",
                f"{who} has no ammunition, and so strikes from the start.",
            )
            yield Notice(WarningCode.UNUSUAL_VALUE, message)
        if by_the_turn := [
            verbatim(each.name) for each in conditions_of(fighter.character) if each.damage or each.healing
        ]:
            message = say(
                "No se simula el daño ni la curación por turno de {who}: {conditions}.",
                "The damage or healing that {who} gets each turn is left out: {conditions}.",
                who=who,
                conditions=series(by_the_turn),
            )
            yield Notice(WarningCode.NOT_SIMULATED, message)
        if (spell := fighter.tactic.spell) and spell.condition:
            message = say(
                "De «{spell}» se simula el daño, y no la condición {condition}.",
                'The damage of "{spell}" counts, and its condition {condition} is left out.',
                spell=spell.name,
                condition=spell.condition.name,
            )
            yield Notice(WarningCode.NOT_SIMULATED, message)
        if enemy and fighter.tactic == Tactic():
            with suppress(Refusal):
                yield from self._better_than_a_blow(fighter.character, enemy)

    def _better_than_a_blow(self, who: Character, enemy: Character) -> Iterator[Notice]:
        best = self._adviser.resolved(who, Tactic(AttackKind.BEST, distance=USUAL_METRES), enemy)
        if best == Tactic():
            return
        blow, better = (self._adviser.mean_wounds(who, each, enemy) for each in (Tactic(), best))
        if better >= _CLEARLY_BETTER * blow:
            message = say(
                "{who} pega, y hace a {enemy} {blow} heridas por asalto de media. Con «{best}» haría {better}. "
                "Para que use su mejor ataque, indica attack: BEST.",
                '{who} strikes, and gives {enemy} {blow} wounds a round on average. With "{best}" it would '
                "give {better}. For its best attack, give attack: BEST.",
                who=who.name,
                enemy=enemy.name,
                best=best.name(who, self._game),
                blow=decimal(round(blow, 2)),
                better=decimal(round(better, 2)),
            )
            yield Notice(WarningCode.BETTER_ATTACK, message)
