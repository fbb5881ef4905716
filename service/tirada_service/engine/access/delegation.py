"""A delegate token, such as a chat bot's, acts for the member whose external id a request names."""

import re

from tirada_service.engine.errors.request_errors import bad_request, forbidden
from tirada_service.model.records import (
    BANS,
    EXTERNAL_ID,
    Bans,
    ExternalIdRecord,
    MemberRecord,
    Role,
    TokenRecord,
)
from tirada_service.store.campaigns.reads import ReadSet

HEADER = "Tirada-On-Behalf-Of"


def member_with(external_id: str, reads: ReadSet) -> MemberRecord | None:
    """It may have been removed, or erased."""
    link = reads.get(ExternalIdRecord, ExternalIdRecord.id_for(external_id))
    member = reads.get(MemberRecord, link.member_id) if link else None
    if member and member.external_id == external_id:
        return member
    bans = reads.get(Bans, BANS)
    erased_id = bans and bans.member_ids.get(bans.digest(external_id))
    return reads.get(MemberRecord, erased_id) if erased_id else None


def represented(external_id: str, holder: MemberRecord, token: TokenRecord, reads: ReadSet) -> MemberRecord:
    """For an id that is new, a player who is not stored. `is_newcomer` tells."""
    if not token.delegate:
        raise forbidden(
            f"Este token no actúa por otros. Quita {HEADER}, o pide al DJ un token con delegate.",
            f"This token does not act for others. Leave out {HEADER}, or ask the GM for a token with delegate.",
        )
    if not re.fullmatch(EXTERNAL_ID, external_id):
        raise bad_request(
            f"{HEADER} lleva de 1 a 200 caracteres ASCII visibles, sin espacios, como discord:1234.",
            f"{HEADER} takes 1 to 200 visible ASCII characters, with no spaces, such as discord:1234.",
        )
    member = member_with(external_id, reads) or MemberRecord(
        ExternalIdRecord.id_for(external_id), Role.PLAYER, external_id, external_id=external_id
    )
    if member.removed:
        raise forbidden(
            "El DJ ha quitado a esa persona de la campaña.",
            "The GM has removed that person from the campaign.",
        )
    if member.role.rank > holder.role.rank:
        raise forbidden(
            "Este token no actúa por quien tiene un papel superior al suyo.",
            "This token does not act for anyone whose role is higher than its own.",
        )
    return member


def is_newcomer(member: MemberRecord) -> bool:
    return member.external_id is not None and member.id == ExternalIdRecord.id_for(member.external_id)
