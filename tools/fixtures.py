"""Make the fixtures of a new format, by playing a campaign of each game through a real server.

Usage: python -m tools.fixtures tests/fixtures/format-N

Every later release must open them, so a folder that exists is never made again.
"""

import json
import sys
from pathlib import Path
from typing import Any

from tests.support.campaigns.sagas import SAGAS, answers, exported, stored
from tests.support.campaigns.sequels import SEQUELS, account_answers
from tests.support.client import Client
from tests.support.exports import export_of, lines_of, of_type
from tests.support.processes.servers import Api, RedisServer, run_tirada
from tests.support.waiting import wait_until
from tirada_service.app import ACTIONS
from tirada_service.engine.views.payloads import EventMutationPayload


def write(path: Path, entries: dict[str, object]) -> None:
    """One entry to a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in entries.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", errors="backslashreplace")


def lasting(redis: Any, id: str) -> dict[str, object]:
    return {
        key: held for key, held in stored(redis, id).items() if not key.startswith(("receipt:", "expiring"))
    }


def require_every_kind_of_event(folder: Path) -> None:
    held = {
        line["event"]["kind"]
        for game in SAGAS
        for line in of_type(lines_of(export_of(game, folder)), "event")
    }
    commands = {
        a.name for a in ACTIONS if isinstance(a.result, type) and issubclass(a.result, EventMutationPayload)
    }
    if missing := commands - held:
        raise SystemExit(f"No saga or sequel in tests/support/ plays {', '.join(sorted(missing))}.")


def main(folder: Path) -> None:
    folder.mkdir()
    with (
        RedisServer() as server,
        Api(server.url) as api,
        server.client(decode_responses=True, encoding_errors="surrogateescape") as redis,
    ):
        accounts = {}
        for game, saga in SAGAS.items():
            gm, player, _ = saga(api)
            accounts[game] = Client(api.url).sign_in(label="Bea", system=gm.campaign("system"))
            SEQUELS[game](gm, player, accounts[game])
            wait_until(lambda: not redis.exists("tirada:erasing"))
            id, told = gm.campaign("id"), {"gm": answers(gm), "player": answers(player)}
            # These tokens open nothing but a copy of this fixture.
            seats = {"id": id, "gm": gm.token, "player": player.token, "player_id": player.member_id}
            write(folder / f"{game}.seats.json", seats)
            write(folder / f"{game}.stored.json", lasting(redis, id))
            write(folder / f"{game}.answers.json", told)
            (folder / f"{game}.export.jsonl").write_bytes(exported(gm))
            character = gm.call("characterExport", id=told["gm"]["archived"][0]["id"])
            (folder / f"{game}.character.json").write_text(character, encoding="utf-8")
        known = {account.token: account_answers(account) for account in accounts.values()}
        write(folder / "accounts.answers.json", known)
        homes = [each["homeCampaignId"] for each in known.values()]
        write(folder / "accounts.stored.json", {id: lasting(redis, id) for id in ("shared", *homes)})
        run_tirada("backup", folder / "both.backup", redis_url=server.url).check_returncode()
        (folder / "both.backup").chmod(0o644)
    require_every_kind_of_event(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute()) if len(sys.argv) == 2 else sys.exit(__doc__)
