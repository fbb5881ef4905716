"""Getting fighters ready for a simulation: the attack that each will make, and the work that it will be."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice

from tirada_rules.dice import Budget, Expression, expected_dice, parse
from tirada_rules.refusals import ErrorCode, Notice, Refusal, WarningCode, refused
from tirada_rules.text import Text, decimal, say
from tirada_rules.two_d6 import Character, Game
from tirada_rules.two_d6.combat.best_attack import USUAL_METRES, AttackJudge
from tirada_rules.two_d6.combat.damage import NOBODY, Target
from tirada_rules.two_d6.combat.exposure import Exposure
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic, stances
from tirada_service.features.jobs.bulk_rolls import pay_for_counting
from tirada_service.games.two_d6.lineups import Fighter, Lineup, Team

MOST_STANCES = 1_000
MOST_MATCHUPS = 100_000
"""Each stance of a side is planned against each of the other's, before any fight. Only conditions make so many."""

_DICE_A_TURN = 16
_DICE_A_CONDITION = 2
"""The work of counting one down."""
_CLEARLY_BETTER = 1.25


class Muster:
    """All the fighters of one job share its budget."""

    def __init__(self, game: Game, rounds: int, budget: Budget) -> None:
        self._game, self._rounds, self._budget = game, rounds, budget
        self.judge = AttackJudge(game, budget)
        self._work_of = cache(self._count_work)
        # Advice has a budget of its own, so that it never refuses a job.
        self._adviser = AttackJudge(game, Budget(game.limits))

    def ready(self, fighter: Fighter, enemy: Target = NOBODY) -> Fighter:
        """With its weight, and with BEST resolved against this enemy. Refuses an attack that it cannot make."""
        tactic = self.judge.resolved(fighter.character, fighter.tactic, enemy)
        met = stances(fighter.character, tactic, self._rounds, self._game)
        work = max(self._work_of(each.damage) for each in met)
        return replace(fighter, tactic=tactic, weight=1 + work // _DICE_A_TURN)

    def lineup(self, sides: Sequence[Team], builds: int = 1) -> Lineup:
        """Of fighters that are ready, with the weight of their conditions. The first stands for so many `builds`."""
        lineup = Lineup(tuple(sides))
        exposures = lineup.exposures()
        if any(each.states > 1 for each in exposures):
            self._require_few_stances(lineup, exposures, builds)
        burdened = map(self._burdened, lineup.fighters, exposures)
        return Lineup(tuple(replace(s, fighters=tuple(islice(burdened, len(s.fighters)))) for s in sides))

    def _burdened(self, fighter: Fighter, exposure: Exposure) -> Fighter:
        conditions, spell = exposure.conditions, fighter.tactic.spell
        notations = [spell and spell.healing, *(dice for c in conditions for dice in (c.damage, c.healing))]
        work = sum(self._work_of(parse(each, self._game.limits)) for each in notations if each)
        work += _DICE_A_CONDITION * len(conditions)
        return replace(fighter, weight=fighter.weight + work // _DICE_A_TURN)

    def _count_work(self, expression: Expression) -> int:
        pay_for_counting(expression, self._budget)
        return int(expected_dice(expression) + len(expression.formula))

    def _require_few_stances(self, lineup: Lineup, exposures: Sequence[Exposure], builds: int) -> None:
        counts = [
            exposure.states * len(list(stances(each.character, each.tactic, self._rounds, self._game)))
            for each, exposure in zip(lineup.fighters, exposures, strict=True)
        ]
        split = len(lineup.sides[0].fighters)
        ours, theirs = sum(counts[:split]), sum(counts[split:])
        matchups = (ours + counts[0] * (builds - 1)) * theirs
        if ours + theirs > MOST_STANCES or matchups > MOST_MATCHUPS:
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"Según las condiciones que lleven, los combatientes podrían estar en {ours + theirs} estados, "
                f"que dan {matchups} enfrentamientos. Los límites son {MOST_STANCES} y {MOST_MATCHUPS}. "
                "Usa menos conjuros distintos cuya condición tenga efectos, o menos personajes distintos.",
                f"By the conditions that they bear, the fighters could be in {ours + theirs} states, which "
                f"make {matchups} matchups. The limits are {MOST_STANCES} and {MOST_MATCHUPS}. "
                "Use fewer different spells whose condition has effects, or fewer different characters.",
            )

    def warnings(self, fighter: Fighter, enemy: Character | None) -> Iterator[Notice]:
        """Of one that is ready. Given its enemy, they tell of an attack that is clearly better than its blow."""
        who = fighter.character.name
        if fighter.opening(self._game) != fighter.tactic:
            message = Text(
                f"{who} no tiene munición, así que pega desde el principio.",
                f"{who} has no ammunition, and so strikes from the start.",
            )
            yield Notice(WarningCode.UNUSUAL_VALUE, message)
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
