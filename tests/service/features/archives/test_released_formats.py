"""What a released format wrote, every release opens, and gives the same answers of."""

import asyncio

import pytest
from jsonschema import Draft202012Validator

from tests.support.campaigns.sagas import assert_answers_as_before, imported, token_for
from tests.support.campaigns.sequels import account_answers
from tests.support.client import Client, new_campaign
from tests.support.exports import (
    FOLDERS,
    as_far_as,
    export_of,
    fixture,
    lines_of,
    store_as_released,
    store_keys,
)
from tests.support.processes.servers import Api, RedisServer, run_tirada
from tirada_service.features.archives.format import json_schema
from tirada_service.settings import Settings
from tirada_service.store.upgrade import upgrade

GAMES = ["2d6", "d12"]

pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def of_accounts(part, folder):
    """They came with format 3."""
    return {} if folder in FOLDERS[:2] else fixture(f"accounts.{part}.json", folder)


def assert_its_tokens_open_it(folder, api):
    for game in GAMES:
        seats, known = (fixture(f"{game}.{part}.json", folder) for part in ("seats", "answers"))
        assert_answers_as_before(known, Client(api.url, seats["gm"]), Client(api.url, seats["player"]))
    for token, known in of_accounts("answers", folder).items():
        assert account_answers(Client(api.url, token)) == known


def test_stored_records_give_the_same_answers(api, redis_server, folder):
    with redis_server.client() as redis:
        for game in GAMES:
            store_as_released(redis, game, folder)
        for id, stored in of_accounts("stored", folder).items():
            store_keys(redis, id, stored)
    asyncio.run(upgrade(Settings(redis_url=redis_server.url)))
    assert_its_tokens_open_it(folder, api)


@pytest.mark.parametrize("game", GAMES)
def test_an_export_gives_the_same_answers(api, folder, game):
    gm = imported(api, export_of(game, folder))
    player = token_for(gm, fixture(f"{game}.seats.json", folder)["player_id"])
    assert_answers_as_before(fixture(f"{game}.answers.json", folder), gm, player)


def test_a_backup_gives_the_same_answers(folder):
    with RedisServer() as redis, Api(redis.url) as api:
        assert run_tirada("restore", folder / "both.backup", redis_url=redis.url).returncode == 0
        assert_its_tokens_open_it(folder, api)


@pytest.mark.parametrize(
    ("game", "system", "field"), [("2d6", "TWO_D6", "character"), ("d12", "D12", "d12Character")]
)
def test_a_character_file_gives_the_same_sheet(api, folder, game, system, field):
    file = (folder / f"{game}.character.json").read_text(encoding="utf-8")
    known = fixture(f"{game}.answers.json", folder)["gm"]["archived"][0]["sheet"]
    for line in (*known.get("inventory", ()), *known.get("spells", ())):
        line.get("item", line.get("spell")).pop("version", None)  # In another campaign, it starts again.
    assert (
        as_far_as(known, new_campaign(api, system).do("characterImport", file=file)[field]["sheet"]) == known
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_files_satisfy_the_json_schema(folder, game):
    Draft202012Validator.check_schema(json_schema())
    validator = Draft202012Validator(json_schema())
    for part in (*lines_of(export_of(game, folder)), fixture(f"{game}.character.json", folder)):
        validator.validate(part)
        assert not validator.is_valid(part | {"surplus": 1})
