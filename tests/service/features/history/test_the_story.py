"""The history tells why dice were thrown, whose they were, and what the table wrote down."""

import hashlib

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import SCHEMA, faces
from tests.support.exports import file_of, lines_of, of_type
from tests.support.play import lines, numbers, refused_unchanged, undo
from tests.support.secrecy import assert_known_to, moved
from tirada_rules.limits import DEFAULT_LIMITS
from tirada_service.engine.declaration import action_of


def test_every_input_that_takes_dice_takes_a_reason():
    inputs = [kind for name, kind in SCHEMA.type_map.items() if name.endswith("Input")]
    rolling = [kind for kind in inputs if {"dice", "actorLabel"} <= set(kind.fields)]
    assert len(rolling) > 10
    assert [
        kind.name for kind in rolling if "reason" not in kind.fields and kind.name != "CommandRunInput"
    ] == []


def test_a_reason_is_cleaned_told_and_exported_and_no_undo_repeats_it(api, gm, stranger):
    rolled = gm.do("checkRoll", reason="  forzar\n la puerta ", dice=faces(3, 4))
    assert rolled["summary"] == '[3, 4] = 7 against 10, failure. — "forzar la puerta" (entered dice)'
    assert rolled["event"]["reason"] == "forzar la puerta"
    assert undo(gm, rolled)["summary"] == "Undone: Roll: d6 [3, 4], total 7, failure."
    assert gm.do("checkRoll", reason=" ")["event"]["reason"] is None
    assert stranger.do("diceRoll", expression="3", reason="suerte")["summary"] == '3 = 3 — "suerte"'
    assert refused_unchanged(gm, "checkRoll", reason="x" * 201)["field"] == ["reason"]
    assert moved(api, gm).history()[0]["reason"] == "forzar la puerta"


def test_a_file_cannot_bring_a_reason_that_a_roll_would_refuse(gm, stranger):
    gm.do("checkRoll", reason="saltar")
    file = lines_of(exported(gm))
    of_type(file, "event")[0]["event"]["reason"] = "x" * 201
    refused = stranger.http("POST", "/v1/campaigns/import", content=file_of(file))
    assert (refused.status_code, "reason" in refused.text) == (422, True)


@pytest.mark.parametrize(
    ("expression", "dice", "ending"),
    [
        ("1d6", faces(4), "] = 4 (entered dice)"),
        ("1d1", {"seed": "s"}, "] = 1 (seeded dice)"),
        ("1d1", None, "] = 1"),
        ("5", faces(4), "5 = 5"),
    ],
)
def test_a_summary_says_when_the_dice_that_were_thrown_are_not_the_servers(gm, expression, dice, ending):
    assert gm.do("diceRoll", expression=expression, dice=dice)["summary"].endswith(ending)


def test_players_are_told_the_reason_and_the_dice_of_a_hidden_npcs_roll_but_not_its_notation(api, gm):
    ana, watcher, goblin = gm.invite(), gm.invite("OBSERVER"), gm.goblin()
    roll = {"expression": "1d6[arcano]+7001 # oculto", "difficulty": 12, "reason": "huir", "dice": faces(4)}
    rolled = gm.do("diceRoll", characterId=goblin["id"], **roll)
    assert ana.history()[-1]["summary"] == rolled["event"]["publicSummary"]
    assert rolled["event"]["publicSummary"] == (
        'Trasgo rolls ?: [4] = 7005 against 12, success. — "huir" (entered dice)'
    )
    assert_known_to([gm], [ana, watcher], "arcano", "+7001", "oculto")
    moved(api, gm)


def test_a_secret_roll_keeps_its_reason_and_leaves_its_npc_off_stage(gm):
    ana, beto, watcher, spy = gm.invite(), gm.invite(), gm.invite("OBSERVER"), gm.goblin(name="Espía")
    gm.do("diceRoll", expression="1d6", characterId=spy["id"], reason="acechar", secret=True)
    ana.do("checkRoll", reason="robar", secret=True)
    assert_known_to([gm], [ana, beto, watcher], "Espía", spy["id"], "acechar")
    assert_known_to([gm, ana], [beto, watcher], "robar")
    refusal = ana.refusal("diceRoll", expression="1d6", characterId=spy["id"])
    assert (refusal["code"], "Espía" in refusal["message"]) == ("NOT_FOUND", False)


@pytest.mark.parametrize(("difficulty", "success"), [(10, True), (11, False), (0, True), (None, None)])
def test_plain_dice_reach_a_difficulty_or_fall_short(stranger, difficulty, success):
    rolled = stranger.do("diceRoll", expression="2d6+3", difficulty=difficulty, dice=faces(3, 4))
    assert rolled["success"] is success


