"""Using a gift."""

from tirada_rules import d12
from tirada_rules.d12 import summaries
from tirada_rules.d12.gifts import GiftUse
from tirada_service.engine.declaration import PLAYER, Route
from tirada_service.engine.fields import Id, Name
from tirada_service.engine.reports import Report, with_veiled_version
from tirada_service.engine.transaction import event_mutation
from tirada_service.games.d12.actions.targets import TargetedInput, TargetedPayload
from tirada_service.games.d12.table import D12Table
from tirada_service.model.results import EventResult


class D12GiftRollInput(TargetedInput):
    """The use of a gift."""

    character_id: Id
    """Who uses it."""
    gift: Name
    """Its name."""


class D12GiftRollPayload(TargetedPayload):
    """The answer of `d12GiftRoll`."""

    @property
    def gift(self) -> GiftUse | None:
        """What came of it."""
        return self._result.d12_gift


@event_mutation(
    D12GiftRollPayload,
    PLAYER,
    Route("POST /v1/rolls/d12-gift", {"characterId": "CHARACTER_ID", "gift": "Manos cálidas"}),
)
def d12_gift_roll(table: D12Table, input: D12GiftRollInput) -> Report:
    """Use a gift, which rolls as it says itself. On a success, its damage or healing falls on the targets."""
    user = table.own(input.character_id)
    targets = input.targets(table)
    use = d12.use_gift(user.state, input.gift, table.dice(input.dice), table.limits)
    changes = targets.add(use.amount) if use.damage or use.healing else ()

    def report(veiled: bool) -> Report:
        shown = use.veiled() if veiled and user.hidden else use
        moved = targets.veiled(changes) if veiled else changes
        result = EventResult(d12_gift=shown, counter_changes=moved or None)
        return Report(summaries.gift(shown, user.state.name, moved), result)

    return with_veiled_version(report)
