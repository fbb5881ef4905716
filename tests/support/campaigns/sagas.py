"""A campaign of each game in which every kind of event happens, and all that can be asked of it afterwards."""

from tests.support.client import MAGE, Client, faces, new_campaign
from tests.support.exports import as_far_as

KEY = "compra:1 ñ"
"""The idempotency key of a purchase of Ana's."""


def two_d6_saga(api):
    """Gives its GM, Ana who plays, and Cris who watches."""
    gm = new_campaign(api, playersEnterDice=True)
    ana, beto, cris = gm.invite(), gm.invite(label="Beto"), gm.invite("OBSERVER", "Cris")
    gm.do("campaignEdit", name="La Marca del Ñu", houseRules={"allowOverload": True})
    knight, hunter, conjurer = (each["id"] for each in (ana.knight(), ana.hunter(), beto.conjurer()))
    she, he, witch = ({"characterId": id} for id in (knight, hunter, conjurer))

    gm.do("itemDefine", name="Piedra", englishName="Stone", price=1, packSize=10)
    gm.do("itemDefine", name="Honda", price=2, damage="1d4", use="SHOOTING", ammunition="Piedra")
    gm.do("itemDefine", name="Amuleto", effects=[{"stat": "POWER", "value": 1}])
    gm.do("itemEdit", item="Amuleto", name="Talismán", load=1, effects=[{"stat": "POWER", "value": 2}])
    gm.do("priceSet", item="gems", price=40)
    gm.do("spellDefine", name="Rayo", power=10, damage="1d6")
    gm.do("spellDefine", name="Bálsamo", healing="1d4")
    gm.do("spellEdit", spell="Rayo", description="Cae del cielo.\nY quema.", power=9)
    gm.do("spellLearn", **witch, spell="Rayo", source="un grimorio")
    gm.do("spellLearn", **witch, spell="Bálsamo")
    gm.do("spellForget", **witch, spell="Bálsamo")

    ana.do("equipmentBuy", **she, items=[{"item": "shield"}, {"item": "rope"}], idempotencyKey=KEY)
    ana.do("equipmentStow", **she, item="shield")
    ana.do("equipmentEquip", **she, item="shield")
    ana.do("equipmentSell", **she, items=[{"item": "rope"}])
    ana.do("equipmentDrop", **she, gold=1)
    ana.do("equipmentTransfer", **she, targetId=hunter, gold=2)
    ana.do("characterEdit", **she, description='Dice "no" a <b>todo</b>. 🛡')
    loot = [{"item": item} for item in ("Honda", "Talismán", "healing-herbs", "map")]
    gm.do("lootGrant", **witch, gold=30, items=loot, idempotencyKey="the GM's own key")
    gm.do("lootTake", **witch, items=[{"item": "map"}])
    gm.do("attributesSet", **he, charisma=3)
    gm.do("modifierSet", **he, name="Frío", stat="MOVEMENT", value=-1)
    gm.do("modifierSet", **he, name="Frío", stat="MOVEMENT", value=-2)
    gm.do("modifierSet", **she, name="Veneno", stat="MELEE", value=-2)
    gm.do("modifierLift", **she, name="Veneno")

    ogre = gm.goblin(name="Ogro", description="Teme al fuego", maxHealth=777, gold=4321)["id"]
    lurker = gm.goblin(name="Acechador")["id"]
    gm.do("npcReveal", characterIds=[ogre], visibility="ON_STAGE")
    gm.do("checkRoll", characterId=lurker, attribute="PERCEPTION", secret=True)
    beto.do("diceRoll", expression="1d20 # a escondidas", secret=True)
    ana.do("diceRoll", expression="4d6kh3[fuerza] # mío", secret=True, actorLabel="Ana por chat")
    ana.do("checkRoll", **she, attribute="STRENGTH")
    ana.do(
        "opposedRoll", sides=[she | {"attribute": "STRENGTH"}, {"characterId": ogre, "attribute": "STRENGTH"}]
    )
    ana.do("meleeRoll", attackerId=knight, targetId=ogre, dice=faces(5, 5, 3))
    ana.do("shotRoll", attackerId=hunter, targetId=ogre, distance=12.5)
    beto.do("staffRoll", attackerId=conjurer, targetId=ogre)
    beto.do("castRoll", casterId=conjurer, spell="Rayo", targetId=ogre, dice=faces(4, 4, 2))
    bite = {"attackerId": ogre, "targetId": hunter, "hold": True, "modifier": 9, "dice": faces(5, 6, 3)}
    gm.do("woundsApply", eventId=gm.do("meleeRoll", **bite)["event"]["id"])
    dealt = gm.do("woundsApply", eventId=gm.do("meleeRoll", **bite)["event"]["id"])
    gm.do("eventUndo", eventId=dealt["event"]["id"])
    gm.do("healthAdjust", **witch, amount=-2)

    beto.do("equipmentUse", **witch, item="healing-herbs", healing="1d4")
    gm.do("partyRest", characterIds=[knight, hunter], healing="1d4")
    gm.do("innStay", characterIds=[knight, conjurer], healing="1d4")
    gm.do("partyTravel", characterIds=[knight, hunter], distance=7.5)
    gm.do("npcReveal", characterIds=[gm.goblin(name="Guía")["id"]])
    _comings_and_goings(gm, ana, beto, conjurer)
    return gm, ana, cris


