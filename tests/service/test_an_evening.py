"""Whole scenes, played through the running server."""

from contextlib import ExitStack
from itertools import islice

from tests.support.client import faces, scores


def test_an_evening_of_the_2d6_game_reaches_each_feed_as_each_may_read_it(gm):
    gm.do("campaignEdit", houseRules={"playersEnterDice": True})
    ana, beto, watcher = gm.invite(label="Ana"), gm.invite(label="Beto"), gm.invite("OBSERVER", "Cris")
    table = [gm, ana, beto, watcher]
    with ExitStack() as stack:
        start = gm.campaign("cursor")
        feeds = [stack.enter_context(member.subscribed("events", after=start)) for member in table]

        knight, conjurer = ana.knight(), beto.conjurer()
        bought = ana.do("equipmentBuy", characterId=knight["id"], items=[{"item": "Escudo"}])
        assert bought["summary"] == "Brunilda buys Shield for 4 gold and has 17 left."

        journey = gm.do("partyTravel", characterIds=[knight["id"], conjurer["id"]], distance=12)["journey"]
        assert (journey["days"], journey["slowest"]) == (3, "Maruxa")

        gm.do("spellDefine", name="Rayo", power=16, damage="1d6")
        gm.do("spellLearn", characterId=conjurer["id"], spell="rayo", source="un grimorio")
        first, second = gm.do("npcCreate", name="Trasgo", attributes=scores(3, 2, 2, 2, 1, 1), count=2)[
            "characters"
        ]
        gm.do("checkRoll", characterId=first["id"], attribute="PERCEPTION", secret=True)
        beto.do("diceRoll", expression="1d20", secret=True)

        gm.do("npcReveal", characterIds=[first["id"]], visibility="ON_STAGE")
        blow = ana.do("meleeRoll", attackerId=knight["id"], targetId=first["id"], dice=faces(1, 1, 5))
        assert (blow["target"]["dead"], blow["target"]["sheet"], blow["damage"]["total"]) == (True, None, 5)
        bite = gm.do("meleeRoll", attackerId=second["id"], targetId=conjurer["id"], dice=faces(6, 6, 2))
        assert bite["target"]["sheet"]["health"] == 3
        cast = beto.do(
            "castRoll", casterId=conjurer["id"], spell="Rayo", targetId=second["id"], dice=faces(2, 2, 4)
        )
        assert (cast["outcome"], cast["target"]["dead"]) == ("SUCCESS", True)

        too_much = gm.do("lootGrant", characterId=knight["id"], gold=300)
        gm.do("lootGrant", characterId=knight["id"], gold=30, items=[{"item": "map"}])
        gm.do("eventUndo", eventId=too_much["event"]["id"])
        ana.do("equipmentTransfer", characterId=knight["id"], targetId=conjurer["id"], gold=7)
        rest = gm.do("innStay", characterIds=[knight["id"], conjurer["id"]], healing="1d4", dice=faces(1, 4))
        assert [each["healed"] for each in rest["recoveries"]] == [0, 2]
        assert [(each["sheet"]["gold"], each["sheet"]["health"]) for each in rest["characters"]] == [
            (37, 17),
            (25, 5),
        ]

        histories = [member.history()[1:] for member in table]
        for history, feed in zip(histories, feeds, strict=True):
            heard = [edge["node"] for edge in islice(feed, len(history))]
            assert [_as_first_told(event) for event in heard] == [_as_first_told(event) for event in history]
    assert [len(history) for history in histories] == [18, 15, 16, 15]


def test_a_scene_of_the_d12_game(d12_gm):
    gm = d12_gm
    gm.do("campaignEdit", houseRules={"playersEnterDice": True})
    ana = gm.invite()
    mage, ally = ana.mage(), gm.mage(name="Roi")
    vida = [{"name": "Vida", "value": 9, "maximum": 9}]
    wolves = [wolf["id"] for wolf in gm.do("d12NpcCreate", name="Lobo", count=2, counters=vida)["characters"]]
    gm.do("npcReveal", characterIds=wolves, visibility="ON_STAGE")

    skill = ana.do(
        "d12SkillRoll",
        characterId=mage["id"],
        attribute="destreza",
        skill="PELEA",
        difficulty=2,
        dice=faces(8),
    )
    assert [term["value"] for term in skill["check"]["terms"]] == [12, -3, -3, 2]
    assert skill["check"]["success"]

    fireball = {
        "characterId": mage["id"],
        "damage": "1d6+3",
        "difficulty": -2,
        "targetIds": wolves,
        "counter": "vida",
    }
    cast = ana.do("d12MagicRoll", **fireball, dice=faces(13, 2))
    assert (cast["magic"]["target"], cast["magic"]["outcome"]) == (13, "FULL")
    assert [change["value"] for change in cast["counterChanges"]] == [None, None]
    assert [_life(gm, wolf) for wolf in wolves] == [4, 4]

    mishap = ana.do("d12MagicRoll", **fireball, dice=faces(1, 4))
    assert (mishap["magic"]["outcome"], mishap["counterChanges"]) == ("MISHAP", [])
    on_the_ally = {"eventId": mishap["event"]["id"], "targetIds": [ally["id"]], "counter": "Vida"}
    assert ana.denial("d12DamageRoll", **on_the_ally) == "FORBIDDEN"
    burn = gm.do("d12DamageRoll", **on_the_ally)
    assert _life(ana, ally["id"]) == 13
    assert gm.refusal("d12DamageRoll", **on_the_ally)["code"] == "ALREADY_APPLIED"

    gift = {"characterId": mage["id"], "gift": "manos calidas", "targetIds": [ally["id"]], "counter": "Vida"}
    assert ana.do("d12GiftRoll", **gift, dice=faces(6, 3))["counterChanges"][0]["value"] == 16

    gm.do("eventUndo", eventId=burn["event"]["id"])
    assert _life(ana, ally["id"]) == 20
    kinds = [event["kind"] for event in ana.history()]
    assert kinds[4:] == [
        "d12SkillRoll",
        "d12MagicRoll",
        "d12MagicRoll",
        "d12DamageRoll",
        "d12GiftRoll",
        "eventUndo",
    ]


def _as_first_told(event):
    """An event may be marked as undone after the feed has told of it."""
    return event | {"undone": False}


def _life(member, id):
    counters = member.call("d12Character", id=id)["sheet"]["counters"]
    return next(counter["value"] for counter in counters if counter["name"] == "Vida")
