"""Changing a member: its label, its role, and the id that a chat knows it by."""

from dataclasses import replace

from tirada_rules.text import Text, say
from tirada_service.engine.access.delegation import member_with
from tirada_service.engine.access.tokens import ROLE_LABELS
from tirada_service.engine.declaration import MEMBER, Route
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.fields import ExternalId, Id, Name
from tirada_service.engine.inputs import EditInput
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.features.members.actions import member_in, others_at
from tirada_service.model.records import (
    ExternalIdRecord,
    MemberRecord,
    Role,
)


class MemberEditInput(EditInput):
    """Changes to a member. What is left out stays as it is."""

    member_id: Id
    """The member. All but a GM may change only their own label."""
    label: Name | None = None
    """What the history calls it from now on."""
    role: Role | None = None
    """Its new role. A change ends its subscriptions. The last GM stays one. What a demoted GM issued ends, as in
    `memberRemove`."""
    external_id: ExternalId | None = None
    """The id by which a delegate token acts for it, such as `discord:1234`. A null clears it."""


@event_mutation(EventPayload, MEMBER, Route("PATCH /v1/members/{memberId}", {"label": "Ana"}))
def member_edit(table: AnyTable, input: MemberEditInput) -> Report:
    """Change a member's label, role or external id. It cannot be undone."""
    own = input.member_id == table.seat.member_id
    own_label = own and input.role is None and "external_id" not in input.model_fields_set
    if not own_label:
        table.seat.require(Role.GM)
        table.seat.require_no_delegate()
    before = member_in(table.reads, input.member_id, "memberId")
    member = replace(before, **input.given("label", "role"), **input.given_or_cleared("external_id"))
    if own and before.role is Role.GM and member.role is not Role.GM:
        _require_another_gm(table)
    if member.external_id not in (None, before.external_id):
        _link(table, member.external_id or "", member)
    table.put(member)
    if own_label and not table.seat.is_gm:
        return Report(
            say(
                "{who} pasa a llamarse {new}.",
                "{who} is now called {new}.",
                who=before.label,
                new=member.label,
            )
        )
    summary = say("El DJ cambia los datos de {who}", "The GM changes the details of {who}", who=before.label)
    if member.label != before.label:
        summary += say(", que pasa a llamarse {new}", ", who is now called {new}", new=member.label)
    if member.role is not before.role:
        summary += Text(": ahora es ", ": now ") + ROLE_LABELS[member.role]
    return Report(summary + ".")


def _require_another_gm(table: AnyTable) -> None:
    if not any(each.manages for each in others_at(table)):
        raise invalid(
            "role",
            "Es el último DJ con un token propio, y la campaña quedaría cerrada. Nombra antes a otro.",
            "It is the last GM with a token of its own, and the campaign would be locked. Name another first.",
        )


def _link(table: AnyTable, external_id: str, member: MemberRecord) -> None:
    """A removed member's id can be given to another, which is how that person is let back in."""
    if (other := member_with(external_id, table.reads)) and not other.removed:
        raise invalid(
            "externalId",
            f"Ese id ya es de {other.label}. Quítaselo antes.",
            f"That id is already {other.label}'s. Clear it there first.",
        )
    table.put(ExternalIdRecord(ExternalIdRecord.id_for(external_id), member.id))
