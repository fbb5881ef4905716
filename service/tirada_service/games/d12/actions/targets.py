"""Taking damage from the counters of several characters at once, or healing them."""

from dataclasses import dataclass

from tirada_rules import d12
from tirada_rules.d12.counters import CounterChange, adjust_counter
from tirada_service.engine.errors.refusals import invalid, require_together
from tirada_service.engine.fields import Id, Lines, OptionalName
from tirada_service.engine.inputs import SecretRollInput
from tirada_service.engine.table import TableCharacter
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.games.d12.table import D12Table
from tirada_service.games.d12.views import D12Character

Changes = tuple[CounterChange, ...]


class TargetedInput(SecretRollInput):
    target_ids: Lines[Id] | None = None
    """The characters that it falls on, each in full and all in one commit."""
    counter: OptionalName = None
    """The counter of theirs that it changes, such as Maná. By default, each one's own `healthCounter`."""

    def targets(self, table: D12Table) -> "Targets":
        """Each must have the counter, whatever the dice then say."""
        if self.counter:
            require_together(self, "target_ids", "counter")
        if self.secret and self.target_ids:
            raise invalid(
                "secret",
                "Una tirada secreta no puede cambiar fichas. Tírala sin blancos.",
                "A secret roll cannot change sheets. Roll it with no targets.",
            )
        participants = table.party(self.target_ids or [], "targetIds", own=False)
        targets = Targets(table, participants, self.counter)
        targets.add(0)
        return targets


@dataclass(frozen=True, slots=True)
class Targets:
    table: D12Table
    participants: list[TableCharacter[d12.Character]]
    counter: str | None

    def add(self, amount: int) -> Changes:
        changes = []
        for participant in self.participants:
            with self.table.hiding_refusals(participant):
                participant.state, change = adjust_counter(
                    participant.state, self.counter, amount, self.table.limits
                )
            changes.append(change)
        return tuple(changes)

    def veiled(self, changes: Changes) -> Changes:
        pairs = zip(self.participants, changes, strict=False)
        return tuple(
            change.veiled(named=bool(self.counter)) if participant.hidden else change
            for participant, change in pairs
        )


class TargetedPayload(EventMutationPayload):
    @property
    def counter_changes(self) -> Changes:
        """What it did to each target's counter, in the order given. Empty if it did nothing to them."""
        return self._result.counter_changes or ()

    @property
    def targets(self) -> list[D12Character]:
        """The targets as they now are."""
        named = getattr(self._answer.input, "target_ids", None) or ()
        everyone = {character.id: character for character in self._all(D12Character)}
        return [everyone[id] for id in named if id in everyone]
