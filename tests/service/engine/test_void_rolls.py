"""Once the server has drawn a die in a campaign, the roll leaves an event, whatever the faces.

The actions run in this process, on a real Redis, so that the tests can choose what the server's dice show.
"""

import asyncio
import random
import re
from dataclasses import dataclass, field

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from tests.support.campaigns.tables import laid_table
from tests.support.client import faces, new_campaign, scores
from tests.support.play import refused_unchanged
from tirada_rules.dice import ServerDice
from tirada_rules.refusals import Refusal
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ACTIONS, Operation, action_of
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.inputs import DicedInput
from tirada_service.engine.service import Service
from tirada_service.settings import Settings
from tirada_service.store.campaigns.history import read_events

HALF_FAILS = "1d6/(1d2-1)"
HALF_OVERFLOWS = "1d2*2000000000"
ALWAYS_FAILS = "1d2/(3d10000/30000)"
"""But for once in a million million."""
DRAFT = {"name": "Íñigo", "characterClass": "HUNTER", "attributes": scores(7, 2, 4, 3, 2, 2)}


@dataclass(frozen=True)
class Case:
    """An input that rolls, at a `laid_table`. Its words in capitals are those of `stand_ins_at`."""

    input: dict
    system: str = "TWO_D6"
    before: dict = field(default_factory=dict)
    """The inputs of mutations that come first, by name. They may be refused, if they were made already."""


def _d12(**input):
    return Case({"characterId": "HERO"} | input, "D12")


_AT_FOE = {"targetIds": ["FOE"], "counter": "Vida"}
CASES = {
    "diceRoll": Case({"expression": "DICE"}),
    "characterCreate": Case(DRAFT),
    "checkRoll": Case({"characterId": "HERO", "attribute": "STRENGTH", "difficulty": 9}),
    "opposedRoll": Case(
        {"sides": [{"characterId": who, "attribute": "STRENGTH"} for who in ("HERO", "FOE")]}
    ),
    "meleeRoll": Case({"attackerId": "HERO", "targetId": "FOE"}),
    "shotRoll": Case({"bonus": 2, "damage": "DICE", "targetId": "FOE", "distance": 18, "hold": True}),
    "staffRoll": Case({"attackerId": "HERO", "targetId": "FOE"}),
    "castRoll": Case({"casterId": "HERO", "targetId": "FOE", "spell": "Rayo", "hold": True}),
    "equipmentUse": Case(
        {"characterId": "HERO", "item": "herbs", "healing": "DICE"},
        before={"lootGrant": {"characterId": "HERO", "items": [{"item": "herbs"}]}},
    ),
    "partyRest": Case({"characterIds": ["HERO", "FOE"], "healing": "DICE"}),
    "innStay": Case({"characterIds": ["HERO"], "healing": "DICE"}),
    "hazardRoll": Case(
        {"name": "Foso", "characterIds": ["FOE"], "damage": "DICE"},
        before={"healthAdjust": {"characterId": "FOE", "amount": 900}},
    ),
    "encounterStart": Case({"characterIds": ["HERO", "FOE"], "order": "ROLLED"}, before={"encounterEnd": {}}),
    "encounterEdit": Case(
        {"add": ["FOE"]},
        before={"encounterEnd": {}, "encounterStart": {"characterIds": ["HERO"], "order": "ROLLED"}},
    ),
    "characterCopy": Case(
        {"characterId": "FOE", "encounterId": "FIGHT", "reveal": "SHOWN"},
        before={"encounterEnd": {}, "encounterStart": {"characterIds": ["HERO"], "order": "ROLLED"}},
    ),
    "encounterNext": Case(
        {},
        before={
            "encounterStart": {"characterIds": ["HERO"]},
            "conditionSet": {"characterIds": ["HERO"], "condition": {"name": "Fe", "healing": "2d2"}},
        },
    ),
    "healthAdjust": Case({"characterId": "HERO", "healing": "DICE"}),
    "d12CounterAdjust": _d12(healing="DICE"),
    "d12SkillRoll": _d12(skill="Pelea", attribute="Destreza"),
    "d12MagicRoll": _d12(damage="DICE", **_AT_FOE),
    "d12DamageRoll": _d12(damage="DICE", **_AT_FOE),
    "d12GiftRoll": _d12(gift="Manos cálidas", **_AT_FOE),
}
ROLLING = [
    each.name
    for each in ACTIONS
    if each.operation is Operation.MUTATION and issubclass(each.input, DicedInput)
]


def stand_ins_at(table, dice):
    def fight():
        return table.gm.campaign("encounters", select="id")[0]["id"]

    return {"HERO": table.hero, "FOE": table.foe, "DICE": dice, "FIGHT": fight}


def filled(input, stand_ins):
    if isinstance(input, dict):
        return {name: filled(value, stand_ins) for name, value in input.items()}
    if isinstance(input, list):
        return [filled(each, stand_ins) for each in input]
    found = stand_ins.get(input, input)
    return found() if callable(found) else found