def test_plain_dice_go_into_the_history_of_their_character_in_either_game(gm, d12_gm):
    for member, who in ((gm, gm.knight()), (d12_gm, d12_gm.mage())):
        roll = {"expression": "2d6+3 # puerta", "difficulty": 12, "dice": faces(3, 4)}
        member.speaking("es").do("diceRoll", characterId=who["id"], **roll)
        (event,) = member.speaking("es").history(characterId=who["id"], kind="diceRoll")
        assert numbers(event["result"], "difficulty success") == (12, False)
        assert event["summary"] == (
            f"{who['name']} tira 2d6+3: [3, 4] = 10 contra 12, fallo. # puerta (dados introducidos)"
        )


def test_a_note_is_one_line_that_cannot_pass_for_a_roll(api, gm):
    ana = gm.invite()
    note = ana.do("noteAdd", text=" Llueve.\r\n\r\n1d20: [20] = 20 {x} ")
    assert note["summary"] == "Note: Llueve. 1d20: [20] = 20 {x}"
    assert note["event"]["result"]["note"] == "Llueve.\n\n1d20: [20] = 20 {x}"
    assert len(ana.do("noteAdd", text="ñ" * 20_000)["summary"]) < 1_100
    for text in (" \u200b\n", "\x1b[2J", "ñ" * 20_001):
        assert refused_unchanged(ana, "noteAdd", text=text)["field"] == ["text"]
    undo(gm, note)
    assert moved(api, gm).call("event", id=note["event"]["id"])["undone"]


def test_a_secret_note_and_its_undoing_reach_only_its_author_and_the_gms(d12_gm):
    ana, beto, watcher = d12_gm.invite(), d12_gm.invite(), d12_gm.invite("OBSERVER")
    undo(d12_gm, ana.do("noteAdd", text="Soy la traidora", secret=True))
    assert_known_to([d12_gm, ana], [beto, watcher], "traidora", "noteAdd", "eventUndo")


def test_each_side_of_an_opposed_roll_can_have_a_name(gm):
    knight = {"characterId": gm.knight()["id"], "attribute": "STRENGTH"}
    rolled = gm.do("opposedRoll", sides=[knight, {"name": "La puerta"}, {}], dice=faces(1, 1, 6, 6, 2, 3))
    assert rolled["summary"] == (
        "Brunilda [1, 1] + Strength 6 = 8; La puerta [6, 6] = 12; Side 3 [2, 3] = 5. La puerta wins."
        " (entered dice)"
    )
    assert gm.refusal("opposedRoll", sides=[{}, knight | {"name": "Otra"}])["field"] == ["sides", "1", "name"]


def test_a_journey_names_whoever_ran_short_of_rations(gm):
    fed, hungry = gm.hunter()["id"], gm.conjurer()["id"]
    gm.do("lootTake", characterId=hungry, items=lines(rations=1))
    pace = gm.do("partyTravel", characterIds=[fed, hungry], distance=0)["journey"]["pace"]
    journey = gm.do("partyTravel", characterIds=[fed, hungry], distance=5 * pace)
    assert journey["summary"].endswith("km a day). Rations run short for Maruxa.")


def test_an_attack_says_what_it_had_to_stow_unless_the_attackers_sheet_is_hidden(gm):
    armed = gm.goblin(items=lines("sword", "shield", "greatsword"))["id"]
    blow = gm.do("meleeRoll", attackerId=armed, weapon="greatsword", dice=faces(1, 1))
    assert blow["summary"].startswith("Trasgo strikes with Greatsword, after stowing Sword and Shield: ")
    assert blow["event"]["publicSummary"].startswith("Trasgo strikes: ")
    assert "stowing" not in gm.do("meleeRoll", attackerId=armed)["summary"]


def held_blow(gm, target):
    blow = gm.do("meleeRoll", targetId=target["id"], bonus=20, damage="9", hold=True)
    return blow["event"]["id"]


def test_held_wounds_are_discarded_once_and_wait_again_when_that_is_undone(api, gm):
    knight = gm.knight()
    held = held_blow(gm, knight)
    discarded = gm.do("woundsDiscard", eventId=held)
    assert discarded["summary"] == "The GM discards the held wounds of Brunilda."

    copy = moved(api, gm)
    assert numbers(copy.call("event", id=held), "applied discarded undone") == (False, True, False)
    for operation in ("woundsApply", "woundsDiscard"):
        refusal = refused_unchanged(copy, operation, eventId=held)
        assert (refusal["code"], "discarded" in refusal["message"]) == ("ALREADY_APPLIED", True)
    assert copy.sheet(knight)["health"] == 17

    undo(copy, discarded)
    assert copy.do("woundsApply", eventId=held)["character"]["sheet"]["health"] == 11
    assert copy.refusal("woundsDiscard", eventId=held)["code"] == "ALREADY_APPLIED"


