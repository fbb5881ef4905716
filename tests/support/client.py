"""A client of the running API, as a test wants one.

    gm = new_campaign(api)
    knight = gm.knight()
    bought = gm.do("equipmentBuy", characterId=knight["id"], items=[{"item": "shield"}])
    assert gm.refusal("equipmentBuy", characterId=knight["id"], items=[{"item": "gems"}])["code"] == "PRICE_NOT_SET"

An operation is named, and the client asks for every field of its answer.
"""

import json
from contextlib import contextmanager
from copy import copy
from functools import cache
from pathlib import Path

import httpx
from graphql import build_schema, get_named_type, is_object_type
from websockets.sync.client import connect

SCHEMA = build_schema((Path(__file__).parents[2] / "schema" / "schema.graphql").read_text(encoding="utf-8"))
ROOTS = {
    "query": SCHEMA.query_type,
    "mutation": SCHEMA.mutation_type,
    "subscription": SCHEMA.subscription_type,
}
ATTRIBUTES = ("dexterity", "strength", "endurance", "perception", "charisma", "intelligence")
PATIENCE = 30
_READ_LATER = ("Event.proof", "Event.permalink", "Event.characters", "Event.d12Characters")


class Denied(Exception):
    """A top-level error."""

    def __init__(self, errors):
        super().__init__(errors)
        self.code, self.message = errors[0]["extensions"]["code"], errors[0]["message"]


def scores(*six):
    return dict(zip(ATTRIBUTES, six, strict=True))


def faces(*shown):
    return {"faces": list(shown)}


@cache
def everything(type_name):
    """A selection of every field that takes no argument, but for those that repeat others or change with time."""
    parts = []
    for name, field in SCHEMA.type_map[type_name].fields.items():
        inner = get_named_type(field.type)
        if not field.args and name != "edges" and f"{type_name}.{name}" not in _READ_LATER:
            parts.append(f"{name} {everything(inner.name)}" if is_object_type(inner) else name)
    return "{ " + " ".join(parts) + " }"


def call_of(name, field, select=None):
    """The declarations of a field's variables, and the field called with them."""
    inner = get_named_type(field.type)
    declared = ", ".join(f"${argument}: {spec.type}" for argument, spec in field.args.items())
    passed = ", ".join(f"{argument}: ${argument}" for argument in field.args)
    selection = f"{{ {select} }}" if select else everything(inner.name) if is_object_type(inner) else ""
    return f"({declared})" if declared else "", f"{name}{f'({passed})' if passed else ''} {selection}"


@cache
def document(name, select=None):
    kind, root = next((kind, root) for kind, root in ROOTS.items() if name in root.fields)
    declared, call = call_of(name, root.fields[name], select)
    return f"{kind}{declared} {{ {call} }}", "input" in root.fields[name].args


@cache
def _http():
    return httpx.Client(trust_env=False, timeout=PATIENCE, limits=httpx.Limits(keepalive_expiry=1))


