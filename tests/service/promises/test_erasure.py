"""Words can be erased: each stored field of text says whose words it holds, and no key of Redis keeps them."""

import json
from dataclasses import make_dataclass
from itertools import count

import pytest

from tests.service.promises.test_secrets import SCRIPTS
from tests.support.campaigns.sagas import exported, imported
from tests.support.campaigns.twins import SECOND_WORD, Twin
from tests.support.client import Client
from tests.support.contracts.mutations import MUTATIONS
from tests.support.exports import FOLDERS, fixture, lines_of, store_as_released
from tests.support.leftovers import holding
from tests.support.processes.servers import Api, RedisServer, Worker, run_tirada
from tirada_service.engine.inputs import EventInput
from tirada_service.model.events import EventRecord
from tirada_service.model.plain_summaries import KIND_NAMES
from tirada_service.model.records import RECORD_TYPES
from tirada_service.model.results import EventResult
from tirada_service.model.words import ALL_WORDS, stored_fields, without

TYPED = "Ornitorrinco"
"""In the reason, the actor and the key of every call. `SECOND_WORD` is in the texts of sheets, items and rolls."""
NOBODYS_LABELS = {'"GM"', '"a former member"'}


def silent_fields(*classes):
    found = set()
    for cls in classes:
        for name, field in stored_fields(cls).items():
            found |= {f"{cls.__name__}.{name}"} if field.has_text and not field.declared else set()
            found |= silent_fields(*field.classes)
    return found


def test_every_stored_field_of_text_says_whose_words_it_holds():
    silent = silent_fields(EventRecord, *RECORD_TYPES.values())
    assert not silent, "annotate each as Typed, Named, Labelled, Suffixed or Coded: see tirada_rules/text.py"


def test_a_new_field_that_says_nothing_is_found_and_is_erased_all_the_same():
    grown = make_dataclass("Grown", [("motto", str | None, None)], bases=(EventResult,))
    assert silent_fields(grown) == {"Grown.motto"}
    assert without(ALL_WORDS, grown(motto=TYPED, success=True)) == grown(success=True)


def test_every_kind_of_event_has_a_plain_name():
    kinds = {name for name, each in MUTATIONS.items() if issubclass(each.input, EventInput)}
    assert kinds - KIND_NAMES.keys() == {"commandRun"}


class Talkative(Twin):
    """It types in every field that all mutations share."""

    numbers = count()

    def _call(self, who, operation, input):
        typed = {"reason": TYPED, "actorLabel": TYPED, "idempotencyKey": f"{next(self.numbers)}"}
        fields = {each.alias for each in MUTATIONS[operation].input.model_fields.values()}
        return super()._call(
            who, operation, {name: it for name, it in typed.items() if name in fields} | input
        )

    def _probe(self, step):
        pass


@pytest.fixture(scope="module")
def servers():
    with RedisServer(appendfsync="no") as redis, Api(redis.url) as api, Worker(redis.url):
        yield redis, api


@pytest.fixture(scope="module", params=SCRIPTS)
def backup(request, servers, tmp_path_factory):
    """Every operation is played and then undone. Gives the table, and a function that brings it back to that."""
    redis, api = servers
    table = Talkative(api, request.param, first=False)
    for step in SCRIPTS[request.param]:
        table.play(step)
    table.undo_everything()
    with redis.client() as client:
        own = f"tirada:c:{table.gm.campaign('id')}:".encode()  # Some files came from other campaigns.
        client.delete(
            "none",
            *(key for key in client.keys("tirada:c:*") if not key.startswith((own, b"tirada:c:shared:"))),
        )
        kept = {key: (max(0, client.pttl(key)), client.dump(key)) for key in client.scan_iter("tirada:*")}

        def bring_back():
            client.delete(*client.keys("tirada:*"))
            for key, (ttl, dump) in kept.items():
                client.restore(key, ttl, dump, replace=True) if dump else None

        yield table, bring_back
        client.delete(*client.keys("tirada:*"))


@pytest.fixture
def table(backup):
    table, bring_back = backup
    bring_back()
    return table


def characters_of(gm):
    held = [line["character"] for line in lines_of(exported(gm)) if line["type"] == "character"]
    return [each for each in held if not each["deleted"]]


