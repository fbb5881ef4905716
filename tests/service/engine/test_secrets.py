"""What is hidden stays so. Tell-tale words and numbers go on hidden sheets, and are looked for in every answer."""

import json
import re
from copy import deepcopy
from itertools import islice

import pytest

from tests.support.client import Client, Denied, faces, scores
from tests.support.play import lines, numbers, undo

# A planted word, or a number from 7,000 to 99,999 that is no part of an id, a time or a fraction.
TELL_TALE = re.compile(r"(?i)arcano\w*|(?<![\w./-])-?(?:[7-9]\d{3}|\d{5})(?![\w./-])")


def events_after(member, cursor):
    return [event for event in member.history() if int(event["id"]) > int(cursor)]


class Listener(Client):
    """A member that keeps all that it is sent."""

    def __init__(self, member):
        super().__init__(member.url, member.token)
        self.heard = []

    def graphql(self, query, **variables):
        try:
            answer = super().graphql(query, **variables)
        except Denied as denied:
            self.heard.append(denied.message)
            raise
        self.heard.append(deepcopy(answer))  # The caller takes a refusal apart.
        return answer

    def read_everything(self, after):
        for self.language in ("es", "en"):
            history = events_after(Client(self.url, self.token, self.language), after)
            self.heard += history
            for field in ("characters", "d12Characters"):
                for archived in (False, True):
                    self.campaign(field, archived=archived, first=20)
        with self.subscribed("events", after=after) as feed:
            self.heard += islice(feed, len(history))

    def tell_tales(self):
        return set(TELL_TALE.findall(json.dumps(self.heard, ensure_ascii=False)))


def assert_only_the_gm_knows(gm, ana, after="0"):
    watcher, gm = Listener(gm.invite("OBSERVER")), Listener(gm)
    for member in (ana, watcher, gm):
        member.read_everything(after)
    assert (ana.tell_tales(), watcher.tell_tales()) == (set(), set())
    assert len(gm.tell_tales()) > 10
    public = [event["publicSummary"] for event in gm.history() if not event["secret"]]
    assert public == [event["summary"] for event in watcher.history()]


@pytest.fixture
def scene(gm):
    """A player's party, and a hidden NPC of the 2d6 game."""
    party = gm.knight(), gm.hunter(), gm.conjurer()
    knight, hunter, conjurer = (each["id"] for each in party)
    ana = Listener(gm.invite(characters=party))
    gm.do("itemDefine", name="Garra arcano1", damage="1d4[arcano2] # arcano3")
    gm.do("spellDefine", name="Rayo arcano4", damage="1d4[arcano5]", power=-7001)
    gm.do("spellDefine", name="Cura arcano6", healing="1d4[arcano7]")
    start = gm.campaign("cursor")  # These are open to all. The secret is who has them.
    gm.do("spellDefine", name="Chispa", damage="1d4", power=3)
    gm.do("spellLearn", characterId=conjurer, spell="Chispa")

    gm.goblin(name="Arcano8")
    npc = gm.goblin(
        description="arcano9",
        attributes=scores(3, 2, 8002, 2, 7003, 1),
        items=lines("Garra arcano1", "staff", "bow", "herbs", rations=9004),
        gold=80005,
        maxHealth=90006,
        defense=0,
    )["id"]
    gm.do("npcReveal", characterIds=[npc], visibility="ON_STAGE")
    for operation, given in [
        ("modifierSet", {"name": "Arcano10", "stat": "MELEE", "value": 9}),
        ("modifierSet", {"name": "Arcano11", "stat": "DEFENSE", "value": -7007}),
        ("modifierSet", {"name": "Arcano12", "stat": "STRENGTH", "value": 1}),
        ("spellLearn", {"spell": "Rayo arcano4", "source": "arcano13"}),
        ("spellLearn", {"spell": "Cura arcano6"}),
    ]:
        gm.do(operation, characterId=npc, **given)

    def assert_nothing_leaked():
        ana.call("character", id=npc)

        for event in reversed(events_after(gm, start)):
            gm.do("eventUndo", eventId=event["id"])
        assert_only_the_gm_knows(gm, ana, start)

    return ana, (knight, hunter, conjurer), npc, assert_nothing_leaked


