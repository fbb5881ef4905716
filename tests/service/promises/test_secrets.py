"""A member learns only what it may.

Two campaigns that differ only in their secrets take the same calls with the same dice. All that a player or an
observer can get from them must be the same.
"""

import asyncio
import re
from dataclasses import dataclass, make_dataclass
from itertools import zip_longest

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.campaigns.twins import FIRST_WORD, Secret, Twin
from tests.support.client import MAGE, new_campaign, scores
from tests.support.manual import text_of
from tests.support.play import lines
from tirada_rules.limits import Limits
from tirada_rules.text import Language
from tirada_service.app import ACTIONS
from tirada_service.engine.declaration import Operation
from tirada_service.model.audience import Viewpoint, declared_open
from tirada_service.model.records import CampaignRecord, WebhookFormat, WebhookRecord
from tirada_service.model.results import EventResult
from tirada_service.settings import Settings
from tirada_service.store.campaigns.history import read_events
from tirada_service.store.campaigns.store import Store
from tirada_service.transports.rest.declaration import FileEndpoint
from tirada_service.transports.rest.routes import ENDPOINTS
from tirada_worker.webhooks.messages import body_for

# What a player can still work out, as the manual lists it, and how the twins are kept alike in it.
TOLD = {
    "A bound on its defense or its power": "rolls at it succeed by a wide margin",
    "A bound on its health": "it dies only of far more than it has",
    "Its bonus, and the size of its dice": "modifiers make up for its attributes, and its weapons have the same dice",
    "A bound on the load that it has room for": "overloading is allowed",
    "How its initiative compares": "it is quicker than the hero in both",
    "That someone off stage is in a fight": "both have one",
    "When it was made, and when and by what mutation it was changed": "ids and times are left out",
    "That secrets take up room": "neither is near a limit",
    "How often a revealed item or spell was edited": "both edit it as often",
}


@dataclass(frozen=True)
class Step:
    who: str
    operation: str
    input: dict
    name: str | None
    """Stands in later inputs for the id of what it makes."""
    refused: bool


def gm(operation, as_=None, refused=False, **input):
    return Step("gm", operation, input, as_, refused)


def player(operation, as_=None, refused=False, **input):
    return Step("player", operation, input, as_, refused)


def file_of(name):
    return lambda twin: twin.gm.call("characterExport", id=twin.ids[name])


def the_fight(twin):
    return twin.gm.campaign("encounters", select="id")[0]["id"]


def foreign_file(twin):
    """An off-stage NPC from another campaign, with an item and a spell that were open there."""
    there = new_campaign(twin.gm)
    there.do("itemDefine", name=f"Cetro {twin.word}")
    there.do("spellDefine", name=f"Plaga {twin.word}")
    npc = there.goblin(name=twin.word, items=lines(f"Cetro {twin.word}"))
    there.do("spellLearn", characterId=npc["id"], spell=f"Plaga {twin.word}")
    return there.call("characterExport", id=npc["id"])


def file_of_a_stranger(twin):
    """An NPC that is on stage, and brings an item in only one twin."""
    there = new_campaign(twin.gm)
    there.do("itemDefine", name="Orbe")
    npc = there.goblin(name="Forastero", items=lines("Orbe") if twin.first else [])["id"]
    there.do("npcReveal", characterIds=[npc], visibility="ON_STAGE")
    return there.call("characterExport", id=npc)


def from_home(twin):
    """It has an item and a spell whose names are those of hidden ones in the first twin."""
    twin.home.do("itemDefine", name=f"Escama {FIRST_WORD}")
    twin.home.do("spellDefine", name=f"Mal {FIRST_WORD}")
    npc = twin.home.goblin(name="Traído", items=lines(f"Escama {FIRST_WORD}"))["id"]
    twin.home.do("spellLearn", characterId=npc, spell=f"Mal {FIRST_WORD}")
    return npc


N = Secret(1, 2)
FOE, HERO, GHOST = {"characterId": "FOE"}, {"characterId": "HERO"}, {"characterId": "GHOST"}
ALL = {"characterIds": ["HERO", "FOE", "GHOST"]}
SECRETS = {"description": "WORD", "metadata": [{"key": "WORD", "value": "WORD"}]}
SERVER_DICE = {"dice": None}
NEVER_ENDS_WELL = "1d2/(3d10000/30000)"