def delete_all_characters(gm):
    for encounter in gm.campaign("encounters", select="id"):
        gm.do("encounterEnd", encounterId=encounter["id"])
    for each in characters_of(gm):
        gm.do("characterDelete", characterId=each["id"])


def erase_all_members(gm):
    """Gives the GM who is left. The first issued its token, so it goes last."""
    heir = gm.invite("GM", "Heredera")
    for each in lines_of(exported(gm))[::-1]:
        if each["type"] == "member" and each["id"] != heir.member_id:
            heir.do("memberErase", memberId=each["id"])
    return heir


def numbers_in(history):
    return [
        (each["id"], each["kind"], [die | {"label": None} for die in each["dice"]], each["undone"])
        for each in history
    ]


def on_sheets_only(found):
    """A sheet and the catalog outlive their makers. A counter's name is how a change to its number finds it."""
    counted = b'"counters","Oro %b","value"],"amount"' % SECOND_WORD.encode()
    return {
        key: text
        for key, text in found.items()
        if key != "records" and not key.startswith("index:") and counted not in text
    }


def test_erasing_its_members_leaves_nothing_that_they_typed_but_the_catalog(servers, table):
    redis, api = servers
    before = table.gm.history()
    assert {"history"} <= holding(redis, TYPED).keys() & holding(redis, SECOND_WORD).keys()
    heir = erase_all_members(table.gm)
    assert TYPED not in exported(heir).decode()
    for word in (TYPED, "Olalla"):
        assert holding(redis, word) == {}
    assert on_sheets_only(holding(redis, SECOND_WORD)) == {}
    assert numbers_in(heir.history()[: len(before)]) == numbers_in(before)
    delete_all_characters(heir)
    assert holding(redis, SECOND_WORD).keys() <= {"records"}
    assert SECOND_WORD not in json.dumps(lines_of(exported(heir))[1:])
    assert imported(api, exported(heir)).history(search="redacted")


def test_redacting_its_events_leaves_nothing_that_was_typed_in_them(servers, table):
    redis, _ = servers
    for event in table.gm.history():
        table.gm.do("eventRedact", eventId=event["id"], select="userErrors { message }")
    assert holding(redis, TYPED) == {}
    assert on_sheets_only(holding(redis, SECOND_WORD)).keys() <= {f"job:{table.ids['GM_JOB']}"} | {
        f"job:{table.ids['GM_JOB']}:pieces"
    }


def test_deleting_its_characters_leaves_none_of_their_names(servers, table):
    redis, api = servers
    names = [
        "Aldara" if table.gm.campaign("system") == "D12" else "Maruxa",
        "Trasgo",
        "Espía",
        "Vigía",
        "Sombra",
    ]
    assert all(holding(redis, name) for name in names)
    delete_all_characters(table.gm)
    assert [holding(redis, name) for name in names] == [{}] * len(names)
    assert holding(redis, TYPED), "what people typed about them stays"
    for member in (table.gm, table.player):
        imported(api, exported(member))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("game", ["2d6", "d12"])
def test_what_an_earlier_release_stored_is_erased_too(folder, game):
    with RedisServer(appendfsync="no") as redis, redis.client() as client:
        store_as_released(client, game, folder)
        assert run_tirada("campaigns", "list", redis_url=redis.url).returncode == 0
        with Api(redis.url) as api:
            gm = Client(api.url, fixture(f"{game}.seats.json", folder)["gm"])
            file, before = lines_of(exported(gm)), gm.history()
            words = {f'"{each["label"]}"' for each in file if each["type"] == "member"}
            words |= {text for each in before for text in (each["reason"], each["result"]["note"]) if text}
            names = {(each["two_d6"] or each["d12"])["name"] for each in characters_of(gm)}
            assert [word for word in words | names if not holding(redis, word)] == []
            delete_all_characters(gm)
            assert {name: found for name in names if (found := holding(redis, name))} == {}
            heir = erase_all_members(gm)
            assert {word: found for word in words - NOBODYS_LABELS if (found := holding(redis, word))} == {}
            assert numbers_in(heir.history()[: len(before)]) == numbers_in(before)
