"""A retry happens once: each mutation is sent again after a change, and again after a backup and a restore.

An operation's case is its route's example. A retry stores nothing, and gets the first answer but for this:

- What is in `AS_IT_IS_NOW` is shown as it is now.
- A job is in no backup, so after a restore its key is NOT_FOUND.

In play, an event also says whether it has since been undone, applied or discarded, and only the first answer warns
that the campaign is nearly full.
"""

import pytest
from graphql import get_named_type

from tests.support.backups import empty, lose_all_and_restore
from tests.support.campaigns.sagas import contents
from tests.support.campaigns.tables import laid_table
from tests.support.client import SCHEMA, Client, faces
from tests.support.contracts.examples import ROSTER
from tests.support.contracts.routes import ACTION_ENDPOINTS
from tests.support.contracts.transports import by_graphql, by_rest, example_at, game_of
from tests.support.play import BRIEF
from tests.support.processes.servers import Api, RedisServer
from tirada_service.app import ACTIONS
from tirada_service.engine.declaration import Operation
from tirada_service.engine.inputs import KeyedInput
from tirada_service.features.chat.verbs import VERBS
from tirada_service.transports.rest.declaration import FileEndpoint
from tirada_service.transports.rest.routes import ENDPOINTS

KEY = "a key that is long enough for any call"
AS_IT_IS_NOW = {"Character", "D12Character", "Campaign", "Encounter", "Job", "Webhook"}

HARMLESS = {
    "tokenRevoke": "No other token ever gets its id, so a retry finds nothing.",
    "invitationRevoke": "No other invitation ever gets its id, so a retry finds nothing.",
    "accountSignIn": "A retry gives one more token. With no identity it makes an empty account, which nobody has.",
    "accountDelete": "The token ends with the account, and no other account ever gets its id.",
    "accountEdit": "It sets a label that nobody else sees.",
    "webhookDelete": "No other webhook ever gets its id, so a retry finds nothing.",
    "jobDelete": "No other job ever gets its id, so a retry finds nothing.",
    "jobUndo": "It passes over the events that are undone.",
    "jobCancel": "A job that has ended stays as it is.",
    "campaignDelete": "The token ends with the campaign.",
}
"""Why each mutation that takes no key needs none."""

MUTATIONS = {each.name: each.input for each in ACTIONS if each.operation is Operation.MUTATION}
UPLOADS = {
    each.name: each for each in ENDPOINTS if isinstance(each, FileEndpoint) and each.route.method != "GET"
}
INPUTS = MUTATIONS | {name: each.parameters for name, each in UPLOADS.items()}
KEYED = [name for name, input in INPUTS.items() if issubclass(input, KeyedInput)]


def at_the_foe(table):
    return {"targetId": table.foe, "modifier": 50}


def into_a_fight(table):
    started = table.gm.do("encounterStart", characterIds=[table.hero], order="ROLLED")
    return {"encounterId": started["encounter"]["id"], "reveal": "ON_STAGE"}


VARIANTS = {
    "castRoll": [at_the_foe, lambda table: {"targetIds": [table.foe], "modifier": 50}],
    "characterCopy": [into_a_fight],
    "encounterStart": [lambda _: {"reveal": "SHOWN"}],
    "encounterEdit": [lambda table: {"party": [table.foe], "reveal": "SHOWN"}],
    "lootCollect": [lambda _: {"archive": True}],
    "diceRoll": [lambda _: {"expression": "20d100", "dice": None}],
    "tokenCreate": [lambda table: {"role": None, "label": None, "memberId": table.player.member_id}],
    "characterBatchStart": [lambda _: {"save": True}],
}
"""Changes to an example that take another way through its action."""

FILES = {
    "rosterStart": lambda _: ROSTER,
    "campaignImport": lambda table: table.gm.http("GET", "/v1/export").content,
    "characterImport": lambda table: table.gm.call("characterExport", id=table.hero),
}

