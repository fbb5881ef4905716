"""The fighters that a simulation or a ranking is asked for, and the bounds on the work that they make."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from tirada_rules.dice import Budget
from tirada_rules.refusals import ErrorCode, Fault, in_field
from tirada_rules.text import Text, say
from tirada_rules.two_d6 import Character, Game
from tirada_rules.two_d6.combat.best_attack import USUAL_METRES
from tirada_rules.two_d6.combat.damage import NOBODY, Target
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic
from tirada_rules.two_d6.equipment.catalog import STAFF
from tirada_rules.two_d6.magic.spellbook import spell_names
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import Access
from tirada_service.engine.errors.refusals import invalid, no_such_character, require_not_both
from tirada_service.engine.fields import Id, OptionalName
from tirada_service.engine.inputs import Input
from tirada_service.features.jobs.bulk_rolls import Times
from tirada_service.features.jobs.starting import JobPlan, campaign_rules
from tirada_service.games.two_d6.actions.inputs import Distance
from tirada_service.games.two_d6.lineups import Fighter, Lineup
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records import GameSystem, Role
from tirada_service.settings import Settings

MOST_FIGHTERS = 100
MOST_TURNS_A_FIGHT = 10_000
"""A fight cannot be split between chunks, so this is what keeps a chunk short."""

TWO_D6_PLAYER = Access(Role.PLAYER, system=GameSystem.TWO_D6)


class FighterInput(Input):
    """A character, how many of it there are, and the attack that each makes every round."""

    character_id: Id
    """A living character whose sheet the caller may see. It may be archived, and may fight on both sides."""
    count: Times = 1
    """How many copies of it fight."""
    up_to: Times | None = None
    """Fight again with each number from `count` to this one. For one fighter of the job at most."""
    attack: AttackKind = AttackKind.MELEE
    """With nothing left to shoot or throw, it strikes. MELEE with no `weapon` gives the warning BETTER_ATTACK
    where BEST would wound at least a quarter more."""
    weapon: OptionalName = None
    """For a blow or a shot. By default, what `meleeRoll` or `shotRoll` would take."""
    spell: OptionalName = None
    """Instead of `attack`: a spell that it knows, and that does damage."""
    distance: Distance | None = None
    """Metres. A shot needs it. BEST takes 10 without it."""

    def fighter(self, characters: Mapping[str, Character], game: Game) -> Fighter:
        if (character := characters.get(self.character_id)) is None:
            raise no_such_character(self.character_id, "characterId")
        return Fighter(self.character_id, character, self._tactic(game), self.count, self.up_to)

    def _tactic(self, game: Game) -> Tactic:
        require_not_both(self, "spell", "weapon", "distance")
        if self.spell:
            if self.attack is not AttackKind.MELEE:
                raise invalid(
                    "attack", "Indica spell o attack, pero no los dos.", "Give spell or attack, but not both."
                )
            with in_field("spell"):
                return Tactic(spell=spell_names(game.spells).find(self.spell))
        if self.attack is AttackKind.BEST:
            if self.weapon:
                raise invalid(
                    "weapon",
                    "El mejor ataque (attack: BEST) elige el arma. Para usar esta, indica MELEE o SHOT.",
                    "The best attack (attack: BEST) chooses the weapon. To use this one, give MELEE or SHOT.",
                )
            return Tactic(self.attack, distance=USUAL_METRES if self.distance is None else self.distance)
        if (self.attack is AttackKind.SHOT) != (self.distance is not None):
            raise invalid(
                "distance",
                "Un disparo (attack: SHOT) necesita la distancia, y de los demás ataques solo la lleva BEST.",
                "A shot (attack: SHOT) needs the distance, and of the others only BEST takes one.",
            )
        if self.attack is AttackKind.STAFF and self.weapon and game.catalog.names.get(self.weapon) != STAFF:
            raise invalid(
                "weapon", "El ataque con bastón no usa otra arma.", "A staff attack uses no other weapon."
            )
        return Tactic(self.attack, self.weapon, self.distance or 0)


FighterPaths = list[tuple[tuple[str | int, ...], FighterInput]]
"""Each, with its path in the input."""
Planner = Callable[[Mapping[str, Character], CampaignRules, Settings, Budget], JobPlan]


async def planned(caller: Caller, fighters: FighterPaths, plan: Planner) -> JobPlan:
    """With the campaign's characters, whose sheets the caller must be able to see."""
    seat = await caller.seat()
    ids = list({fighter.character_id for _, fighter in fighters})
    records = await caller.characters(ids)
    for record in records:
        seat.require_sheet(record)
    caller.start_afresh()  # Read after the characters, the campaign has all that they refer to.
    rules = campaign_rules(await caller.seat())
    characters = {record.id: record.two_d6 for record in records if record.two_d6}
    return await work.in_thread(plan, characters, rules, caller.settings, caller.budget)


