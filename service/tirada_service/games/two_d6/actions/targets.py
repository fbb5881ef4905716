"""What attacks and castings share: a target, stored or bare."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tirada_rules import two_d6
from tirada_rules.conditions import ConditionChange, ConditionChangeKind
from tirada_rules.text import Text
from tirada_rules.two_d6.character.withheld import health_moved_by
from tirada_rules.two_d6.checks import Check
from tirada_rules.two_d6.combat.damage import BareTarget, Damage, Target
from tirada_service.engine.errors.refusals import require_not_both
from tirada_service.engine.fields import Addend, Id, Score
from tirada_service.engine.inputs import RollInput
from tirada_service.engine.table import TableCharacter
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.games.two_d6.table import TwoD6Table
from tirada_service.games.two_d6.views import TwoD6Character

_BARE_NUMBERS = ("defense", "power", "absorption", "health")


class AimedInput(RollInput):
    target_id: Id | None = None
    """The target. Leave it out to give bare numbers for one, or for none."""
    absorption: Score | None = None
    """A bare target's absorption. 0 by default."""
    health: Annotated[Score, Field(ge=1)] | None = None
    """A bare target's health, to tell whether it dies."""
    modifier: Addend = 0
    """Adds to the total."""
    hold: bool = False
    """For a GM: roll the damage, and keep the wounds for `woundsApply`."""

    def held_for(self, victim: TableCharacter[two_d6.Character] | None, damage: Damage | None) -> str | None:
        """The id of the character whose wounds wait for `woundsApply`, if any do."""
        return victim.record.id if self.hold and victim and damage else None

    def target(self, table: TwoD6Table) -> tuple[TableCharacter[two_d6.Character] | None, Target]:
        numbers = [name for name in _BARE_NUMBERS if name in self.__dict__]
        require_not_both(self, "target_id", *numbers)
        if self.hold:
            table.require_gm_to(Text("dejar heridas pendientes", "hold wounds back"))
        if self.target_id:
            participant = table.anyone(self.target_id, "targetId")
            return participant, participant.state
        return None, BareTarget(**self.given(*numbers))


class AimedPayload(EventMutationPayload):
    check: Check | None
    """The roll to hit or to cast."""
    damage: Damage | None
    """Null where none was rolled. Its wounds are already applied, unless the GM held them."""

    @property
    def target(self) -> TwoD6Character | None:
        """The target as it now is. Null for bare numbers."""
        return self._named(TwoD6Character, "target_id")


def put_back(
    participants: Sequence[TableCharacter[two_d6.Character] | None], states: Sequence[two_d6.Character | None]
) -> None:
    """Give each participant the state that a rule left it in. Bare numbers have neither."""
    for participant, state in zip(participants, states, strict=True):
        if participant and state:
            participant.state = state


def condition_fell(bearer: TableCharacter[two_d6.Character], name: str) -> ConditionChange:
    """Of the condition that a spell or a hazard has just set."""
    before = bearer.record.two_d6
    assert before, "the campaign plays this game"
    moved = health_moved_by(name, before, bearer.state)
    return ConditionChange(bearer.record.id, bearer.state.name, ConditionChangeKind.SET, name, amount=moved)