def test_what_the_gm_does_to_a_hidden_sheet_tells_nothing_of_it(gm, scene):
    _, _, npc, assert_nothing_leaked = scene
    for operation, given in [
        ("attributesSet", {"charisma": 7008}),
        ("lootGrant", {"gold": 7009}),
        ("lootTake", {"gold": 7010}),
        ("healthAdjust", {"amount": -7011}),
        ("characterEdit", {"description": "arcano14"}),
        ("equipmentBuy", {"items": lines("arrows")}),
        ("equipmentSell", {"items": lines(rations=1)}),
        ("equipmentDrop", {"gold": 7012}),
        ("equipmentStow", {"item": "Garra arcano1"}),
        ("equipmentUse", {"item": "herbs", "healing": "7013"}),
        ("checkRoll", {"attribute": "STRENGTH"}),
        ("checkRoll", {"attribute": "CHARISMA", "secret": True}),
    ]:
        gm.do(operation, characterId=npc, **given)
    assert_nothing_leaked()


def test_what_a_hidden_npc_does_tells_nothing_of_its_sheet(gm, scene):
    _, (knight, _, _), npc, assert_nothing_leaked = scene
    claw = {"attackerId": npc, "targetId": knight, "weapon": "Garra arcano1", "dice": faces(6, 6, 3)}
    gm.do("meleeRoll", **claw)
    gm.do("woundsApply", eventId=gm.do("meleeRoll", **claw, hold=True)["event"]["id"])
    gm.do(
        "woundsApply", eventId=gm.do("meleeRoll", attackerId=knight, targetId=npc, hold=True)["event"]["id"]
    )
    for spell in ("Rayo arcano4", "Cura arcano6"):
        gm.do("castRoll", casterId=npc, spell=spell, targetId=knight, willing=True, dice=faces(6, 6, 1))
    gm.do("partyRest", characterIds=[knight, npc], healing="1")
    gm.do("innStay", characterIds=[knight, npc])
    gm.do("partyTravel", characterIds=[npc], distance=70014)
    assert_nothing_leaked()


def test_a_roll_at_a_hidden_npc_and_its_retry_tell_nothing_of_its_sheet(gm, scene):
    ana, (knight, hunter, conjurer), npc, assert_nothing_leaked = scene
    sides = [{"characterId": id, "attribute": "STRENGTH"} for id in (knight, npc)]
    for kind, given in [
        ("melee", {"attackerId": knight, "targetId": npc}),
        ("shot", {"attackerId": hunter, "targetId": npc, "distance": 2}),
        ("staff", {"attackerId": conjurer, "targetId": npc}),
        ("cast", {"casterId": conjurer, "targetId": npc, "spell": "Chispa"}),
        ("opposed", {"sides": sides}),
    ]:
        assert ana.do(f"{kind}Roll", **given, idempotencyKey=kind) == ana.do(
            f"{kind}Roll", **given, idempotencyKey=kind
        )
        assert ana.denial(f"{kind}Odds", **given) == "FORBIDDEN"
    assert_nothing_leaked()


def test_whatever_needs_a_hidden_sheet_is_forbidden(gm, scene):
    ana, _, npc, assert_nothing_leaked = scene
    assert ana.denial("checkOdds", characterId=npc, attribute="CHARISMA") == "FORBIDDEN"
    assert ana.denial("equipmentQuote", characterId=npc, items=lines("rope")) == "FORBIDDEN"
    assert ana.denial("attackChoices", characterId=npc) == "FORBIDDEN"
    assert ana.denial("characterExport", id=npc) == "FORBIDDEN"
    assert ana.denial("sheetsStart", characterIds=[npc]) == "FORBIDDEN"
    assert ana.denial("equipmentDrop", characterId=npc, gold=1) == "FORBIDDEN"
    assert_nothing_leaked()


def test_what_a_player_gives_a_hidden_npc_tells_nothing_of_its_sheet(gm, scene):
    ana, (knight, _, conjurer), npc, assert_nothing_leaked = scene
    assert (
        ana.do("equipmentUse", characterId=conjurer, item="herbs", healing="2", targetId=npc)["recovery"][
            "healed"
        ]
        is None
    )
    gift = {"characterId": knight, "targetId": npc, "items": lines("axe")}
    gm.do("modifierSet", characterId=npc, name="Arcano15", stat="LOAD", value=20000)
    assert ana.refusal("equipmentTransfer", **gift)["code"] == "OVERLOADED"
    gm.do("campaignEdit", houseRules={"allowOverload": True})
    assert ana.do("equipmentTransfer", **gift)["warnings"] == []
    assert_nothing_leaked()