LINES = {
    (None, "roll"): "/roll 3#20d100",
    (None, "secret"): "/secret roll 20d100",
    (None, "as"): "/as Maruxa",
    (None, "macro"): "/macro ini = roll 2d6",
    (None, "next"): "/next",
    ("TWO_D6", "check"): "/check strength",
    ("TWO_D6", "strike"): "/strike Trasgo",
    ("TWO_D6", "shoot"): "/shoot Trasgo at 10 m",
    ("TWO_D6", "cast"): "/cast Rayo at Trasgo",
    ("TWO_D6", "buy"): "/buy knife",
    ("TWO_D6", "heal"): "/heal Maruxa 1d6",
    ("TWO_D6", "undo"): "/undo\n/as Trasgo\n/secret roll 1d6",
    ("D12", "check"): "/check Destreza Pelea",
    ("D12", "cast"): "/cast fuego 1d6 at Lobo",
}
ONLY_READ = {(None, word) for word in ("help", "sheet", "odds", "turn")}


@pytest.fixture(scope="module")
def servers():
    """With no worker, so that jobs stand still."""
    with RedisServer(appendfsync="no") as redis, Api(redis.url) as api:
        yield redis, api


def alone_on_the_server(servers, system):
    empty(servers[0])
    return laid_table(servers[1], system)


class WithTheHeader(Client):
    @property
    def headers(self):
        return super().headers | {"Idempotency-Key": KEY}


def with_the_header(client):
    keyed = WithTheHeader(client.url)
    vars(keyed).update(vars(client))
    return keyed


def by_both(client, name, given):
    """The key goes in the header by REST, and in the input by GraphQL."""
    return [
        lambda: by_rest(with_the_header(client), name, given),
        lambda: by_graphql(client, name, given | {"idempotencyKey": KEY}),
    ]


def change_everything(table, system):
    """Whatever an answer could be worked out from again is now otherwise."""

    def do(operation, **given):
        table.gm.call(operation, select=BRIEF, **given)  # The call under test may have ruled it out.

    for name, id in (("Otra", table.hero), ("Otro", table.foe)):
        if system == "D12":
            do("d12CounterAdjust", characterId=id, counter="Vida", amount=-7)
            do("d12CharacterEdit", characterId=id, name=name)
        else:
            do("healthAdjust", characterId=id, amount=-999)
            do("characterEdit", characterId=id, name=name)
    if system == "TWO_D6":
        do("spellEdit", spell="Rayo", name="Trueno", damage="1d4")
        do("priceSet", item="knife", price=77)
    do("encounterEnd")
    do("memberEdit", memberId=table.player.member_id, label="Nadie")
    do("campaignEdit", name="Otra Marca", houseRules={"sellPercent": 1})
    for text in ("/macro ini = roll 1d4", "/as Otro"):
        table.gm.do("commandRun", text=text, select="userErrors { message }")


def state_of(redis):
    """All that is stored of campaigns, but for the receipts of calls with no key, which last a minute."""
    with redis.client() as client:
        keys = [key for key in client.keys("tirada:c*") if b":receipt:" not in key or key.count(b":") > 4]
        return {key: contents(client, key) for key in keys}


def lasting(answer, type):
    """An answer with only the id of whatever is shown as it is now."""
    if isinstance(answer, list):
        return [lasting(each, type) for each in answer]
    if not isinstance(answer, dict):
        return answer
    if type.name in AS_IT_IS_NOW:
        return answer["id"]
    return {name: lasting(part, get_named_type(type.fields[name].type)) for name, part in answer.items()}


def assert_happens_once(redis, table, system, ways, type):
    def assert_retries_get(expected):
        before = state_of(redis)
        for send in ways:
            kind, answer = send()
            assert (kind, lasting(answer, type) if kind == "done" else answer[0]["code"]) == expected
            assert state_of(redis) == before

    kind, first = ways[0]()
    assert kind == "done", first
    expected = "done", lasting(first, type)
    change_everything(table, system)
    assert_retries_get(expected)
    lose_all_and_restore(redis)
    assert_retries_get(("refused", "NOT_FOUND") if type.name == "JobPayload" else expected)


