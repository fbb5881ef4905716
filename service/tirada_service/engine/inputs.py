"""The inputs that others build on. A field's docstring is its description in both transports."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from tirada_rules.text import Text
from tirada_service.engine.errors.refusals import version_conflict
from tirada_service.engine.fields import Id, Int, Key, OptionalName, Seed

_CHARACTER_FIELDS = ("character_id", "character_ids", "attacker_id", "caster_id", "target_id", "target_ids")


class Input(BaseModel):
    """Validated with the server's `Limits` as its context."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        extra="forbid",
        frozen=True,
        use_attribute_docstrings=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    def given(self, *names: str) -> dict[str, Any]:
        """Those of the named fields that have a value."""
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def named_characters(self) -> Iterator[str]:
        """The ids in its usual fields. They are loaded with the token's records, which saves a round trip."""
        for name in _CHARACTER_FIELDS:
            if named := self.__dict__.get(name):
                yield from [named] if isinstance(named, str) else named

    def fingerprinted(self) -> str:
        """What must be the same for a repeated idempotency key to replay."""
        return self.model_dump_json(exclude={"idempotency_key"}, exclude_defaults=True)


class KeyedInput(Input):
    idempotency_key: Key | None = None
    """Makes a retry safe. For 24 hours, the same input with it gets the first answer and changes nothing."""


class ReasonInput(Input):
    reason: OptionalName = None
    """Why, such as "to force the door". Whoever sees the event reads it in the summary."""


class _ActorInput(KeyedInput):
    actor_label: OptionalName = None
    """For whom a bot acts. The event shows it in place of the member's label."""


class EventInput(ReasonInput, _ActorInput):
    @property
    def is_secret(self) -> bool:
        """Whether it has a field `secret`, and that is set."""
        return bool(self.__dict__.get("secret"))


class EditInput(EventInput):
    """What is left out stays as it is."""

    def given_or_cleared(self, *names: str) -> dict[str, Any]:
        """Those of the named fields that were sent, even as null."""
        return {name: getattr(self, name) for name in names if name in self.model_fields_set}

    def fingerprinted(self) -> str:
        return super().fingerprinted() + ",".join(
            sorted(self.model_fields_set - set(EventInput.model_fields))
        )


class VersionedInput(Input):
    if_version: Int | None = None
    """The `version` that the caller last read of what this changes. If that is no longer its version, the call
    is VERSION_CONFLICT and nothing changes."""

    def require_version(self, version: int, name: Text | str) -> None:
        if self.if_version is not None and self.if_version != version:
            raise version_conflict(name, version, self.if_version)


class DiceInput(Input):
    """Leave it out and the server rolls. Else give one of the two."""

    seed: Seed | None = None
    """The same seed and input give the same dice, on any machine and in any release."""
    faces: list[Int] | None = None
    """The faces of physical dice, in the order that the action rolls them. Too few, or one that the die
    lacks, is INVALID_DICE with `nextDie`. Faces left over give UNUSED_DICE."""


class _DiceField(_ActorInput):
    dice: DiceInput | None = None
    """Where the faces come from. In a campaign only a GM may give it, unless players may enter dice."""


class DicedInput(EventInput, _DiceField):
    """`dice` comes before `reason`, since receipts hold fingerprints of the fields in that order."""


class RollInput(DicedInput):
    """A roll before the table, which brings every NPC in it on stage."""


class SecretRollInput(RollInput):
    secret: bool = False
    """Show it only to GMs and to whoever rolls."""


class OfCharacter(EventInput):
    character_id: Id
    """The character."""


class CitingInput(EventInput):
    event_id: Id
    """The event."""