def test_nothing_of_a_hidden_sheet_of_the_d12_game_reaches_a_player(d12_gm):
    gm = d12_gm
    ana = Listener(gm.invite())
    mage = ana.mage()["id"]
    gm.do("d12NpcCreate", name="Arcano1")
    npc = gm.do(
        "d12NpcCreate",
        name="Bruja",
        description="arcano2",
        attributes=[{"name": "Arcano3", "circles": 19}],
        skills=[{"name": "Arcano4", "circles": 19}],
        traits=[{"name": "Arcano5", "tags": ["Arcano6"]}],
        gifts=[
            {"name": "Arcano7", "roll": "1d6[arcano8]", "target": -7001, "damage": "1d4[arcano9]"},
            {"name": "Arcano10", "description": "arcano11", "healing": "1d4 # arcano12"},
        ],
        weapons=[{"name": "Arcano13", "damage": "1d4[arcano14]"}],
        items=[{"name": "Arcano15", "quantity": 7002}],
        counters=[{"name": "Vida", "value": 80003, "maximum": 90004}, {"name": "Arcano16", "value": 9005}],
    )["characters"][0]["id"]
    at_the_mage, at_the_npc = ({"targetIds": [id], "counter": "Vida"} for id in (mage, npc))
    for operation, given in [
        ("d12SkillRoll", {"attribute": "Arcano3", "skill": "Arcano4"}),
        ("d12MagicRoll", {"damage": "1d4", **at_the_mage}),
        ("d12GiftRoll", {"gift": "Arcano7", **at_the_mage}),
        ("d12GiftRoll", {"gift": "Arcano10", **at_the_npc}),
        ("d12DamageRoll", {"weapon": "Arcano13", **at_the_mage}),
        ("d12DamageRoll", {"gift": "Arcano7"}),
        ("d12CounterAdjust", {"counter": "Arcano16", "amount": -7006}),
        ("d12ItemAdjust", {"item": "Arcano15", "amount": -1}),
        ("d12ItemBuy", {"item": "Arcano17", "price": 1, "counter": "Arcano16"}),
        ("d12CharacterEdit", {"skills": [{"name": "Arcano18", "circles": 1}]}),
    ]:
        gm.do(operation, characterId=npc, **given)
    secret = gm.do("d12MagicRoll", characterId=npc, difficulty=7007, secret=True, dice=faces(20))["event"][
        "id"
    ]
    gm.do("d12DamageRoll", eventId=secret, damage="7008")
    gm.do("d12DamageRoll", eventId=secret, damage="1d4", **at_the_mage)

    ana.do("d12DamageRoll", characterId=mage, weapon="Daga", **at_the_npc)
    ana.do("d12MagicRoll", characterId=mage, damage="1d6", **at_the_npc)
    assert ana.refusal("d12DamageRoll", characterId=mage, weapon="Daga", **at_the_npc | {"counter": "Arca"})
    assert ana.denial("d12SkillOdds", characterId=npc, attribute="Arca") == "FORBIDDEN"
    assert ana.denial("d12MagicOdds", characterId=npc) == "FORBIDDEN"
    assert ana.denial("d12GiftRoll", characterId=npc, gift="Arca") == "FORBIDDEN"
    ana.call("d12Character", id=npc)

    for event in reversed(gm.history()[1:]):
        gm.do("eventUndo", eventId=event["id"])
    assert_only_the_gm_knows(gm, ana)
    assert secret not in json.dumps(ana.heard)


def test_a_player_who_strikes_a_hidden_npc_sees_the_hit_and_the_damage_rolled(gm):
    knight, goblin = gm.knight(), gm.goblin(maxHealth=500)
    ana = gm.invite(characters=[knight])
    gm.do("npcReveal", characterIds=[goblin["id"]], visibility="ON_STAGE")
    hit = ana.do("meleeRoll", attackerId=knight["id"], targetId=goblin["id"])
    assert numbers(hit["check"], "success difficulty margin difficultyTerms") == (True, None, None, [])
    assert numbers(hit["damage"], "absorbed wounds") == (None, None)
    assert gm.sheet(goblin)["health"] == 500 - hit["damage"]["total"]
    assert numbers(hit["target"], "name sheet markdown") == ("Trasgo", None, None)
    assert hit["event"]["changes"] == []