def test_discarding_tells_nothing_of_a_hidden_sheet_and_brings_nobody_back_on_stage(api, gm):
    ana, watcher, ogre = gm.invite(), gm.invite("OBSERVER"), gm.goblin(name="Ogro", absorption=2)
    first, second = held_blow(gm, ogre), held_blow(gm, ogre)
    assert not gm.do("woundsDiscard", eventId=first)["event"]["secret"]
    gm.do("npcReveal", characterIds=[ogre["id"]], visibility="OFFSTAGE")
    gm.do("characterArchive", characterId=ogre["id"])
    assert gm.do("woundsDiscard", eventId=second)["event"]["secret"]
    assert_known_to([gm], [ana, watcher], "absorption 2", '"wounds":7')
    assert ana.campaign("characters", archived=True)["totalCount"] == 0
    imported(api, exported(ana))


@pytest.mark.parametrize("was", ["ON_STAGE", "SHOWN"])
def test_players_hear_at_once_that_an_npc_leaves_the_stage_and_nothing_of_one_never_on_it(api, gm, was):
    ana, watcher = gm.invite(), gm.invite("OBSERVER")
    goblin, spy = gm.goblin()["id"], gm.goblin(name="Espía")["id"]
    gm.do("npcReveal", characterIds=[goblin], visibility=was)

    def listed():
        return [each["name"] for each in ana.campaign("characters")["nodes"]]

    with ana.subscribed("events", after=ana.campaign("cursor")) as feed:
        left = gm.do("npcReveal", characterIds=[spy, goblin], visibility="OFFSTAGE")
        assert numbers(next(feed)["node"], "summary characterIds changes") == (
            "Off stage: Trasgo.",
            [goblin],
            [],
        )
        assert listed() == []
        gm.do("healthAdjust", characterId=goblin, amount=-1)
        assert gm.do("npcReveal", characterIds=[goblin], visibility="OFFSTAGE")["event"]["secret"]
        undo(gm, left)
        assert (next(feed)["node"]["kind"], listed()) == ("eventUndo", ["Trasgo"])
    assert_known_to([gm], [ana, watcher], "Espía", spy, "healthAdjust")
    moved(api, gm)


# What the first release hashed for each of these inputs, which have gained fields since.
RELEASED_FINGERPRINTS = [
    (
        "diceRoll",
        {"expression": "1d6", "secret": True, "dice": {"faces": [1]}, "actorLabel": "Ana"},
        "35c2069def2c",
    ),
    (
        "checkRoll",
        {
            "characterId": "a",
            "attribute": "STRENGTH",
            "modifier": 1,
            "difficulty": 5,
            "secret": True,
            "dice": {"faces": [1]},
            "actorLabel": "Ana",
        },
        "50f6802469d9",
    ),
    (
        "opposedRoll",
        {"sides": [{"modifier": 1}, {"characterId": "a"}], "dice": {"faces": [1]}, "actorLabel": "Ana"},
        "84292ef61c00",
    ),
    (
        "partyRest",
        {"characterIds": ["a"], "healing": " 1d4 ", "dice": {"faces": [1]}, "actorLabel": "Ana"},
        "cc00f2f9fc12",
    ),
    (
        "npcCreate",
        {
            "name": "Lobo",
            "count": 2,
            "hidden": False,
            "attributes": {
                "dexterity": 1,
                "strength": 1,
                "endurance": 1,
                "perception": 1,
                "charisma": 1,
                "intelligence": 1,
            },
            "power": 3,
        },
        "1763bfe52692",
    ),
    (
        "d12NpcCreate",
        {"name": "Lobo", "count": 2, "weapons": [{"name": "Garra", "damage": "1"}]},
        "508c1d3ea9a1",
    ),
    ("itemDefine", {"name": "Honda", "load": 1, "heals": True}, "189dac543d49"),
    ("itemEdit", {"item": "Honda", "name": None, "retired": True}, "4f9d3d1f43a6"),
    ("campaignEdit", {"houseRules": {"sellPercent": 9, "magicRule": None}}, "6ae5945b1e2d"),
]


@pytest.mark.parametrize(("operation", "given", "fingerprint"), RELEASED_FINGERPRINTS)
def test_an_idempotency_key_of_the_first_release_still_matches_its_input(operation, given, fingerprint):
    input = action_of(operation).input.model_validate(given, context=DEFAULT_LIMITS)
    assert hashlib.sha256(input.fingerprinted().encode()).hexdigest()[:12] == fingerprint
