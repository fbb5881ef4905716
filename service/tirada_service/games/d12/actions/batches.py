"""Starting a batch of characters of the d12 game."""

from dataclasses import replace
from math import ceil

from tirada_rules import d12
from tirada_rules.dice import Budget, expected_dice, parse
from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import Language, Text
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import Access, mutation
from tirada_service.engine.errors.refusals import no_such_character
from tirada_service.engine.fields import Id, Lines, Name
from tirada_service.engine.inputs import Input
from tirada_service.features.jobs.batches import BatchInput, batch_plan
from tirada_service.features.jobs.bulk_rolls import pay_for_counting
from tirada_service.features.jobs.starting import JobPlan, campaign_rules, job_route, start
from tirada_service.features.jobs.views import JobPayload
from tirada_service.model.adapters import adapter
from tirada_service.model.jobs.orders import CampaignRules, D12Recipe
from tirada_service.model.records import GameSystem, Role
from tirada_service.settings import Settings

D12_GM = Access(Role.GM, system=GameSystem.D12)

MOST_DICE = 500
"""For one character. Each character of a formula counts as a quarter of a die."""
_ENTRY_BYTES = 40


class RolledRatingInput(Input):
    """A rating or a counter whose value each character rolls, such as `1d4+1`."""

    name: Name
    """Its name. It takes the place of the template's entry of that name, if there is one."""
    roll: str
    """Dice notation. Every total that it can give must be legal: for a rating, from 0 to 20."""


class D12CharacterBatchStartInput(BatchInput):
    """Copies of a template, each of which rolls some of its numbers. Its files are characters.jsonl and
    characters.csv. With `save`, the characters also join the campaign."""

    template_id: Id | None = None
    """Each character starts as a copy of this one, with full counters and no conditions."""
    attributes: Lines[RolledRatingInput] | None = None
    """The attributes that each rolls."""
    skills: Lines[RolledRatingInput] | None = None
    """The skills that each rolls."""
    counters: Lines[RolledRatingInput] | None = None
    """The counters that each rolls. Health, and any with a maximum in the template, gets the roll as its maximum."""


_EXAMPLE = {"count": 10, "attributes": [{"name": "Fuerza", "roll": "1d4+1"}]}


@mutation(D12_GM, job_route("d12-character-batches", _EXAMPLE))
async def d12_character_batch_start(caller: Caller, input: D12CharacterBatchStartInput) -> JobPayload:
    """Make characters of the d12 game, each with a name of its own."""
    return await start(caller, D12_GM, input, _plan(caller, input))


async def _plan(caller: Caller, input: D12CharacterBatchStartInput) -> JobPlan:
    seat, template = await caller.seat(), None
    if id := input.template_id:
        if not (found := await caller.characters([id])):
            raise no_such_character(id, "templateId")
        template = found[0].d12
    return await work.in_thread(
        plan_d12_batch, input, template, campaign_rules(seat), caller.settings, caller.language, caller.budget
    )


def plan_d12_batch(
    input: D12CharacterBatchStartInput,
    template: d12.Character | None,
    rules: CampaignRules,
    settings: Settings,
    language: Language,
    budget: Budget,
) -> JobPlan:
    """The job, for a template from anywhere."""
    attributes, skills, counters = (
        tuple(d12.Rolled(each.name, each.roll) for each in rolled or ())
        for rolled in (input.attributes, input.skills, input.counters)
    )
    rolled = (*attributes, *skills, *counters)
    _require_few_dice(ceil(sum(len(each.roll) for each in rolled) / 4))
    size = len(adapter(d12.Character).dump_json(template)) if template else 0
    size += sum(_ENTRY_BYTES + len(each.name.encode()) for each in rolled)
    recipe = D12Recipe(template, attributes, skills, counters, size, input.template_id)
    plan = batch_plan(input, recipe, rules, settings, language)

    expressions = [parse(each.roll, rules.limits) for each in rolled]
    for expression in expressions:
        pay_for_counting(expression, budget)
    _require_few_dice(ceil(sum(expected_dice(each) + len(each.formula) / 4 for each in expressions)))
    warnings = dict.fromkeys(warning for each in expressions for warning in each.warnings)
    return replace(plan, warnings=(*plan.warnings, *warnings))


def _require_few_dice(dice: int) -> None:
    if dice > MOST_DICE:
        message = Text(
            f"Las tiradas de cada personaje cuestan lo que {dice} dados, y el límite es {MOST_DICE}. Simplifícalas.",
            f"The rolls of each character cost as much as {dice} dice, and the limit is {MOST_DICE}. Simplify them.",
        )
        raise Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message))