def test_a_hidden_npcs_version_does_not_tell_whether_it_was_wounded(gm):
    knight, targets = gm.knight(), [gm.goblin(maxHealth=50, absorption=armour) for armour in (0, 9)]
    blow = {"attackerId": knight["id"], "dice": faces(6, 6, 3)}
    gm.do("npcReveal", characterIds=[each["id"] for each in targets], visibility="ON_STAGE")
    wounded, unharmed = (gm.do("meleeRoll", **blow, targetId=each["id"])["target"] for each in targets)
    assert wounded["version"] == unharmed["version"]


def test_an_npc_comes_on_stage_with_its_first_open_roll_and_its_past_stays_hidden(gm):
    ana, goblin = gm.invite(), gm.goblin()
    check = {"characterId": goblin["id"], "attribute": "DEXTERITY"}
    gm.do("lootGrant", characterId=goblin["id"], gold=5)
    gm.do("checkRoll", **check, secret=True)
    assert (ana.campaign("characters")["totalCount"], ana.history(), ana.campaign("cursor")) == (0, [], "0")
    gm.do("checkRoll", **check)
    assert [numbers(each, "name sheet") for each in ana.campaign("characters")["nodes"]] == [("Trasgo", None)]
    gm.do("npcReveal", characterIds=[goblin["id"]])
    assert ana.sheet(goblin)["gold"] == 5
    rolled, revealed = ana.history()
    assert (rolled["result"]["check"]["terms"], revealed["kind"]) == ([], "npcReveal")


def test_dealings_among_hidden_npcs_keep_one_that_is_off_stage_there(gm):
    ana, seen, unseen = gm.invite(), gm.goblin(gold=5), gm.goblin(name="Jefe")
    gm.do("npcReveal", characterIds=[seen["id"]], visibility="ON_STAGE")
    gm.do("equipmentTransfer", characterId=seen["id"], targetId=unseen["id"], gold=5)
    assert "Jefe" not in json.dumps([ana.history(), ana.campaign("characters")])


@pytest.mark.parametrize(
    ("game", "operation", "given"),
    [
        ("gm", "diceRoll", {"expression": "1d6"}),
        ("gm", "checkRoll", {}),
        ("gm", "opposedRoll", {"sides": [{}, {}]}),
        ("d12_gm", "d12SkillRoll", {"circles": 3}),
        ("d12_gm", "d12MagicRoll", {}),
        ("d12_gm", "d12DamageRoll", {"damage": "1d6"}),
    ],
)
def test_a_secret_roll_and_its_undo_are_seen_by_the_gm_and_the_roller_alone(request, game, operation, given):
    gm = request.getfixturevalue(game)
    ana, beto = gm.invite(), gm.invite()
    roll = ana.do(operation, **given, secret=True)
    ids = [roll["event"]["id"], undo(gm, roll)["event"]["id"]]
    for member in (ana, gm):
        assert [numbers(event, "id publicSummary") for event in member.history()] == [
            (id, None) for id in ids
        ]
    assert (beto.history(), beto.campaign("cursor")) == ([], "0")
    assert [beto.call("event", id=id) for id in ids] == [None, None]


def test_anothers_secret_roll_is_answered_as_if_there_were_none(d12_gm):
    secret = d12_gm.do("d12MagicRoll", secret=True)["event"]["id"]
    assert d12_gm.invite().refusal("d12DamageRoll", eventId=secret, damage="1d6")["code"] == "NOT_FOUND"


def test_a_rest_beside_a_hidden_npc_tells_players_what_they_regained(gm):
    party = [gm.knight()["id"], gm.goblin()["id"]]
    for id in party:
        gm.do("healthAdjust", characterId=id, amount=-2)
    rest = gm.do("partyRest", characterIds=party, healing="5")
    assert rest["event"]["publicSummary"] == "A rest. Brunilda regains 2 health. Trasgo regains health."
