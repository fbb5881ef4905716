"""A campaign as JSON Lines."""

from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import replace
from datetime import UTC, datetime

from tirada_service.features.archives.format import (
    CampaignLine,
    CharacterLine,
    EndLine,
    MemberLine,
    RecordLine,
    record_lines,
)
from tirada_service.model.adapters import adapter
from tirada_service.model.audience import Viewpoint
from tirada_service.model.events import EventRecord
from tirada_service.model.records import RECORD_TYPES, CharacterRecord, EventStatus, MemberRecord
from tirada_service.store import codec
from tirada_service.store.archives.pace import paced
from tirada_service.store.archives.snapshots import Snapshot, snapshot_of
from tirada_service.store.campaigns.store import Store

_PIECE_BYTES = 64 * 1024


async def export_campaign(
    store: Store, campaign_id: str, viewpoint: Viewpoint | None = None
) -> AsyncGenerator[bytes]:
    """The file in pieces, as of the instant at which the first is asked for. With no `viewpoint`, all of it."""
    async with snapshot_of(store, campaign_id) as snapshot:
        piece = bytearray()
        async for line in _lines(snapshot, viewpoint):
            piece += line
            if len(piece) >= _PIECE_BYTES:
                yield bytes(piece)
                piece.clear()
        yield bytes(piece)


async def _lines(snapshot: Snapshot, viewpoint: Viewpoint | None) -> AsyncIterator[bytes]:
    by, veil = (
        viewpoint.member_id if viewpoint else None,
        replace(viewpoint, campaign=snapshot.campaign) if viewpoint and not viewpoint.is_gm else None,
    )
    campaign = veil.known_campaign if veil else snapshot.campaign
    yield CampaignLine(
        type="campaign", format=1, exported_at=datetime.now(UTC), exported_by=by, campaign=campaign
    ).line()

    members = 0
    async for member in paced(snapshot.all(MemberRecord)):
        if veil is None or member.id == veil.member_id:
            members += 1
            yield MemberLine.of(member).line()

    shown = {}
    async for record in paced(snapshot.all(CharacterRecord)):
        if character := veil.character_as_seen(record) if veil else record:
            shown[character.id] = not character.hidden
            yield CharacterLine(type="character", character=character).line()

    others = 0
    for kind in record_lines():
        async for other in paced(snapshot.all(RECORD_TYPES[kind])):
            if seen := other.as_players_see(veil.member_id, shown) if veil else other:
                others += 1
                yield RecordLine.of(seen).line()

    events = 0
    async for page in snapshot.events():
        async for id, stored in paced(page):
            if body := _event(stored, veil, shown):
                events += 1
                status = _status(snapshot.get(EventStatus, id))
                yield b'{"type":"event","id":"%b",%b"event":%b}\n' % (id.encode(), status, body)

    yield EndLine(type="end", members=members, characters=len(shown), events=events, others=others).line()


def _event(stored: bytes, veil: Viewpoint | None, shown: dict[str, bool]) -> bytes | None:
    if veil is None:  # A long history need not be parsed.
        return codec.plain_json(stored)
    event = veil.event_as_seen(codec.decode(EventRecord, stored), shown)
    return adapter(EventRecord).dump_json(event, exclude_defaults=True, by_alias=True) if event else None


def _status(status: EventStatus | None) -> bytes:
    if status is None:
        return b""
    flags = {b"undone": status.undone, b"applied": status.applied, b"discarded": status.discarded}
    return b"".join(b'"%b":true,' % name for name, is_set in flags.items() if is_set)
