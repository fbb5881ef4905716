"""Characters by the thousand: copies of a template, each of which rolls some of its numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tirada_rules.batches import batch
from tirada_rules.d12.character import MOST_CIRCLES, Character, Gauge, Rating
from tirada_rules.d12.creation import copy_of, fill_in
from tirada_rules.d12.health import as_written, meant_as_health
from tirada_rules.d12.sheet import Counter
from tirada_rules.dice import Dice, Expression, bounds, parse, throw
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.names import namesakes
from tirada_rules.refusals import ErrorCode, Fault, gathering, refuse_if, refused
from tirada_rules.text import number


@dataclass(frozen=True, slots=True)
class Rolled:
    """A rating or a counter whose value each character rolls."""

    name: str
    roll: str
    """Dice notation."""


def generate(
    count: int,
    seed: str,
    *,
    template: Character | None = None,
    attributes: Sequence[Rolled] = (),
    skills: Sequence[Rolled] = (),
    counters: Sequence[Rolled] = (),
    names: Sequence[str] = (),
    limits: Limits = DEFAULT_LIMITS,
) -> Sequence[Character]:
    """Copies of the template. Each is made when it is read, and the seed repeats it.

    What is rolled takes the place of the template's entry of that name, or joins its list. Health, and any counter
    that has a maximum, gets the roll as its maximum too. Raises `Refusal`, at once, if any roll could give an
    illegal sheet.
    """
    model, found = copy_of(template or Character("")), list[Fault]()
    # Each list by itself first, so that a name that clashes is reported at its own place.
    blank_attributes = [Rating(each.name, 0) for each in attributes]
    with gathering(found):
        fill_in(model, attributes=blank_attributes, counters=[Counter(each.name, 0) for each in counters])
    with gathering(found):
        with_attributes = replace(model, attributes=(*model.attributes, *blank_attributes))
        fill_in(with_attributes, skills=[Rating(each.name, 0) for each in skills])
    attribute_dice = _dice_by_name(attributes, model.attributes, MOST_CIRCLES, "attributes", limits, found)
    skill_dice = _dice_by_name(skills, model.skills, MOST_CIRCLES, "skills", limits, found)
    kept_counters = [Counter(name, gauge.value, gauge.maximum) for name, gauge in model.counters.items()]
    counter_dice = _dice_by_name(counters, kept_counters, limits.gold, "counters", limits, found)
    refuse_if(found)
    order = as_written(model)
    model, _ = fill_in(
        model,
        attributes=[*model.attributes, *(Rating(name, 0) for name in _new(attribute_dice, model.attributes))],
        skills=[*model.skills, *(Rating(name, 0) for name in _new(skill_dice, model.skills))],
        counters=[*kept_counters, *(Counter(name, 0) for name in _new(counter_dice, kept_counters))],
        limits=limits,
    )
    model = replace(model, counter_order=(*order, *_new(counter_dice, kept_counters)))
    health = meant_as_health(model)

    def rolled(name: str, gauge: Gauge, dice: Dice) -> Gauge:
        value = throw(counter_dice[name], dice).total
        return Gauge(value, None if gauge.maximum is None and name != health else value)

    def make(_: int, name: str, dice: Dice) -> Character:
        return replace(
            model,
            name=name,
            attributes=_rated(model.attributes, attribute_dice, dice),
            skills=_rated(model.skills, skill_dice, dice),
            counters={
                each: rolled(each, gauge, dice) if each in counter_dice else gauge
                for each, gauge in model.counters.items()
            },
        )

    return batch(count, seed, names, make, limits)


def _dice_by_name(
    rolled: Sequence[Rolled],
    kept: Sequence[Rating | Counter],
    most: int,
    field: str,
    limits: Limits,
    found: list[Fault],
) -> dict[str, Expression]:
    """By name as the template spells it, where it has the name."""
    spellings, dice = namesakes([each.name for each in rolled], [each.name for each in kept]), {}
    for index, each in enumerate(rolled):
        with gathering(found, field, index, "roll"):
            dice[spellings[index]] = _within(each, most, limits)
    return dice


def _within(rolled: Rolled, most: int, limits: Limits) -> Expression:
    expression = parse(rolled.roll, limits)
    low, high = bounds(expression)
    if low is not None and high is not None and 0 <= low <= high <= most:
        return expression
    lowest, highest = "−∞" if low is None else number(low), "∞" if high is None else number(high)
    raise refused(
        ErrorCode.INVALID_INPUT,
        f"{rolled.name} va de 0 a {most}, y {expression.formula} da de {lowest} a {highest}.",
        f"{rolled.name} goes from 0 to {most}, and {expression.formula} gives from {lowest} to {highest}.",
    )


def _new(dice: Mapping[str, Expression], kept: Sequence[Rating | Counter]) -> list[str]:
    known = {each.name for each in kept}
    return [name for name in dice if name not in known]


def _rated(ratings: Sequence[Rating], rolls: Mapping[str, Expression], dice: Dice) -> tuple[Rating, ...]:
    return tuple(
        Rating(each.name, throw(rolls[each.name], dice).total) if each.name in rolls else each
        for each in ratings
    )