class Server:
    """Runs actions as a request would, with dice that follow a seed."""

    def __init__(self, runner, service, patch):
        self._run, self.service, self._faces, self.drawn = runner.run, service, random.Random(), 0
        self._patch = patch

    def _draw(self, sides, lowest):
        self.drawn += 1
        return self._faces.randrange(sides) + lowest

    def play(self, member, name, input, *, seed=0, dice_left=10_000):
        """The error, if there was one, and the events that it left."""
        self._patch.setattr(ServerDice, "_draw", self._draw)
        self._faces.seed(seed)
        self.drawn, self.caller = 0, Caller(self.service, member.token)
        self.caller.budget.dice = dice_left
        return self._run(self._play(name, input))

    async def _play(self, name, input):
        seat, error = await self.caller.seat(), None
        try:
            await action_of(name)(self.caller, input)
        except (Refusal, RequestError) as raised:
            error = raised
        entries = await read_events(self.service.store, seat.campaign.id, 9, after=seat.last_event_id)
        return error, [entry.event for entry in entries]

    def records(self, member):
        campaign_id = Caller(self.service, member.token).credential().campaign_id
        return self._run(self.service.store.redis.hgetall(f"tirada:c:{campaign_id}:records"))


@pytest.fixture
def serve(redis_server, monkeypatch):
    services = []
    with asyncio.Runner() as runner:

        def start(**limits):
            services.append(Service(Settings(redis_url=redis_server.url, **limits)))
            return Server(runner, services[-1], monkeypatch)

        yield start
        for service in services:
            runner.run(service.store.close())


@pytest.mark.parametrize("name", ROLLING)
def test_whether_a_roll_leaves_an_event_never_depends_on_its_faces(name, api, serve):
    assert name in CASES, f"{name} takes dice, so it needs a case here"
    case, kinds = CASES[name], set()
    table = laid_table(api, case.system)
    roomy = serve()
    servers = [roomy, serve(max_gold=21), serve(max_characters=2), serve(max_event_bytes=420)]

    @settings(max_examples=8, phases=[Phase.explicit, Phase.generate])
    @example(server=roomy, dice="2d2!", dice_left=10_000, seeds=[1, 2])
    @example(server=roomy, dice="2d2!", dice_left=1, seeds=range(6))
    @given(
        server=st.sampled_from(servers),
        dice=st.sampled_from(["1d4", HALF_FAILS, HALF_OVERFLOWS, "1d20ro<11", "2d2!"]),
        dice_left=st.sampled_from([10_000, 0, 1, 2, 3, 4]),
        seeds=st.lists(st.integers(), min_size=3, max_size=3, unique=True),
    )
    def holds(server, dice, dice_left, seeds):
        stand_ins, left = stand_ins_at(table, dice), set()
        for seed in seeds:
            for earlier, input in case.before.items():
                roomy.play(table.gm, earlier, filled(input, stand_ins))
            records = server.records(table.gm)
            error, events = server.play(
                table.gm, name, filled(case.input, stand_ins), seed=seed, dice_left=dice_left
            )
            if server.drawn:
                assert [event.kind for event in events] == ["rollVoid" if error else name]
                kinds.add(events[0].kind)
            if error:
                assert len(events) == bool(server.drawn)
                assert server.records(table.gm) == records
            left.add(len(events))
        assert len(left) == 1

    holds()
    assert name in kinds, "its case never rolls"
    assert "rollVoid" in kinds or name == "d12SkillRoll", "its case never fails on its faces"


def test_a_void_roll_keeps_its_error_and_shows_its_dice_and_its_key_replays_the_refusal(gm):
    player, roll = gm.invite(), {"expression": ALWAYS_FAILS, "idempotencyKey": "k", "reason": "Trepar"}
    refusal = player.refusal("diceRoll", **roll)
    assert refusal == gm.refusal("diceRoll", expression=ALWAYS_FAILS, dice=faces(1, 1, 1, 1))
    assert player.refusal("diceRoll", **roll) == refusal
    assert player.speaking("es").refusal("diceRoll", **roll)["message"] != refusal["message"]
    assert (
        player.refusal("diceRoll", expression="1d6", idempotencyKey="k")["code"] == "IDEMPOTENCY_KEY_REUSED"
    )

    (void,) = player.history(idempotencyKey="k")
    assert (void["kind"], void["actor"], void["reason"], void["changes"]) == ("rollVoid", "Ana", "Trepar", [])
    assert re.fullmatch(r"Void roll \(diceRoll\): d2 \[[12]\], d10000 \[\d+, \d+, \d+\]\.", void["summary"])
    assert [each["summary"] for each in gm.history(kind="rollVoid")] == [
        f"{void['summary']} {refusal['message']}"
    ]
    assert gm.refusal("eventUndo", eventId=void["id"])["code"] == "CANNOT_UNDO"


