"""Starting a batch of characters of the 2d6 game, and what the other jobs that make characters share with it."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import Notice, WarningCode
from tirada_rules.text import Language, Text, say
from tirada_rules.two_d6 import Attribute, Builds, CharacterClass
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.roles import Access
from tirada_service.engine.declaration import mutation
from tirada_service.engine.fields import Count, Int, Lines, Name
from tirada_service.engine.inputs import Input
from tirada_service.features.jobs.starting import (
    JobPlan,
    SeededInput,
    campaign_rules,
    job_route,
    require_one_job,
    start,
)
from tirada_service.features.jobs.views import JobPayload
from tirada_service.games.two_d6.actions.inputs import AnyClass
from tirada_service.model.jobs.orders import BatchOrder, CampaignRules
from tirada_service.model.records import GameSystem, Role
from tirada_service.settings import Settings
from tirada_service.store.jobs.starting import Reservation

TWO_D6_GM = Access(Role.GM, system=GameSystem.TWO_D6)

MOST_NAMES = 10_000

_CHARACTER_BYTES, _FILES_BYTES = 250, 4_000


class CharacterFilesInput(SeededInput):
    language: Language | None = None
    """Of its files. By default, the request's."""


class BatchInput(CharacterFilesInput):
    count: Annotated[int, Field(ge=1, le=LARGEST_INT)]
    """How many characters to make."""
    names: Annotated[list[Name], Field(max_length=MOST_NAMES)] | None = None
    """Used first, in order. The other characters get invented names."""
    save: bool = False
    """Add them to the campaign, each exactly once. Their room in it is reserved at the start."""
    npc: bool = False
    """With `save`: they join as hidden NPCs, off stage."""

    def order(self, terms: CampaignRules, settings: Settings, language: Language) -> BatchOrder:
        """With what both games take."""
        require_one_job(
            settings, "max_batch_characters", self.count, Text("personajes", "characters"), "count"
        )
        return BatchOrder(
            self.count,
            self.chosen_seed(),
            character_class=None,
            builds=Builds.LEANING,
            shopping=False,
            save=self.save,
            language=self.language or language,
            terms=terms,
            names=tuple((self.names or ())[: self.count]),
            npc=self.npc,
        )


class ClassCountInput(Input):
    """How many characters are of one class."""

    character_class: AnyClass
    """The class."""
    count: Count
    """How many."""


class AttributeBoundsInput(Input):
    """A bound for any of the six attributes."""

    dexterity: Int | None = None
    """Destreza."""
    strength: Int | None = None
    """Fuerza."""
    endurance: Int | None = None
    """Resistencia."""
    perception: Int | None = None
    """Agudeza."""
    charisma: Int | None = None
    """Carisma."""
    intelligence: Int | None = None
    """Inteligencia."""


class CharacterBatchStartInput(BatchInput):
    """Its files are characters.jsonl and characters.csv. With `save`, the characters also join the campaign."""

    character_class: AnyClass | None = None
    """The class of them all. With neither this nor `mix`, each rolls for one of those that the bounds allow."""
    mix: Lines[ClassCountInput] | None = None
    """How many of each class, in the order that they are to come. The counts add up to `count`."""
    minimums: AttributeBoundsInput | None = None
    """No character has less than these."""
    maximums: AttributeBoundsInput | None = None
    """No character has more than these."""
    builds: Builds = Builds.LEANING
    """How they spend their points."""
    shopping: bool = False
    """Have each spend its starting gold."""


@mutation(TWO_D6_GM, job_route("character-batches", {"count": 10, "shopping": True}))
async def character_batch_start(caller: Caller, input: CharacterBatchStartInput) -> JobPayload:
    """Make legal characters of the 2d6 game, none of them overloaded. An order that none fits is refused."""
    terms = campaign_rules(await caller.seat())
    planning = work.in_thread(plan_batch, input, terms, caller.settings, caller.language)
    return await start(caller, TWO_D6_GM, input, planning)


def plan_batch(
    input: CharacterBatchStartInput, terms: CampaignRules, settings: Settings, language: Language
) -> JobPlan:
    mix = Counter[CharacterClass]()
    for share in input.mix or ():
        mix[share.character_class] += share.count
    order = replace(
        input.order(terms, settings, language),
        character_class=input.character_class,
        mix=tuple(mix.items()) or None,
        minimums=_bounds(input.minimums),
        maximums=_bounds(input.maximums),
        builds=input.builds,
        shopping=input.shopping,
    )
    return batch_plan(order, input)


def batch_plan(order: BatchOrder, input: BatchInput) -> JobPlan:
    """In either game. It refuses an order that no character fits."""
    order.characters()
    files = files_bytes(order.count) + 2 * sum(map(len, order.names))
    files += order.count * order.recipe.size if order.recipe else 0
    warnings = []
    if spare := len(input.names or ()) - len(order.names):
        message = say(
            "Hay más nombres que personajes. Quedan sin usar: {n}.",
            "There are more names than characters. Left unused: {n}.",
            n=spare,
        )
        warnings.append(Notice(WarningCode.UNUSUAL_VALUE, message))
    return JobPlan(order, order.count, Reservation(files, saves=order.save), order.seed, tuple(warnings))


def files_bytes(characters: int) -> int:
    return _FILES_BYTES + characters * _CHARACTER_BYTES


def _bounds(given: AttributeBoundsInput | None) -> dict[Attribute, int]:
    return {Attribute(name.upper()): score for name, score in given or () if score is not None}