def in_either_game(edit, condition):
    """FOE is on stage with its sheet hidden. GHOST stays off stage, and LATE comes on at the end."""
    return [
        gm("npcReveal", characterIds=["FOE"], visibility="ON_STAGE"),
        gm(edit, **FOE, description="Ahora WORD", gmNotes="WORD"),
        gm(edit, **HERO, gmNotes=Secret("WORD", "")),
        gm(edit, **HERO, gmNotes="Más WORD", description="Sin secretos"),
        gm("campaignEdit", gmNotes=Secret("WORD", "")),
        gm("campaignEdit", gmNotes=Secret("", "WORD"), name="La Marca Vieja"),
        gm("diceRoll", "SECRET_EVENT", expression=Secret("1d4 # WORD", "2d6"), secret=True),
        gm("diceRoll", **FOE, expression="1d1 [WORD] # WORD", **SERVER_DICE),
        gm("diceRoll", **GHOST, expression=NEVER_ENDS_WELL, refused=True, **SERVER_DICE),
        gm(
            "diceRoll",
            **FOE,
            expression=Secret(NEVER_ENDS_WELL, f"2+{NEVER_ENDS_WELL}"),
            refused=True,
            **SERVER_DICE,
        ),
        player("diceRoll", expression="2d1", **SERVER_DICE),
        gm("noteAdd", text="WORD", secret=True),
        gm("characterCopy", **FOE, count=N, name="WORD"),
        gm("characterImport", "IMPORTED", file=file_of("GHOST")),
        gm("characterArchive", characterId="IMPORTED"),
        gm("characterRestore", characterId="IMPORTED"),
        gm("characterAssign", **FOE, memberIds=[]),
        gm(
            "conditionSet",
            characterIds=["FOE", "GHOST"],
            condition={"name": "WORD", "damage": Secret("1", "2"), **condition},
        ),
        gm("conditionSet", **ALL, condition={"name": "Niebla", "rounds": 3}),
        gm("encounterStart", **ALL, order="ROLLED"),
        gm("encounterEdit", add=["LATE"], order=["HERO", "GHOST", "FOE", "LATE"]),
        gm("encounterEdit", party=Secret(["GHOST"], None), foes=Secret(None, ["GHOST"])),
        gm("encounterEdit", party=["FOE"], foes=Secret(["GHOST"], None)),
        *[gm("encounterNext")] * 4,
        gm("encounterEnd"),
        gm("encounterStart", characterIds=["GHOST", "GHOST"], reveal="SHOWN", refused=True),
        gm("encounterStart", "UNVEILING", characterIds=["HERO", "FOE"], reveal="ON_STAGE"),
        gm("eventUndo", eventId="UNVEILING"),
        gm("encounterStart", characterIds=["HERO", "GHOST", "FOE"]),
        gm("characterCopy", "COPYING", **GHOST, count=N, encounterId=the_fight),
        gm("eventUndo", eventId="COPYING"),
        gm("characterCopy", **GHOST, name="Sombra", encounterId=the_fight, reveal="ON_STAGE"),
        player("encounterNext", **HERO, **SERVER_DICE),
        player("encounterNext", **GHOST, refused=True, **SERVER_DICE),
        gm("commandRun", text="/turno"),
        player("commandRun", text="/turno"),
        gm("commandRun", text="/ficha Trasgo"),
        player("commandRun", text="/ficha Trasgo", refused=True),
        player("commandRun", text="/ficha Alfa", refused=True),
        gm("encounterNext", "TURN"),
        gm("eventUndo", eventId="TURN"),
        gm("conditionLift", **ALL, name="WORD"),
        gm(edit, "PREPARATION", characterId="LATE", name="Vigía"),
        gm(edit, characterId="LATE", description=Secret("WORD", None)),
        gm("npcReveal", characterIds=["LATE"], visibility="ON_STAGE"),
        gm("eventUndo", eventId="PREPARATION"),
        gm("npcArchive", characterIds=["IMPORTED", "LATE"]),
        gm("noteAdd", "SECRET_NOTE", text="WORD", secret=True),
        gm("eventUndo", eventId="SECRET_NOTE"),
        gm("eventRedact", eventId="SECRET_NOTE"),
        gm("diceRoll", "VEILED", **FOE, expression="1d2 [WORD]"),
        gm("eventRedact", eventId="VEILED"),
        gm("characterImport", "SHADOW", file=file_of("GHOST")),
        gm("conditionSet", characterIds=Secret(["HERO", "SHADOW"], ["HERO"]), condition={"name": "Frío"}),
        gm("characterDelete", characterId="SHADOW"),
        gm("bulkRollStart", "GM_JOB", expression="1d6 # WORD", seed="1"),
        player("sheetsStart", "OWN_JOB"),
        player("sheetsStart", characterIds=["FOE"], refused=True),
    ]


