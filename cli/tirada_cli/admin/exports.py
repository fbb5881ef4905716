"""The work of `tirada export` and `tirada import`, beside Redis or through a server."""

import secrets
from pathlib import Path
from typing import IO

import tirada_service.app  # noqa: F401 (declares the games)
from tirada_cli.admin.operating import campaign_with_id, operate
from tirada_cli.client.characters import named_character
from tirada_cli.client.remote import connected
from tirada_cli.failures import Failure
from tirada_rules.text import Language
from tirada_service.features.archives.exporting import export_campaign
from tirada_service.features.archives.format import CharacterFile
from tirada_service.features.archives.importing import import_campaign
from tirada_service.features.archives.reading import as_text, first_object
from tirada_service.model.records import CharacterRecord
from tirada_service.settings import Settings
from tirada_service.store.campaigns.listing import load_all
from tirada_service.store.campaigns.store import Store

_END = b'{"type":"end",'
_TAIL_BYTES = 200


def export_from_storage(
    file: IO[bytes], data_dir: Path | None, campaign_id: str, character_id: str | None
) -> None:
    async def work(store: Store, _: Settings) -> None:
        id = (await campaign_with_id(store, campaign_id)).id
        if character_id is None:
            async for piece in export_campaign(store, id):
                file.write(piece)
        elif (found := await load_all(store, id, CharacterRecord, [character_id])) and not found[0].deleted:
            file.write(CharacterFile.of(found[0], await campaign_with_id(store, id)).text().encode())
        else:
            raise Failure(f"That campaign has no character with the id {character_id!r}.")

    operate(data_dir, work)


def export_from_server(file: IO[bytes], url: str, token: str, character: str | None) -> None:
    tail = b""
    with connected(url, token) as remote:
        whose = "" if character is None else f"/characters/{named_character(remote, character)}"
        with remote.stream("GET", f"/v1{whose}/export") as response:
            for piece in response.iter_bytes():
                file.write(piece)
                tail = (tail + piece)[-_TAIL_BYTES:]
    if character is None and not (_END in tail and tail.endswith(b"}\n")):
        raise Failure("The export was cut short on its way. Try again.")


def import_into_storage(file: IO[bytes], data_dir: Path | None) -> tuple[str, str]:
    """Gives what was made, in a sentence, and its token."""

    async def work(store: Store, settings: Settings) -> tuple[str, str]:
        with as_text(file) as text:
            arrival = await import_campaign(store, settings, text, Language.EN, any_size=True)
        return _arrived(arrival.campaign.name, arrival.campaign.id), arrival.token

    return operate(data_dir, work, may_start_empty=True)


def import_into_server(file: IO[bytes], url: str, token: str | None) -> tuple[str, str]:
    """Gives what was made, in a sentence, and a campaign's token or a character's id."""
    if _is_character(file):
        with connected(url, token) as remote:
            key = {"Idempotency-Key": secrets.token_hex(16)}
            answer = remote.request("POST", "/v1/characters/import", content=file, headers=key).json()
        said = [answer["summary"], *(warning["message"] for warning in answer["warnings"])]
        return "\n".join(said), answer["characterId"]
    # A server that is local or open to all takes a campaign with no token.
    with connected(url, token, tokenless=True) as remote:
        answer = remote.request("POST", "/v1/campaigns/import", content=file).json()
    return _arrived(answer["campaign"]["name"], answer["campaign"]["id"]), answer["token"]


def _is_character(file: IO[bytes]) -> bool:
    text = as_text(file)
    try:
        return isinstance(first_object(text, None), CharacterFile)
    finally:
        text.detach()
        file.seek(0)


def _arrived(name: str, id: str) -> str:
    return f'Imported "{name}" as campaign {id}. Keep its GM\'s token: it is not shown again.'
