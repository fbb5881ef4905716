"""Leaving a campaign of one's own will."""

from dataclasses import replace

from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import say
from tirada_service.engine.access.delegation import is_newcomer
from tirada_service.engine.declaration import MEMBER, Route
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.engine.inputs import EventInput
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.erasure.actions import erase_member
from tirada_service.features.members.actions import others_at
from tirada_service.model.records import Role


class MemberLeaveInput(EventInput):
    """How the caller leaves its campaign."""

    erase: bool = False
    """Take its words out of the campaign for good, as `memberErase` does."""


class MemberLeavePayload(EventMutationPayload):
    """The answer of `memberLeave`."""

    @property
    def member_id(self) -> str:
        """The member that has left."""
        assert self._answer.entry
        return self._answer.entry.event.member_id


@event_mutation(MemberLeavePayload, replace(MEMBER, joins=False), Route("POST /v1/viewer/leave"))
def member_leave(table: AnyTable, input: MemberLeaveInput) -> Report:
    """Leave the campaign. Its characters stay, and it may return as a new member.

    The last GM cannot leave while others remain, and a delegate counts as no GM. A retry finds its access gone.
    """
    if is_newcomer(table.seat.member):
        raise forbidden("Esa persona no está en la campaña.", "That person is not in the campaign.")
    if input.erase:
        table.seat.require_no_delegate()
    others = others_at(table) if table.seat.is_gm else []
    if others and not any(each.manages or (each.role is Role.GM and each.external_id) for each in others):
        raise refused(
            ErrorCode.INVALID_INPUT,
            "Eres el último DJ, y quedan otros miembros. Nombra antes a otro DJ, o borra la campaña.",
            "You are the last GM, and other members remain. Name another GM first, or delete the campaign.",
        )
    return erase_member(table, table.seat.member, banned=False) if input.erase else left(table)


def left(table: AnyTable) -> Report:
    """With its external id, a delegate token would take it for one whom the GM has removed."""
    member = table.put(replace(table.seat.member, removed=True, tokens=(), external_id=None))
    summary = say("{who} deja la campaña.", "{who} leaves the campaign.", who=member.label)
    return Report(summary, urgent=True)