GOBLIN = {
    "attributes": Secret(scores(3, 2, 2, 2, 1, 1), scores(4, 3, 5, 6, 7, 2)),
    "items": lines("Garra WORD", "Escama WORD", "Pócima WORD", "staff", rations=Secret(5, 10)),
    "gold": Secret(100, 140),
    "maxHealth": Secret(700, 900),
    "defense": Secret(7, 8),
    "absorption": Secret(0, 1),
    "power": Secret(5, 6),
    "description": "WORD",
}
AT_FOE, AT_HERO = {"attackerId": "HERO", "targetId": "FOE"}, {"attackerId": "FOE", "targetId": "HERO"}
SURE = {"modifier": 9}
TWO_D6 = [
    gm("spellDefine", name="Rayo", damage="1d6"),
    gm("spellLearn", **HERO, spell="Rayo"),
    gm("attributesSet", **HERO, endurance=500),
    gm("healthAdjust", **HERO, amount=400),
    gm("lootGrant", **HERO, gold=90, items=lines("bow", "knife", rations=10)),
    gm("itemDefine", name="Garra WORD", damage="1d6", use="THROWABLE", price=N, hidden=True),
    gm(
        "itemDefine", name="Escama WORD", slot="HEAD", effects=[{"stat": "MOVEMENT", "value": N}], hidden=True
    ),
    gm("itemDefine", name="Pócima WORD", heals=True, packSize=5, hidden=True),
    gm("spellDefine", name="Mal WORD", power=N, damage="1d4", hidden=True),
    gm("npcCreate", "GHOST", **GOBLIN | {"name": "WORD"}),
    gm("npcCreate", "FOE", **GOBLIN | {"name": "Trasgo"}),
    gm("npcCreate", "LATE", **GOBLIN | {"name": "Espía"}),
    *in_either_game("characterEdit", {"effects": [{"stat": "MOVEMENT", "value": N}]}),
    gm("itemEdit", item="Garra WORD", description="WORD"),
    gm("itemEdit", item="Garra WORD", description="WORD"),
    gm("priceSet", item="Escama WORD", price=N),
    gm("spellEdit", spell="Mal WORD", description="WORD"),
    gm("characterImport", file=foreign_file),
    gm("characterImport", file=file_of_a_stranger),
    gm("characterBatchStart", "BATCH", count=N, names=["WORD"], save=True, npc=True),
    gm("jobUndo", jobId="BATCH"),
    *(
        gm("modifierSet", **FOE, name="WORD", stat=stat, value=Secret(0, -1))
        for stat in ("STRENGTH", "DEXTERITY", "INTELLIGENCE")
    ),
    gm("modifierSet", **FOE, name="Don WORD", stat="MAX_HEALTH", value=Secret(-9, 2)),
    gm("npcEdit", **FOE, power=Secret(5, 6), naturalWeapons=[{"name": "Cola WORD", "damage": "1d2"}]),
    gm("npcEdit", **GHOST, defense=Secret(None, 3)),
    gm("modifierLift", **FOE, name="Don WORD"),
    gm("attributesSet", **FOE, endurance=Secret(30, 40)),
    gm("healthAdjust", "WOUND", **FOE, amount=Secret(-5, 0)),
    gm("eventUndo", eventId="WOUND"),
    gm("healthAdjust", **FOE, healing=Secret("1d4", "3d6")),
    gm("healthAdjust", **FOE, amount=Secret(-1, -50)),
    gm("spellLearn", **FOE, spell="Mal WORD", source="WORD"),
    gm("lootGrant", **FOE, gold=N, items=lines(**{"Garra WORD": 3})),
    gm("lootTake", **FOE, gold=N),
    gm("equipmentBuy", **FOE, items=lines("Garra WORD")),
    gm("equipmentSell", **FOE, items=lines("Garra WORD")),
    gm("equipmentDrop", **FOE, items=lines("Garra WORD"), gold=N),
    gm("equipmentStow", **FOE, item="Escama WORD"),
    gm("equipmentEquip", **FOE, item="Escama WORD"),
    gm("equipmentUse", **FOE, item="Pócima WORD", healing=Secret("1", "1d4")),
    gm("equipmentUse", **FOE, item="Pócima WORD", targetId="HERO", healing="1"),
    gm("equipmentTransfer", **FOE, targetId="GHOST", gold=N),
    gm("equipmentTransfer", **FOE, targetId="HERO", gold=1),
    player("equipmentTransfer", **HERO, targetId="FOE", gold=1),
    player("equipmentUse", **HERO, item="herbs", targetId="FOE", healing="9"),
    player("equipmentBuy", **HERO, items=lines("Garra Alfa"), refused=True),
    player("equipmentBuy", **HERO, items=lines("Garra Alf"), refused=True),
    player("castRoll", casterId="HERO", spell="Mal Alf", refused=True),
    player("commandRun", text="/compra garra", refused=True),
    gm("commandRun", text="/soy Maruxa"),
    *(
        gm("commandRun", text=text, refused=True)
        for text in (
            "/compra garra",
            "/compra 9999 Garra Alfa",
            "/pega trasgo con Garra Alfa",
            "/conjura Mal Alfa",
        )
    ),
    gm("checkRoll", **FOE, attribute="STRENGTH"),
    gm("checkRoll", **GHOST, attribute="CHARISMA", secret=True),
    player("opposedRoll", sides=[{"characterId": who, "attribute": "STRENGTH"} for who in ("HERO", "FOE")]),
    player("meleeRoll", **AT_FOE, **SURE),
    player("shotRoll", **AT_FOE, distance=4, **SURE),
    player("staffRoll", **AT_FOE, **SURE),
    player("castRoll", casterId="HERO", spell="Rayo", targetId="FOE", **SURE),
    player("castRoll", casterId="HERO", spell="Rayo", targetIds=["FOE", "HERO"], **SURE),
    player("castRoll", casterId="HERO", spell="Rayo", targetId="FOE", willing=True, refused=True),
    player("commandRun", text="/pega trasgo +9", dice={"faces": [2, 2, 2]}),
    gm("meleeRoll", **AT_HERO, weapon="Garra WORD", **SURE),
    gm("shotRoll", **AT_HERO, weapon="Garra WORD", distance=4, **SURE),
    gm("staffRoll", **AT_HERO, modifier=20),
    gm("castRoll", casterId="FOE", spell="Mal WORD", targetId="HERO", modifier=20),
    gm("castRoll", casterId="FOE", spell="Mal WORD", modifier=-20),
    gm("meleeRoll", "HELD", **AT_FOE, hold=True, **SURE),
    gm("woundsApply", eventId="HELD"),
    gm("meleeRoll", "HELD", **AT_HERO, weapon="Garra WORD", hold=True, **SURE),
    gm("woundsDiscard", eventId="HELD"),
    gm("hazardRoll", name="Foso", **ALL, damage="1d6", attribute="STRENGTH", difficulty=99),
    gm("partyRest", characterIds=["HERO", "FOE"], healing="9"),
    gm("innStay", characterIds=["HERO", "FOE"], healing="9"),
    gm("partyTravel", characterIds=["HERO", "FOE"], distance=1),
    gm("npcCreate", "BODY", **GOBLIN | {"name": "Muerto WORD"}),
    gm("healthAdjust", characterId="BODY", amount=-9999),
    gm("lootCollect", **FOE, sourceIds=["BODY"], archive=True),
    player("lootCollect", **HERO, sourceIds=["FOE"], refused=True),
    player("fightSimulationStart", sides=[{"fighters": [HERO]}, {"fighters": [FOE]}], refused=True),
    player("fightSimulationStart", sides=[{"fighters": [HERO | {"weapon": "Garra Alfa"}]}] * 2, refused=True),
    player("fightSimulationStart", sides=[{"fighters": [HERO]}] * 2, count=1, seed="1"),
    player("buildRankingStart", foes=[FOE], refused=True),
    player("buildRankingStart", foes=[HERO], characterClass="CONJURER", count=1, seed="1"),
    player("characterBring", fromCampaignId=lambda twin: twin.home.campaign("id"), characterId=from_home),
    gm("itemDefine", name="Llave", description="Abre", hidden=True),
    gm("lootGrant", **HERO, items=lines("Llave")),
    gm("itemDefine", name="Anillo WORD", hidden=True),
    gm("itemEdit", item="Anillo WORD", name="Anillo", hidden=False),
    gm("itemEdit", item="Anillo", name="Sortija WORD", hidden=True),
]

