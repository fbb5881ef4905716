"""Seeded random documents get from plans the answers that graphql-core's executor gives."""

import asyncio
import inspect
import json
from collections import Counter
from contextlib import aclosing, asynccontextmanager
from random import Random

import graphql
import orjson
import pytest

from tests.support.client import scores
from tests.support.contracts import zoo
from tests.support.contracts.documents import RandomDocument
from tests.support.contracts.reference_executor import executable, executable_api
from tests.support.processes.servers import RedisServer
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import Action, Operation, action_of
from tirada_service.engine.service import Service
from tirada_service.settings import Settings
from tirada_service.transports.graphql.documents import Documents
from tirada_service.transports.graphql.execution import Execution

EVENTS = 3
"""How many answers of a subscription are compared."""


@pytest.fixture(scope="module")
def redis():
    """Of its own, since random mutations leave jobs that nobody should run."""
    with RedisServer() as server:
        yield server


@pytest.fixture
def results(monkeypatch):
    """An action runs once for the same input, so both executors see the same dice, ids and clock."""
    call, remembered = Action.__call__, {}

    async def once(action, caller, given, parent=None):
        if action.operation is Operation.SUBSCRIPTION:
            return await call(action, caller, given, parent)
        of = parent.identity() if action.parent_id else None
        key = action.name, action.parent, of, json.dumps(given, sort_keys=True, default=str)
        if key not in remembered:
            remembered[key] = asyncio.ensure_future(call(action, caller, given, parent))
        return await asyncio.shield(remembered[key])

    monkeypatch.setattr(Action, "__call__", once)
    return remembered


class Comparison:
    def __init__(self, schema, service, results):
        self.schema, self.service, self.results = schema, service, results
        self.documents = Documents(self.schema, service.settings)
        self.seen = Counter()

    async def check(self, query, variables, token=None):
        self.results.clear()
        prepared = self.documents.prepare(query, None, variables)
        execution = Execution(self.schema, prepared, Caller(self.service, token))
        request = self.schema, graphql.parse(query), None, Caller(self.service, token), variables
        if prepared.type is graphql.OperationType.SUBSCRIPTION:
            ours = list(map(json.loads, await first_of(execution.answers())))
            theirs = await first_of(await settled(graphql.subscribe(*request)))
        else:
            ours = [await execution.answer()]
            called = set(self.results)
            theirs = [await settled(graphql.execute(*request))]
            assert set(self.results) == called, query
        for answer, expected in zip(ours, theirs, strict=True):
            assert_same(answer, expected.formatted, f"{query}\n{json.dumps(variables)}")
            text = json.dumps(expected.data)
            self.seen.update(
                {
                    "answers": 1,
                    "empty objects": "{}" in text,
                    "errors": bool(expected.errors),
                    "no data": expected.data is None,
                    "refusals": '"userErrors": [{' in text,
                }
            )
        return ours[0]

    async def check_random(self, operation, count, values, roots, tokens=(None,)):
        for seed in range(count):
            random = Random(f"{operation} {seed}")
            document = RandomDocument(self.schema, random, values, operation, roots)
            token = random.choice(tokens)
            # Hundreds of kept documents would slow every garbage collection.
            self.documents = Documents(self.schema, self.service.settings)
            await self.check(document.query, document.variables, token)
            flipped = {name: not value for name, value in document.variables.items() if type(value) is bool}
            if flipped and seed % 3 == 0:  # A plan that is kept must not keep these.
                await self.check(document.query, document.variables | flipped, token)


async def settled(result):
    return await result if inspect.isawaitable(result) else result


async def first_of(answers):
    async with aclosing(answers), asyncio.timeout(30):
        return [await anext(answers) for _ in range(EVENTS)]


def assert_same(answer, expected, document):
    answer = json.loads(orjson.dumps(answer, option=orjson.OPT_UTC_Z))
    # As text, so that the order of the fields counts too.
    assert json.dumps(answer["data"]) == json.dumps(expected["data"]), document
    ours, theirs = places(answer), places(expected)
    assert len(set(ours)) == len(ours), document
    assert set(ours) >= set(theirs), document
    # graphql-core drops the errors of the fields that it cancels, beneath a null that has an error already.
    propagated = {null for path, _ in theirs if (null := null_above(expected["data"], path)) != path}
    assert {null_above(answer["data"], path) for path, _ in set(ours) - set(theirs)} <= propagated, document