class Client:
    external_id = campaign_id = None

    def __init__(self, url, token=None, language="en"):
        self.url, self.token, self.language = url, token, language

    def at(self, api):
        """The same member, at another replica."""
        return self.changed(url=api.url)

    def changed(self, **attributes):
        other = copy(self)
        vars(other).update(attributes)
        return other

    def on_behalf_of(self, external_id):
        return self.changed(external_id=external_id)

    def speaking(self, language):
        return self.changed(language=language)

    @property
    def headers(self):
        token = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        person = {"Tirada-On-Behalf-Of": self.external_id} if self.external_id else {}
        campaign = {"Tirada-Campaign": self.campaign_id} if self.campaign_id else {}
        return {"Accept-Language": self.language} | token | person | campaign

    def sign_in(self, **given):
        """An account, at home."""
        issued = self.do("accountSignIn", **given)
        account = Client(self.url, issued["token"], self.language)
        account.account_id, account.token_id = issued["accountId"], issued["tokenId"]
        return account

    def code(self, **given):
        return self.do("invitationCreate", **given)["code"]

    def join(self, code, **given):
        """The member that accepting it makes of this account, or of this stranger."""
        joined = self.do("invitationAccept", code=code, **given)
        way_in = {"token": joined["token"]} if joined["token"] else {"campaign_id": joined["campaignId"]}
        return self.changed(member_id=joined["memberId"], **way_in)

    def http(self, method, path, *, headers=None, **options):
        url = path if path.startswith("http") else self.url + path
        return _http().request(method, url, headers=self.headers | (headers or {}), **options)

    def post(self, query, variables=None, **options):
        return self.http("POST", "/graphql", json={"query": query, "variables": variables}, **options)

    def graphql(self, query, **variables):
        answer = self.post(query, variables).json()
        if "errors" in answer:
            raise Denied(answer["errors"])
        return answer["data"]

    def call(self, operation, /, select=None, **given):
        """The answer of a query or a mutation, refused or not."""
        query, wrapped = document(operation, select)
        return self.graphql(query, **({"input": given} if wrapped else given))[operation]

    def do(self, operation, /, **given):
        answer = self.call(operation, **given)
        assert not (isinstance(answer, dict) and answer.get("userErrors")), answer["userErrors"]
        return answer

    def refusals(self, operation, /, **given):
        answer = self.call(operation, **given)
        errors = answer.pop("userErrors")
        assert errors, f"{operation} went ahead"
        assert not any(answer.values()), f"a refusal came with {answer}"
        return errors

    def refusal(self, operation, /, **given):
        return self.refusals(operation, **given)[0]

    def denial(self, operation, /, **given):
        """The code of the top-level error that it gets."""
        try:
            answer = self.call(operation, **given)
        except Denied as denied:
            return denied.code
        raise AssertionError(f"{operation} was answered with {answer}")

    def campaign(self, field, /, select=None, **given):
        """One field of the campaign."""
        declared, call = call_of(field, SCHEMA.type_map["Campaign"].fields[field], select)
        return self.graphql(f"query{declared} {{ campaign {{ {call} }} }}", **given)["campaign"][field]

    def history(self, **filters):
        events, after = [], None
        while True:
            page = self.campaign("events", first=50, after=after, **filters)
            events += page["nodes"]
            if not page["pageInfo"]["hasNextPage"]:
                return events
            after = page["pageInfo"]["endCursor"]

    def sheet(self, character):
        return self.call("character", id=character["id"])["sheet"]

    def invite(self, role="PLAYER", label="Ana", characters=()):
        issued = self.do(
            "tokenCreate", role=role, label=label, characterIds=[each["id"] for each in characters]
        )
        member = Client(self.url, issued["token"], self.language)
        member.member_id, member.token_id = issued["memberId"], issued["tokenId"]
        return member

    def knight(self, **changes):
        """Brunilda of the worked examples, with 21 gold. Only a GM may enter her dice."""
        draft = {
            "name": "Brunilda",
            "characterClass": "KNIGHT",
            "weapon": "axe",
            "attributes": scores(2, 6, 6, 2, 2, 2),
        }
        return self.do("characterCreate", **draft | {"dice": faces(3, 4, 2, 6, 5, 1)} | changes)["character"]

    def hunter(self, **changes):
        draft = {"name": "Íñigo", "characterClass": "HUNTER", "attributes": scores(7, 2, 4, 3, 2, 2)}
        return self.do("characterCreate", **draft | {"dice": faces(2, 2, 3, 3, 4, 4)} | changes)["character"]

    def conjurer(self, **changes):
        draft = {"name": "Maruxa", "characterClass": "CONJURER", "attributes": scores(2, 2, 3, 2, 3, 8)}
        return self.do("characterCreate", **draft | {"dice": faces(1, 2, 3, 4, 5, 6)} | changes)["character"]

    def goblin(self, **changes):
        draft = {"name": "Trasgo", "attributes": scores(3, 2, 2, 2, 1, 1), "items": [{"item": "knife"}]}
        return self.do("npcCreate", **draft | changes)["characters"][0]

    def mage(self, **changes):
        return self.do("d12CharacterCreate", **MAGE | changes)["character"]

    @contextmanager
    def socket(self, **options):
        url = self.url.replace("http", "ws", 1) + "/graphql"
        with connect(
            url, subprotocols=["graphql-transport-ws"], proxy=None, close_timeout=1, **options
        ) as connection:
            yield Socket(connection, self)

    @contextmanager
    def subscribed(self, operation, /, select=None, **given):
        """A subscription, to take answers from with `next()`. A top-level error is raised there."""
        with self.socket() as socket:
            socket.start(document(operation, select)[0], given)
            yield (data[operation] for data in socket.answers())


class Socket:
    def __init__(self, connection, client):
        self.connection = connection
        self.send(type="connection_init", payload=client.headers)
        assert self.receive()["type"] == "connection_ack"

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self):
        return json.loads(self.connection.recv(PATIENCE))

    def start(self, query, variables=None, id="1"):
        self.send(type="subscribe", id=id, payload={"query": query, "variables": variables})

    def answers(self):
        while (message := self.receive())["type"] != "complete":
            if message["type"] == "error" or "errors" in message["payload"]:
                raise Denied(
                    message["payload"] if message["type"] == "error" else message["payload"]["errors"]
                )
            yield message["payload"]["data"]


MAGE = {
    "name": "Aldara",
    "attributes": [{"name": "Destreza", "circles": 3}],
    "skills": [{"name": "Pelea", "circles": 3}],
    "traits": [
        {"name": "Camino del Fuego", "tags": ["Calor", "Crear fuego", "Moldear fuego", "Bola de Fuego"]}
    ],
    "gifts": [{"name": "Manos cálidas", "roll": "1d12", "target": 6, "healing": "1d4"}],
    "weapons": [{"name": "Daga", "damage": "1d4+1"}],
    "counters": [{"name": "Vida", "value": 20, "maximum": 20}, {"name": "Monedas", "value": 10}],
}


def new_campaign(api, system="TWO_D6", **house_rules):
    """Its GM."""
    created = Client(api.url).do(
        "campaignCreate",
        name="La Marca",
        system=system,
        houseRules=house_rules,
        select="token tokenId userErrors { message }",
    )
    gm = Client(api.url, created["token"])
    gm.token_id = created["tokenId"]
    return gm