WOLF = SECRETS | {
    "attributes": [{"name": "Maña WORD", "circles": N}],
    "traits": [{"name": "Senda WORD", "tags": Secret(["WORD"], ["WORD", "Otra"])}],
    "gifts": [{"name": "Don WORD", "roll": "1d12", "target": N, "damage": "1d4"}],
    "weapons": [{"name": "Garra WORD", "damage": "1d6"}],
    "counters": [{"name": "Vida", "value": Secret(70, 90)}, {"name": "Oro WORD", "value": Secret(10, 20)}],
}
ON_FOE, ON_HERO = ({"targetIds": [who], "counter": "Vida"} for who in ("FOE", "HERO"))
D12 = [
    gm("d12NpcCreate", "GHOST", **WOLF, name="WORD"),
    gm("d12NpcCreate", "FOE", **WOLF, name="Trasgo"),
    gm("d12NpcCreate", "LATE", **WOLF, name="Espía"),
    *in_either_game("d12CharacterEdit", {"counter": "Vida"}),
    gm("d12CharacterBatchStart", count=N, templateId="GHOST", save=True, npc=True),
    gm("d12CounterAdjust", **FOE, counter="Oro WORD", amount=N),
    gm("d12ItemAdjust", **FOE, item="WORD", amount=N),
    gm("d12ItemBuy", **FOE, item="Vela WORD", price=N, counter="Oro WORD"),
    gm("d12CounterAdjust", **FOE, counter="Oro WORD", healing=Secret("1d4", "3d6")),
    gm("d12ItemTransfer", **FOE, targetId="GHOST", item="WORD", quantity=N),
    gm("d12ItemAdjust", **HERO, item="Vela", amount=1),
    player("d12ItemTransfer", **HERO, targetId="FOE", item="Vela"),
    gm("d12SkillRoll", **FOE, attribute="Maña WORD"),
    gm("d12MagicRoll", **FOE, damage="1d4", **ON_HERO),
    gm("d12DamageRoll", **FOE, weapon="Garra WORD", **ON_HERO),
    gm("d12GiftRoll", **FOE, gift="Don WORD", **ON_HERO),
    gm("d12MagicRoll", "SPELL", **GHOST, secret=True),
    gm("d12DamageRoll", eventId="SPELL", damage=Secret("1d4", "2d6")),
    player("d12MagicRoll", **HERO, damage="1d4", **ON_FOE),
    player("d12DamageRoll", **HERO, weapon="Daga", **ON_FOE),
    gm("d12CharacterEdit", **FOE, healthCounter="Oro WORD"),
    player("d12DamageRoll", **HERO, weapon="Daga", targetIds=["FOE"]),
    gm("hazardRoll", name="Foso", **ALL, damage="1d6", condition={"name": "Barro"}),
    player("d12DamageRoll", **HERO, weapon="Daga", targetIds=["FOE"], counter="Maná", refused=True),
    player("d12GiftRoll", **HERO, gift=MAGE["gifts"][0]["name"], **ON_FOE, dice={"faces": [9, 2]}),
    player("commandRun", text="/conjura fuego 1d4 a trasgo", dice={"faces": [9, 2]}),
]

