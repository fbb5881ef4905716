"""Making each route's example work: what must exist first, and what stands for its words in capitals."""

import re

from tests.support.client import faces
from tests.support.waiting import wait_until

ROSTER = "name,class,dexterity,strength,endurance,perception,charisma,intelligence\nIria,hunter,7,2,4,3,2,2\n"
WORD = r"\b[A-Z]+_ID\b"
UNUSED_WEBHOOK = {"url": "http://localhost/unused", "kinds": ["rollVoid"]}
"""That name leads to an address that is not allowed, so nothing is ever connected to."""


def _job(table):
    return table.player.do("bulkRollStart", expression="1d6", seed="same")["job"]["id"]


def _someone_else(table):
    is_d12 = table.gm.call("campaign", select="system")["system"] == "D12"
    return (table.gm.mage if is_d12 else table.gm.knight)()["id"]


_STAND_INS = {
    "CHARACTER_ID": lambda table: table.hero,
    "NODE_ID": lambda table: table.hero,
    "NPC_ID": lambda table: table.foe,
    "TARGET_ID": _someone_else,
    "EVENT_ID": lambda table: table.event,
    "MEMBER_ID": lambda table: table.player.member_id,
    "TOKEN_ID": lambda table: table.player.token_id,
    "JOB_ID": _job,
    "ACCOUNT_ID": lambda table: table.account.account_id,
    "INVITATION_ID": lambda table: table.gm.do("invitationCreate")["invitationId"],
    "WEBHOOK_ID": lambda table: table.gm.do("webhookCreate", **UNUSED_WEBHOOK)["webhook"]["id"],
    "ENCOUNTER_ID": lambda table: _encounter(table)["encounter"]["id"],
}


def _gm_does(table, operation, **given):
    return table.gm.do(operation, select="event { id }", **given)["event"]["id"]


def _provisions(table):
    _gm_does(table, "lootGrant", characterId=table.hero, items=[{"item": "knife"}, {"item": "rations"}])


def _knife_in_hand(table):
    _provisions(table)
    _gm_does(table, "equipmentEquip", characterId=table.hero, item="knife")


def _held_blow(table):
    blow = {"targetId": table.foe, "modifier": 99, "damage": "3", "hold": True, "dice": faces(3, 3)}
    return {"EVENT_ID": _gm_does(table, "meleeRoll", **blow)}


def _body(table):
    body = table.gm.goblin()["id"]
    _gm_does(table, "healthAdjust", characterId=body, amount=-99)
    return {"NPC_ID": body}


def _encounter(table):
    return table.gm.do("encounterStart", characterIds=[table.hero, table.foe], select="encounter { id }")


def _rolled_by_the_server(table):
    return {"EVENT_ID": _gm_does(table, "diceRoll", expression="1d1")}


def _character_at_home(table):
    home = table.account.changed(campaign_id=None)
    _gm_does(table, "campaignEdit", houseRules={"playersKeepSheets": True})
    return {"HOME_ID": home.campaign("id"), "HOME_CHARACTER_ID": home.knight()["id"]}


def _file(table):
    job = _job(table)
    url = wait_until(lambda: table.gm.call("job", id=job)["files"])[0]["url"]
    return dict(zip(("CAMPAIGN_ID", "JOB_ID", "SECRET", "NAME"), url.split("/")[-4:], strict=True))


# By operation. One that returns a dict gives stand-ins of its own.
_PREPARATIONS = {
    **dict.fromkeys(
        ("saleQuote", "equipmentSell", "equipmentDrop", "equipmentEquip", "equipmentUse"), _provisions
    ),
    "equipmentStow": _knife_in_hand,
    "characterRestore": lambda table: _gm_does(table, "characterArchive", characterId=table.hero),
    "modifierLift": lambda table: _gm_does(
        table, "modifierSet", characterId=table.hero, name="Fe", stat="POWER", value=1
    ),
    "partyTravel": lambda table: _gm_does(
        table, "attributesSet", characterId=table.hero, strength=6, endurance=6
    ),
    "itemEdit": lambda table: _gm_does(table, "itemDefine", name="Honda"),
    **dict.fromkeys(("encounterNext", "encounterEdit", "encounterEnd"), _encounter),
    "conditionLift": lambda table: _gm_does(
        table, "conditionSet", characterIds=[table.hero], condition={"name": "Veneno"}
    ),
    "woundsApply": _held_blow,
    "woundsDiscard": _held_blow,
    **dict.fromkeys(("lootCollect", "npcArchive"), _body),
    "jobFile": _file,
    "characterBring": _character_at_home,
    "invitationAccept": lambda table: {"CODE": table.gm.code()},
    **dict.fromkeys(("eventProof", "eventPermalink"), _rolled_by_the_server),
}


def filled_in(example, table, name):
    """The text of an operation's example, made to work at a laid table."""
    own = _PREPARATIONS[name](table) if name in _PREPARATIONS else None
    words = own if isinstance(own, dict) else {}
    for word in sorted(set(re.findall(WORD, example)) - set(words)):
        words[word] = _STAND_INS[word](table)
    return re.sub(r"\b[A-Z_]+\b", lambda found: words.get(found[0], found[0]), example)
