"""Starting a batch of characters of the 2d6 game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tirada_rules.refusals import Notice, WarningCode
from tirada_rules.text import Language, Text
from tirada_rules.two_d6 import Attribute, Builds, CharacterClass, Spell
from tirada_rules.two_d6.character.classes import may_cast
from tirada_rules.two_d6.generation.generating import spells_to_teach
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import Access, mutation
from tirada_service.engine.fields import Count, Int, Lines, Name
from tirada_service.engine.inputs import Input
from tirada_service.features.jobs.batches import BatchInput, batch_plan
from tirada_service.features.jobs.starting import JobPlan, campaign_rules, job_route, start
from tirada_service.features.jobs.views import JobPayload
from tirada_service.games.two_d6.actions.inputs import AnyClass
from tirada_service.model.adapters import adapter
from tirada_service.model.jobs.orders import BatchOrder, CampaignRules, TwoD6Recipe
from tirada_service.model.records import GameSystem, Role
from tirada_service.settings import Settings

TWO_D6_GM = Access(Role.GM, system=GameSystem.TWO_D6)

_SAMPLE = 100
"""Characters that roll for their class. If none of so many is a conjurer, the bounds allow none."""
_COMPRESSION = 4
"""The same few spells recur in a file, which shrinks them by far more than this."""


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
    spells: Lines[Name] | None = None
    """Spells of the campaign for the conjurers, by id or by name. With none, they know none."""
    spell_count: Count | None = None
    """How many of `spells` each conjurer knows, drawn at random. By default, all."""


@mutation(TWO_D6_GM, job_route("character-batches", {"count": 10, "shopping": True}))
async def character_batch_start(caller: Caller, input: CharacterBatchStartInput) -> JobPayload:
    """Make legal characters of the 2d6 game, none of them overloaded. An order that none fits is refused."""
    rules = campaign_rules(await caller.seat())
    planning = work.in_thread(plan_batch, input, rules, caller.settings, caller.language)
    return await start(caller, TWO_D6_GM, input, planning)


def plan_batch(
    input: CharacterBatchStartInput, rules: CampaignRules, settings: Settings, language: Language
) -> JobPlan:
    mix = Counter[CharacterClass]()
    for share in input.mix or ():
        mix[share.character_class] += share.count
    spells = spells_to_teach(input.spells or (), input.spell_count, rules.game)
    sizes = sorted((len(adapter(Spell).dump_json(each)) for each in spells), reverse=True)
    recipe = TwoD6Recipe(
        input.character_class,
        input.builds,
        input.shopping,
        tuple(mix.items()) or None,
        _bounds(input.minimums),
        _bounds(input.maximums),
        tuple(each.id for each in spells),
        input.spell_count,
        sum(sizes[: input.spell_count]) // _COMPRESSION,
    )
    plan = batch_plan(input, recipe, rules, settings, language)
    assert isinstance(plan.order, BatchOrder)
    sample = (each.character_class for each in recipe.characters(plan.order)[:_SAMPLE])
    return replace(plan, warnings=(*plan.warnings, *_spell_warnings(+mix or sample, taught=bool(spells))))


def _spell_warnings(classes: Iterable[CharacterClass | None], *, taught: bool) -> Iterator[Notice]:
    if (casters := any(map(may_cast, classes))) and not taught:
        message = Text(
            "Los conjuradores de este lote no saben ningún conjuro. Para que los sepan, nómbralos al pedirlo.",
            "The conjurers of this batch know no spell. For them to know some, name the spells when you ask for it.",
        )
        yield Notice(WarningCode.NO_SPELLS, message)
    elif taught and not casters:
        message = Text(
            "El lote no tiene conjuradores, así que nadie aprende los conjuros.",
            "The batch has no conjurer, so nobody learns the spells.",
        )
        yield Notice(WarningCode.UNUSUAL_VALUE, message)


def _bounds(given: AttributeBoundsInput | None) -> dict[Attribute, int]:
    return {Attribute(name.upper()): score for name, score in given or () if score is not None}