TOUCH_NO_SECRET = {
    *(
        "campaignCreate",
        "campaignDelete",
        "characterCreate",
        "d12CharacterCreate",
        "memberEdit",
        "memberErase",
        "memberRemove",
    ),
    *(
        "tokenCreate",
        "tokenRevoke",
        "webhookCreate",
        "webhookEdit",
        "webhookDelete",
        "jobCancel",
        "jobDelete",
    ),
    *(
        "accountSignIn",
        "accountEdit",
        "accountDelete",
        "memberLeave",
        "invitationCreate",
        "invitationRevoke",
        "invitationAccept",
    ),
}
READ_BY_HAND = {"campaignExport", "characterExport", "eventStream", "jobFile", "events", "jobProgress"}
FOR_GMS_OR_OF_NO_CAMPAIGN = {"campaignImport", "characterImport", "rosterStart", "rosterTemplate"}
SCRIPTS = {"TWO_D6": [*TWO_D6, gm("spellForget", **FOE, spell="Mal WORD")], "D12": D12}


def posted(redis_server, twin):
    """What a webhook of each format is sent."""

    async def bodies():
        store, campaign = Store(Settings(redis_url=redis_server.url)), twin.gm.campaign("id")
        try:
            record = (await store.load(campaign, [CampaignRecord.named(campaign)])).existing(
                CampaignRecord, campaign
            )
            observer = Viewpoint(Language.EN, record, Limits())
            entries = await read_events(store, campaign, 1000)
        finally:
            await store.close()
        webhooks = [WebhookRecord("", "", "", form, Language.EN) for form in WebhookFormat]
        return [
            body.decode() for to in webhooks for entry in entries if (body := body_for(to, observer, entry))
        ]

    return asyncio.run(bodies())


