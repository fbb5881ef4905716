"""What the jobs that make characters share, in either game."""

from typing import Annotated

from pydantic import Field

from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import Notice, WarningCode
from tirada_rules.text import Language, Text
from tirada_service.engine.fields import Name
from tirada_service.engine.inputs import ReasonInput
from tirada_service.features.jobs.starting import (
    JobPlan,
    SeededInput,
    require_one_job,
)
from tirada_service.model.jobs.orders import BatchOrder, CampaignRules, Recipe
from tirada_service.settings import Settings
from tirada_service.store.jobs.starting import Reservation

MOST_NAMES = 10_000

_CHARACTER_BYTES, _FILES_BYTES = 250, 4_000


class CharacterFilesInput(ReasonInput, SeededInput):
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


def batch_plan(
    input: BatchInput, recipe: Recipe, rules: CampaignRules, settings: Settings, language: Language
) -> JobPlan:
    """It refuses an order that no character fits."""
    count, names = input.count, tuple((input.names or ())[: input.count])
    require_one_job(settings, "max_batch_characters", count, Text("personajes", "characters"), "count")
    order = BatchOrder(
        count, input.chosen_seed(), recipe, input.save, input.language or language, rules, names, input.npc
    )
    order.characters()
    files = files_bytes(count) + 2 * sum(map(len, names)) + count * recipe.size
    warnings = []
    if spare := len(input.names or ()) - len(names):
        message = Text(
            f"Hay más nombres que personajes. Quedan sin usar: {spare}.",
            f"There are more names than characters. Left unused: {spare}.",
        )
        warnings.append(Notice(WarningCode.UNUSUAL_VALUE, message))
    return JobPlan(order, count, Reservation(files, saves=order.save), order.seed, tuple(warnings))


def files_bytes(characters: int) -> int:
    return _FILES_BYTES + characters * _CHARACTER_BYTES
