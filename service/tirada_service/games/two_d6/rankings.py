"""The order of a ranking, and its builds in groups that one lineup can stand for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from tirada_rules.dice import Budget
from tirada_rules.refusals import in_field
from tirada_rules.text import Language
from tirada_rules.two_d6 import Character, CharacterClass, Stat
from tirada_rules.two_d6.combat.best_attack import tactics_of
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic
from tirada_rules.two_d6.generation.starting_builds import KITS, Kit, Scores, legal_scores, told_apart
from tirada_service.games.two_d6.lineups import Fighter, Lineup, Targeting, Team
from tirada_service.games.two_d6.muster import Muster
from tirada_service.model.jobs.orders import CampaignRules, JobKind, Order
from tirada_service.model.jobs.summaries import BestBuilds

_UNLIKE_BUILDS = 100
"""About how many builds of a kit differ in defense or power."""


@dataclass(frozen=True, slots=True)
class BuildGroup:
    """Builds of one kit that make the same attack, and that draw the same attacks from the foes."""

    kit: Kit
    number: int
    """Among the groups of its kit."""
    builds: Sequence[Scores]
    lineup: Lineup
    """Its first fighter stands for any of them."""


@dataclass(frozen=True, slots=True)
class BuildRankingOrder(Order):
    KIND = JobKind.BUILD_RANKING
    SUMMARY = BestBuilds

    character_class: CharacterClass | None
    tactic: Tactic
    allies: tuple[Fighter, ...]
    foes: tuple[Fighter, ...]
    """Here BEST is not yet resolved, for a foe or for the builds: it may differ from one build to the next."""
    targeting: Targeting
    count: int
    """Of the fights of each build."""
    max_rounds: int
    seed: str
    language: Language
    rules: CampaignRules

    def groups(self, budget: Budget) -> list[BuildGroup]:
        muster = Muster(self.rules.game, self.max_rounds, budget)
        kits = (kit for kit in KITS if self.character_class in (None, kit.character_class))
        return [group for kit in kits for group in self._groups_of(kit, muster)]

    def _groups_of(self, kit: Kit, muster: Muster) -> Iterator[BuildGroup]:
        game, builds = self.rules.game, legal_scores()
        sheet = kit.character(game)
        # A class that cannot make the attack strikes, like anyone who has nothing to shoot.
        able = self.tactic.attack is AttackKind.BEST or self.tactic in tactics_of(
            sheet, self.tactic.distance, game
        )
        build = Fighter("", sheet, self.tactic if able else Tactic())
        fighters = (build, *self.foes)
        options = [
            list(tactics_of(each.character, each.tactic.distance, game))
            if each.tactic.attack is AttackKind.BEST
            else [each.tactic]
            for each in fighters
        ]

        @cache
        def apart(*stats: Stat) -> tuple[list[Character], list[int]]:
            return told_apart(sheet, builds, stats, game)

        def wounds_by_build(fighter: Fighter, tactic: Tactic) -> list[float]:
            sheets, alike = apart(tactic.stat) if fighter is build else apart(*tactic.against)
            duels = [
                (s, self.foes[0].character) if fighter is build else (fighter.character, s) for s in sheets
            ]
            means = [muster.judge.mean_wounds(attacker, tactic, target) for attacker, target in duels]
            return [means[place] for place in alike]

        def choice_by_build(fighter: Fighter, tactics: list[Tactic]) -> list[int]:
            if len(tactics) == 1:
                return [0] * len(builds)
            wounds = zip(*(wounds_by_build(fighter, each) for each in tactics), strict=True)
            return [each.index(max(each)) for each in wounds]

        @cache
        def ready(place: int, choice: int) -> Fighter:
            return muster.ready(replace(fighters[place], tactic=options[place][choice]))

        grouped = defaultdict(list)
        for scores, choices in zip(
            builds, zip(*map(choice_by_build, fighters, options), strict=True), strict=True
        ):
            grouped[choices].append(scores)
        for number, (choices, members) in enumerate(grouped.items()):
            first, *foes = (ready(place, choice) for place, choice in enumerate(choices))
            sides = (first, *self.allies), tuple(foes)
            with in_field("foes"):
                lineup = muster.lineup([Team(None, each, self.targeting) for each in sides], _UNLIKE_BUILDS)
            yield BuildGroup(kit, number, members, lineup)