def test_an_alias_that_spends_the_dice_of_a_request_hides_no_roll(gm):
    roll = '{}: diceRoll(input: {{expression: "{}"}}) {{ userErrors {{ code }} }}'.format
    answer = gm.graphql(
        f"mutation {{ {roll('a', '9996d2/(3d10000/30000)')} {roll('b', '2d20')} {roll('c', '1d20')} }}"
    )
    assert [answer[alias]["userErrors"][0]["code"] for alias in "bc"] == ["LIMIT_EXCEEDED"] * 2
    first, second = gm.history()
    assert "… +9799." in first["summary"]
    assert [die["sides"] for die in first["result"]["thrown"]] == [2] * 9996 + [10000] * 3
    assert second["summary"].startswith("Void roll (diceRoll): d20 [")


@pytest.mark.parametrize("dice", [faces(1, 1, 1, 1), {"seed": "x"}])
def test_entered_and_seeded_dice_leave_nothing(gm, dice):
    refused_unchanged(gm, "diceRoll", expression=ALWAYS_FAILS, dice=dice)


def test_a_draft_with_a_bad_name_is_refused_before_its_gold_is_rolled(gm):
    refused_unchanged(gm, "characterCreate", **DRAFT | {"name": " "})


def test_a_void_roll_tells_players_nothing_of_a_hidden_sheet_a_secret_or_who_is_off_stage(gm):
    observer, foe = gm.invite("OBSERVER"), gm.goblin(hidden=True)
    rest = {"characterIds": [foe["id"]], "healing": ALWAYS_FAILS}
    gm.refusal("diceRoll", expression=ALWAYS_FAILS, secret=True)
    gm.refusal("partyRest", **rest)
    assert (observer.history(), observer.campaign("characters")["nodes"]) == ([], [])

    gm.do("checkRoll", characterId=foe["id"], attribute="STRENGTH")
    gm.refusal("partyRest", **rest)
    assert len(gm.history(kind="rollVoid")) == 3
    (void,) = observer.history(kind="rollVoid")
    assert (void["summary"], void["characterIds"]) == ("Void roll (partyRest, Trasgo).", [foe["id"]])
    assert b"zero" not in observer.http("GET", "/v1/export").raise_for_status().content


def test_the_void_damage_of_a_secret_spell_is_secret(api):
    table = laid_table(api, "D12")
    spell = table.player.do("d12MagicRoll", characterId=table.hero, secret=True)["event"]
    table.player.refusal("d12DamageRoll", eventId=spell["id"], damage=ALWAYS_FAILS)
    assert [len(each.history(kind="rollVoid")) for each in (table.gm, table.player, table.observer)] == [
        1,
        1,
        0,
    ]


def test_dice_that_a_replay_drew_cannot_be_counted_from_what_the_request_has_left(api, serve):
    gm, server, roll = new_campaign(api), serve(), {"expression": "3d2!", "idempotencyKey": "k"}
    server.play(gm, "diceRoll", roll)
    for input in (roll, roll | {"expression": "4d2!"}):
        assert server.play(gm, "diceRoll", input, dice_left=50)[1] == []
        assert server.caller.budget.dice == 50


@pytest.mark.parametrize("limit", [{"max_characters": 1}, {"max_gold": 5}, {"max_event_bytes": 100}])
def test_a_limit_that_is_met_after_the_dice_leaves_a_void_roll(gm, serve, limit):
    gm.knight()
    error, events = serve(**limit).play(gm, "characterCreate", DRAFT)
    assert (error.code, [event.kind for event in events]) == ("LIMIT_EXCEEDED", ["rollVoid"])
    assert gm.campaign("characters")["totalCount"] == 1


def test_a_failure_of_the_server_after_the_dice_is_void_too(api, serve, monkeypatch):
    gm, server, roll = new_campaign(api), serve(), {"expression": "1d6", "idempotencyKey": "k"}
    monkeypatch.setattr("tirada_service.engine.transaction.to_commit", lambda *_: {}["private"])
    with pytest.raises(KeyError):
        server.play(gm, "diceRoll", roll)
    error, events = server.play(gm, "diceRoll", roll)
    assert (error.code, events) == ("INTERNAL", [])
    (void,) = gm.history(kind="rollVoid")
    assert "private" not in void["summary"]


def test_the_void_roll_of_copies_that_were_to_stay_off_stage_is_secret(api, serve):
    table = laid_table(api, "TWO_D6")
    fight = table.gm.do("encounterStart", characterIds=[table.hero], order="ROLLED")["encounter"]["id"]
    copy = {"characterId": table.foe, "encounterId": fight}
    error, (void,) = serve(max_characters=2).play(table.gm, "characterCopy", copy)
    assert (error.code, void.kind, void.secret_for) == ("LIMIT_EXCEEDED", "rollVoid", void.member_id)
