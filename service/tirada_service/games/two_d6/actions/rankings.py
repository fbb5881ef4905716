"""Starting a ranking of every starting build."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from tirada_rules.dice import Budget
from tirada_rules.refusals import ErrorCode, Fault, Notice, WarningCode, gathering, refuse_if
from tirada_rules.text import Language, Text, say, series
from tirada_rules.two_d6 import Character
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.combat.best_attack import USUAL_METRES
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import mutation
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.fields import Lines, SomeLines
from tirada_service.features.jobs.bulk_rolls import Times
from tirada_service.features.jobs.starting import JobPlan, SeededInput, job_route, start
from tirada_service.features.jobs.views import JobPayload
from tirada_service.games.two_d6.actions.fighters import (
    TWO_D6_PLAYER,
    FighterInput,
    FighterPaths,
    first_enemy,
    planned,
    size_faults,
    work_faults,
)
from tirada_service.games.two_d6.actions.inputs import AnyClass, Distance
from tirada_service.games.two_d6.lineups import Fighter, Targeting
from tirada_service.games.two_d6.muster import Muster
from tirada_service.games.two_d6.rankings import BuildGroup, BuildRankingOrder
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.settings import Settings
from tirada_service.store.jobs.starting import Reservation

MOST_ENTRIES = 20
"""The attacks of each pair of them are planned again for every group of builds."""

_BUILD_BYTES = 60
_EXAMPLE = {"foes": [{"characterId": "TARGET_ID", "count": 2}], "characterClass": "CONJURER", "count": 10}


class BuildRankingStartInput(SeededInput):
    """Its file is builds.csv, with a row for each build, best first."""

    foes: SomeLines[FighterInput]
    """What each build fights. With `allies`, up to 20 entries and 99 fighters, and none with `upTo`."""
    allies: Lines[FighterInput] | None = None
    """They fight beside each build, and act after it."""
    character_class: AnyClass | None = None
    """Rank only the builds of this class."""
    attack: AttackKind = AttackKind.BEST
    """What each build does. It acts first on its side, and its side first. A class that cannot do this strikes."""
    distance: Distance | None = None
    """The metres of a build's shot, 10 by default."""
    targeting: Targeting = Targeting.FIRST
    """Which enemy both sides aim at. The foes' first is the build."""
    count: Times = 1_000
    """Fights for each build."""
    max_rounds: Times = 100
    """A fight that is still going after this many rounds is not won."""
    language: Language | None = None
    """Of the names of classes and weapons in the file. By default, the request's."""

    def fighters(self) -> FighterPaths:
        sides = {"allies": self.allies or (), "foes": self.foes}
        return [((side, place), each) for side in sides for place, each in enumerate(sides[side])]

    def tactic(self) -> Tactic:
        if self.attack in (AttackKind.BEST, AttackKind.SHOT):
            return Tactic(self.attack, distance=USUAL_METRES if self.distance is None else self.distance)
        if self.distance is not None:
            raise invalid("distance", "Este ataque no lleva distancia.", "This attack takes no distance.")
        return Tactic(self.attack)


@mutation(TWO_D6_PLAYER, job_route("build-rankings", _EXAMPLE))
async def build_ranking_start(caller: Caller, input: BuildRankingStartInput) -> JobPayload:
    """Play every legal starting build of the 2d6 game, with its kit, against the same foes. Nothing in the
    campaign changes."""
    plan = partial(plan_ranking, input, language=caller.language)
    return await start(caller, TWO_D6_PLAYER, input, planned(caller, input.fighters(), plan))


def plan_ranking(
    input: BuildRankingStartInput,
    characters: Mapping[str, Character],
    rules: CampaignRules,
    settings: Settings,
    budget: Budget,
    *,
    language: Language,
) -> JobPlan:
    """The job, for characters from anywhere. The command line plans with this when it has no server."""
    refuse_if(_list_faults(input))
    muster, enemy = Muster(rules.game, input.max_rounds, budget), first_enemy(input.foes, characters)
    faults, allies, foes = list[Fault](), list[Fighter](), list[Fighter]()
    for path, asked in input.fighters():
        with gathering(faults, *path):
            fighter = asked.fighter(characters, rules.game)
            ready = muster.ready(fighter, enemy)
            if path[0] == "allies":
                allies.append(ready)
            else:
                foes.append(fighter)
    refuse_if(faults)
    order = BuildRankingOrder(
        input.character_class,
        input.tactic(),
        tuple(allies),
        tuple(foes),
        input.targeting,
        input.count,
        input.max_rounds,
        input.chosen_seed(),
        input.language or language,
        rules,
    )
    groups = order.groups(budget)
    warnings = list(_classes_that_strike(order, groups))
    refuse_if(
        work_faults(
            [(each.lineup, len(each.builds)) for each in groups], input.count, input.max_rounds, settings
        )
    )
    warnings += [notice for each in allies for notice in muster.warnings(each, foes[0].character)]
    for group in groups:
        for listed, foe in zip(foes, group.lineup.sides[1].fighters, strict=True):
            # Advice on a foe's blow is given once, and not to one who chose it for these builds.
            advised = group is groups[0] and listed.tactic == foe.tactic
            warnings += muster.warnings(foe, group.lineup.fighters[0].character if advised else None)
    builds = sum(len(each.builds) for each in groups)
    return JobPlan(
        order,
        builds * input.count,
        Reservation(builds * _BUILD_BYTES),
        order.seed,
        tuple(dict.fromkeys(warnings)),
    )


def _list_faults(input: BuildRankingStartInput) -> Iterator[Fault]:
    fighters = input.fighters()
    for path, fighter in fighters:
        if fighter.up_to:
            message = Text(
                "Una clasificación necesita un solo número de copias de cada combatiente, y no un intervalo.",
                "A ranking needs one number of copies for each fighter, and not a range.",
            )
            yield Fault(ErrorCode.INVALID_INPUT, message).at(*path, "upTo")
    if len(fighters) > MOST_ENTRIES:
        message = say(
            "Entre enemigos y aliados hay {count} entradas, y el límite es {limit}. Las copias no cuentan.",
            "The foes and the allies have {count} entries, and the limit is {limit}. Copies do not count.",
            count=len(fighters),
            limit=MOST_ENTRIES,
        )
        yield Fault(ErrorCode.LIMIT_EXCEEDED, message).at("foes")
    yield from size_faults(1 + sum(fighter.count for _, fighter in fighters), "foes")


def _classes_that_strike(order: BuildRankingOrder, groups: Sequence[BuildGroup]) -> Iterator[Notice]:
    """For want of the attack that was asked for. It is refused if that is all of them."""
    unable = [each for each in groups if each.lineup.fighters[0].tactic != order.tactic]
    if not unable or order.tactic.attack is AttackKind.BEST:
        return
    message = say(
        "El equipo inicial de estas clases no sirve para el ataque {attack}: {classes}.",
        "The starting kit of these classes does not allow the attack {attack}: {classes}.",
        attack=order.tactic.attack,
        classes=series(dict.fromkeys(CLASSES[each.kit.character_class].name for each in unable)),
    )
    if len(unable) == len(groups):
        raise invalid("attack", message.es, message.en)
    yield Notice(WarningCode.UNUSUAL_VALUE, message + Text(" Pegan en su lugar.", " They strike instead."))