def d12_saga(api):
    """Gives its GM, Ana who plays, and Cris who watches."""
    gm = new_campaign(api, "D12", playersEnterDice=True)
    ana, beto, cris = gm.invite(), gm.invite(label="Beto"), gm.invite("OBSERVER", "Cris")
    gm.do("campaignEdit", name="La Marca del Ñu", houseRules={"sellPercent": 25})
    mage, ally = ana.mage()["id"], beto.mage(name="Roi")["id"]
    she, life = {"characterId": mage}, [{"name": "Vida", "value": 777, "maximum": 777}]
    (ogre,) = gm.do("d12NpcCreate", name="Ogro", description="Teme al fuego", counters=life)["characters"]
    gm.do("d12NpcCreate", name="Acechador", counters=life)
    gm.do("npcReveal", characterIds=[ogre["id"]], visibility="ON_STAGE")
    at_ogre = {"targetIds": [ogre["id"]], "counter": "Vida"}

    counters = [
        {"name": "Vida", "value": 18, "maximum": 22},
        MAGE["counters"][1],
        {"name": "Maná", "value": 3},
    ]
    ana.do("d12CharacterEdit", **she, skills=[{"name": "Sigilo", "circles": 2}], counters=counters)
    ana.do("d12ItemBuy", **she, item="Poción", quantity=2, price=4, counter="Monedas", idempotencyKey=KEY)
    ana.do("d12ItemAdjust", **she, item="Poción", amount=-1)
    gm.do("d12CounterAdjust", **she, counter="Maná", amount=-1, idempotencyKey="the GM's own key")
    ana.do("d12SkillRoll", **she, attribute="Destreza", skill="Sigilo", secret=True)
    beto.do("diceRoll", expression="1d20 # a escondidas", secret=True)
    ana.do("d12DamageRoll", **she, **at_ogre, weapon="Daga")
    mishap = ana.do("d12MagicRoll", **she, **at_ogre, damage="1d6+3", dice=faces(1, 4))
    gm.do("d12DamageRoll", eventId=mishap["event"]["id"], targetIds=[ally], counter="Vida")
    gift = ana.do(
        "d12GiftRoll", **she, gift="Manos cálidas", targetIds=[ally], counter="Vida", dice=faces(6, 3)
    )
    gm.do("eventUndo", eventId=gift["event"]["id"])
    gm.do("npcReveal", characterIds=[gm.do("d12NpcCreate", name="Guía")["characters"][0]["id"]])
    _comings_and_goings(gm, ana, beto, ally)
    return gm, ana, cris


def _comings_and_goings(gm, ana, beto, betos):
    twin = gm.do("characterImport", file=beto.call("characterExport", id=betos))["characterId"]
    gm.do("characterAssign", characterId=betos, memberIds=[ana.member_id, beto.member_id])
    gm.do("characterArchive", characterId=betos)
    gm.do("characterRestore", characterId=betos)
    gm.do("characterArchive", characterId=twin)
    gm.do("memberRemove", memberId=beto.member_id)


SAGAS = {"2d6": two_d6_saga, "d12": d12_saga}


def answers(member):
    """What a member is told of its campaign, but for its id and its tokens, which an import changes."""
    lists = "characters" if member.campaign("system") == "TWO_D6" else "d12Characters"
    fields = ("name", "createdAt", "houseRules", "cursor", "metadata", "gmNotes", "encounters")
    told = {
        "campaign": {field: member.campaign(field) for field in fields},
        "catalog": member.call("catalog", retired=True),
        "spells": member.campaign("spells", retired=True),
        "characters": member.campaign(lists, first=50)["nodes"],
        "archived": member.campaign(lists, first=50, archived=True)["nodes"],
        "mine": member.campaign(lists, mine=True, select="nodes { id }")["nodes"],
        "events": member.history(),
    }
    first = told["characters"][0]["id"]
    filters = [{"kind": "diceRoll"}, {"characterId": first}, {"idempotencyKey": KEY}]
    told["filtered"] = [
        member.campaign("events", first=100, select="nodes { id }", **each) for each in filters
    ]
    if member.call("viewer", select="role")["role"] == "GM":
        told["members"] = member.campaign("members", select="nodes { id role label characterIds }")["nodes"]
    return told


def assert_answers_as_before(known, gm, player):
    told = {"gm": answers(gm), "player": answers(player)}
    for seat, each in told.items():  # A later release may add items to the book's.
        known_ids = {item["id"] for item in known[seat]["catalog"]}
        each["catalog"] = [item for item in each["catalog"] if item["custom"] or item["id"] in known_ids]
    assert as_far_as(known, told) == known


def exported(member):
    response = member.http("GET", "/v1/export")
    assert response.status_code == 200, response.text
    return response.content


def imported(api, file):
    """The GM of the new campaign."""
    response = Client(api.url).http("POST", "/v1/campaigns/import", content=file)
    assert response.status_code == 201, response.text
    return Client(api.url, response.json()["token"])


def token_for(gm, member_id):
    return Client(gm.url, gm.do("tokenCreate", memberId=member_id)["token"])


def contents(redis, key):
    """A key's type and what it holds."""
    readers = {
        "hash": redis.hgetall,
        "zset": lambda key: [list(entry) for entry in redis.zrange(key, 0, -1, withscores=True)],
        "stream": lambda key: [list(entry) for entry in redis.xrange(key)],
        "string": redis.get,
        "set": lambda key: sorted(redis.smembers(key)),
        "list": lambda key: redis.lrange(key, 0, -1),
        "none": lambda key: None,
    }
    kind = redis.type(key)
    return [kind, readers[kind if isinstance(kind, str) else kind.decode()](key)]


def stored(redis, campaign_id):
    """Every key of a campaign, without its prefix, with its type and what it holds."""
    prefix = f"tirada:c:{campaign_id}:"
    found = {key: contents(redis, key) for key in sorted(redis.scan_iter(f"{prefix}*", count=10_000))}
    return {key.removeprefix(prefix): held for key, held in found.items() if held[0] != "none"}