def test_a_hazard_of_the_d12_game_happens_once(servers):
    table = alone_on_the_server(servers, "D12")
    ways = by_both(
        table.gm, "hazardRoll", {"name": "Foso", "characterIds": [table.hero, table.foe], "damage": "1d6"}
    )
    assert_happens_once(servers[0], table, "D12", ways, payload_of("hazardRoll"))


def payload_of(name):
    return get_named_type(SCHEMA.mutation_type.fields[name].type)


def test_a_mutation_takes_a_key_or_is_listed_with_why_it_needs_none():
    assert INPUTS.keys() - KEYED == HARMLESS.keys()


def test_every_typed_command_has_a_line_or_only_reads():
    """Those that are not basic are all sent twice in `test_evenings.py`."""
    assert {(verb.system, verb.word.en) for verb in VERBS if verb.basic} <= LINES.keys() | ONLY_READ
    assert all(verb.only_replies for verb in VERBS if (verb.system, verb.word.en) in ONLY_READ)


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        (name, variant)
        for name in KEYED
        if name not in (*UPLOADS, "memberLeave")  # Its retry finds no member: see test_leaving.py.
        for variant in range(1 + len(VARIANTS.get(name, ())))
    ],
)
def test_a_mutation_happens_once(servers, name, variant):
    table = alone_on_the_server(servers, game_of(name))
    given = example_at(table, name) | (VARIANTS[name][variant - 1](table) if variant else {})
    ways = by_both(
        table.caller_of(name), name, {field: value for field, value in given.items() if value is not None}
    )
    if list(ACTION_ENDPOINTS).index(name) % 2:  # Half are first sent one way, and half the other.
        ways.reverse()
    assert_happens_once(servers[0], table, game_of(name), ways, payload_of(name))


@pytest.mark.parametrize("name", [name for name in KEYED if name in UPLOADS])
def test_an_upload_happens_once(servers, name):
    table = alone_on_the_server(servers, "TWO_D6")
    file, gm = FILES[name](table), WithTheHeader(table.gm.url, table.gm.token)
    starts_a_job = UPLOADS[name].gives.__name__ == "Job"

    def upload():
        answer = gm.http("POST", UPLOADS[name].route.path, content=file).json()
        if "errors" in answer:
            return "refused", answer["errors"]
        return "done", {"job": answer} if starts_a_job else answer

    type = SCHEMA.get_type("JobPayload" if starts_a_job else UPLOADS[name].gives.__name__)
    assert_happens_once(servers[0], table, "TWO_D6", [upload], type)


@pytest.mark.parametrize(("system", "word"), LINES)
def test_a_typed_command_happens_once(servers, system, word):
    table = alone_on_the_server(servers, system or "TWO_D6")
    if word == "shoot":
        table.gm.do("lootGrant", characterId=table.hero, items=[{"item": "bow"}, {"item": "arrows"}])
    table.gm.do("encounterStart", characterIds=[table.hero, table.foe], dice=faces(*[3] * 8), select=BRIEF)
    table.gm.do("commandRun", text="/as Aldara" if system == "D12" else "/as Maruxa")
    dice = {"dice": {"seed": "same"}} if system else {}
    ways = by_both(table.gm, "commandRun", {"text": LINES[system, word]} | dice)
    assert_happens_once(servers[0], table, system or "TWO_D6", ways, payload_of("commandRun"))


@pytest.mark.parametrize("name", [name for name in MUTATIONS if name not in UPLOADS] + list(UPLOADS))
def test_no_change_ignores_if_match(servers, name):
    route = (UPLOADS.get(name) or ACTION_ENDPOINTS[name]).route
    response = Client(servers[1].url).http(route.method, route.path, headers={"If-Match": '"stale"'})
    assert (response.status_code, "If-Match" in response.json()["detail"]) == (400, True)