def where_they_part(*texts):
    same = next(place for place, (a, b) in enumerate(zip_longest(*texts)) if a != b)
    return [each[max(0, same - 80) : same + 40] for each in texts]


def test_every_operation_is_played_or_read():
    """Each query that has a route is read with no case, by its example."""
    played = {step.operation for script in SCRIPTS.values() for step in script}
    mutations = {each.name for each in ACTIONS if each.operation is Operation.MUTATION}
    assert mutations - played == TOUCH_NO_SECRET
    others = {each.name for each in ACTIONS if each.operation is Operation.SUBSCRIPTION}
    others |= {each.name for each in ENDPOINTS if isinstance(each, FileEndpoint)}
    assert others == READ_BY_HAND | FOR_GMS_OR_OF_NO_CAMPAIGN


@pytest.mark.parametrize("system", SCRIPTS)
def test_campaigns_that_differ_only_in_their_secrets_tell_players_the_same(api, redis_server, worker, system):
    twins = [Twin(api, system, first=first) for first in (True, False)]
    for twin in twins:
        for step in SCRIPTS[system]:
            twin.play(step)
        twin.read_every_query()
        twin.undo_everything()
        twin.read_the_history()
        twin.told += [("a webhook", body) for body in posted(redis_server, twin)]

    pairs = zip_longest(*(twin.transcript() for twin in twins), fillvalue=("the end", ""))
    leaks = {way: where_they_part(first, second) for (way, first), (_, second) in pairs if first != second}
    assert not leaks, "\n".join(f"{way}: {parts}" for way, parts in leaks.items())
    assert len(twins[0].observer.history(kind="rollVoid")) == 1
    imported(api, exported(twins[0].player))


def test_a_new_field_of_a_result_is_hidden_until_it_is_declared_open():
    grown = make_dataclass("Grown", [("loot", str, "a crown")], bases=(EventResult,))
    seen = declared_open(grown(success=True, note="a lie"))
    assert (seen, hasattr(seen, "loot")) == (EventResult(success=True), False)


def test_the_manual_lists_what_can_still_be_worked_out():
    section = text_of("docs/reference/secrets.md").partition("## What can be worked out")[2]
    assert re.findall(r"^\| ([^|]+?) \|", section, re.M)[1:] == list(TOLD)