def places(answer):
    return [(tuple(error["path"]), json.dumps(error["locations"])) for error in answer.get("errors", ())]


def null_above(data, path):
    for depth, key in enumerate(path):
        if data is None:
            return path[:depth]
        data = data[key]
    assert data is None
    return path


@asynccontextmanager
async def comparing(schema, redis, results):
    service = Service(Settings(redis_url=redis.url))
    try:
        yield Comparison(schema, service, results)
    finally:
        await service.store.close()


async def small_campaign(service):
    """The tokens to ask with, and the values that its operations take."""
    created = await action_of("campaignCreate")(Caller(service, local=True), {"name": "La Marca"})

    async def do(name, /, **given):
        return await action_of(name)(Caller(service, created.token), given)

    ids = []
    for name in ("Brunilda", "Sancho"):
        draft = {"characterClass": "KNIGHT", "weapon": "axe", "attributes": scores(2, 6, 6, 2, 2, 2)}
        ids.append((await do("characterCreate", name=name, **draft)).character.id)
    event = (await do("meleeRoll", attackerId=ids[0], targetId=ids[1])).event
    player = await do("tokenCreate", role="PLAYER", label="Ana", characterIds=ids[:1])
    values = {name: [*ids, *ids, "nobody"] for name in ("characterId", "attackerId", "targetId")} | {
        "id": [*ids, event.id, "nobody"],
        "expression": ["2d6+1", "d4", "2d"],
        "item": ["shield", "gems"],
        "name": ["Die", "Role", "Sancho"],
    }
    return [created.token] * 4 + [player.token, None], values


@pytest.mark.parametrize(("operation", "count"), [("query", 150), ("mutation", 80)])
def test_any_document_of_the_api_is_answered_as_graphql_core_would(redis, results, operation, count):
    async def run():
        async with comparing(executable_api(), redis, results) as comparison:
            tokens, values = await small_campaign(comparison.service)
            roots = list(getattr(comparison.schema, f"{operation}_type").fields)
            if operation == "query":  # Most of the schema lies beneath these.
                roots += ["campaign"] * 20 + ["character"] * 10
            else:  # Those that make no event could delete the campaign, or call another server.
                fields = comparison.schema.mutation_type.fields
                roots = [name for name in roots if "event" in fields[name].type.fields] + ["diceRoll"] * 20
            await comparison.check_random(operation, count, values, roots, tokens)
            return comparison.seen

    seen = asyncio.run(run())
    assert all(seen[what] for what in ("empty objects", "errors", "refusals")), seen
    assert seen["errors"] < seen["answers"] / 2, seen


def test_any_subscription_to_events_is_answered_as_graphql_core_would(redis, results):
    async def run():
        async with comparing(executable_api(), redis, results) as comparison:
            tokens, _ = await small_campaign(comparison.service)
            for seed in range(20):
                random = Random(seed)
                given = {"events": {"after": "0"}}
                document = RandomDocument(comparison.schema, random, {}, "subscription", ["events"], given)
                await comparison.check(document.query, document.variables, tokens[0])

    asyncio.run(run())


@pytest.mark.parametrize(("operation", "count"), [("query", 150), ("mutation", 30), ("subscription", 30)])
def test_interfaces_and_values_that_do_not_fit_are_answered_as_graphql_core_would(
    redis, results, operation, count
):
    async def run():
        async with comparing(executable(zoo.ACTIONS), redis, results) as comparison:
            roots = list(getattr(comparison.schema, f"{operation}_type").fields)
            await comparison.check_random(operation, count, {"seed": list("abcdefghijklmnop")}, roots)
            return comparison.seen

    seen = asyncio.run(run())
    assert seen["answers"] / 10 < seen["errors"] < seen["answers"] * 0.8, seen
    assert seen["no data"] or operation == "mutation", seen


@pytest.mark.parametrize(
    ("query", "data"),
    [
        ("{ campaign { houseRules { sellPercent @skip(if: true) } } }", {"campaign": {"houseRules": {}}}),
        (
            'mutation { diceRoll(input: {expression: "d6"}) { summary @include(if: false) } }',
            {"diceRoll": {}},
        ),
        ("{ campaign @skip(if: true) { id } }", {}),
    ],
)
def test_an_object_of_which_nothing_is_asked_is_empty(gm, query, data):
    assert gm.post(query).json() == {"data": data}