def first_enemy(enemies: Sequence[FighterInput], characters: Mapping[str, Character]) -> Target:
    """One that is missing or dead is reported in its own place, and nobody stands for it."""
    first = characters.get(enemies[0].character_id)
    return first if first and not first.dead else NOBODY


def size_faults(size: int, field: str) -> Iterator[Fault]:
    if size > MOST_FIGHTERS:
        message = Text(
            f"Serían {size} combatientes, y el límite es {MOST_FIGHTERS}.",
            f"That would be {size} fighters, and the limit is {MOST_FIGHTERS}.",
        )
        yield Fault(ErrorCode.LIMIT_EXCEEDED, message).at(field)


def work_faults(
    lineups: Sequence[tuple[Lineup, int]], count: int, max_rounds: int, settings: Settings
) -> Iterator[Fault]:
    """Each lineup comes with how many times its `count` fights are played.

    Work is counted as if nobody died, since two sides may be unable to hurt each other.
    """
    fights, largest = (
        count * sum(times for _, times in lineups),
        max(each.turns_a_round for each, _ in lineups),
    )
    turns = count * max_rounds * sum(each.turns_a_round * times for each, times in lineups)
    if fights > settings.max_simulated_fights:
        message = say(
            "Serían {fights} combates, y el límite de un trabajo es {limit} (TIRADA_MAX_SIMULATED_FIGHTS). "
            "Pide {fit} como mucho.",
            "That would be {fights} fights, and the limit for one job is {limit} (TIRADA_MAX_SIMULATED_FIGHTS). "
            "Ask for at most {fit}.",
            fit=count * settings.max_simulated_fights // fights,
            fights=fights,
            limit=settings.max_simulated_fights,
        )
        yield Fault(ErrorCode.LIMIT_EXCEEDED, message).at("count")
    elif largest * max_rounds > MOST_TURNS_A_FIGHT:
        message = say(
            "Un combate podría durar {turns} turnos, {each} por asalto, y el límite es {limit}. "
            "Pide menos asaltos, menos combatientes, menos dados de daño o menos condiciones.",
            "A fight could take {turns} turns, {each} a round, and the limit is {limit}. "
            "Ask for fewer rounds, fewer fighters, fewer dice of damage or fewer conditions.",
            turns=largest * max_rounds,
            each=largest,
            limit=MOST_TURNS_A_FIGHT,
        )
        yield Fault(ErrorCode.LIMIT_EXCEEDED, message).at("maxRounds")
    elif turns > settings.max_simulated_turns:
        message = say(
            "Estos combates podrían durar {turns} turnos, y el límite de un trabajo es {limit} "
            "(TIRADA_MAX_SIMULATED_TURNS). Pide {fit} combates como mucho, o menos asaltos.",
            "These fights could take {turns} turns, and the limit for one job is {limit} "
            "(TIRADA_MAX_SIMULATED_TURNS). Ask for at most {fit} fights, or for fewer rounds.",
            turns=turns,
            limit=settings.max_simulated_turns,
            fit=count * settings.max_simulated_turns // turns,
        )
        yield Fault(ErrorCode.LIMIT_EXCEEDED, message).at("count")
