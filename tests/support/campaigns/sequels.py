"""What each saga goes on to do with all that formats 2 and 3 added."""

from tests.support.client import Client, faces, scores
from tests.support.contracts.examples import UNUSED_WEBHOOK

POISON = {"name": "Veneno", "rounds": 3, "damage": "1"}


def two_d6_sequel(gm, ana, account):
    knight, hunter = (
        each["id"] for each in gm.campaign("characters", first=2, select="nodes { id }")["nodes"]
    )
    gm.do("campaignEdit", houseRules={"restHealing": "1d4", "herbHealing": "2"})
    gm.do("itemDefine", name="Farol", description="Alumbra diez pasos.")
    blessing = {"name": "Bendecido", "rounds": 9, "effects": [{"stat": "DEFENSE", "value": 1}]}
    gm.do("spellDefine", name="Bendición", condition=blessing)
    beast = {
        "attributes": scores(3, 2, 2, 2, 1, 1),
        "naturalWeapons": [{"name": "Mordisco", "damage": "1d4"}],
    }
    wolf = gm.do("npcCreate", name="Lobo", gold=7, **beast)["characters"][0]["id"]
    gm.do("healthAdjust", characterId=wolf, amount=-1)
    bite = {"attackerId": wolf, "targetId": hunter, "hold": True, "modifier": 9, "dice": faces(5, 6, 3)}
    gm.do("woundsDiscard", eventId=gm.do("meleeRoll", **bite)["event"]["id"])
    gm.do("hazardRoll", name="Foso", characterIds=[knight], damage="1", condition=blessing)
    cub = _either_game(gm, ana, knight, wolf, POISON)
    gm.do("healthAdjust", characterId=cub, amount=-100)
    gm.do("lootCollect", characterId=knight, sourceIds=[cub])
    gm.do("npcArchive", characterIds=[cub])
    gm.do("npcEdit", characterId=wolf, defense=11, naturalWeapons=[{"name": "Garras", "damage": "1d6"}])
    gm.do("itemDefine", name="Llave negra", hidden=True, reason="para la cripta")
    gm.do("spellDefine", name="Maldición", hidden=True)
    _accounts_and_erasures(gm, account, account.hunter(name="Sabela")["id"], gm.goblin(name="Errata")["id"])


def d12_sequel(gm, ana, account):
    mage, ogre = (
        gm.campaign("d12Characters", search=name, select="nodes { id }")["nodes"][0]["id"]
        for name in ("Aldara", "Ogro")
    )
    ana.do("d12CharacterEdit", characterId=mage, set={"skills": [{"name": "Nadar", "circles": 1}]})
    gm.do("npcArchive", characterIds=[_either_game(gm, ana, mage, ogre, POISON | {"counter": "Vida"})])
    ana.do("d12CharacterEdit", characterId=mage, healthCounter="Vida")
    ana.do("d12ItemTransfer", characterId=mage, targetId=ogre, item="Poción", reason="un soborno")
    mistake = gm.do("d12NpcCreate", name="Errata")["characters"][0]["id"]
    _accounts_and_erasures(gm, account, account.mage(name="Sabela")["id"], mistake)


def _accounts_and_erasures(gm, account, at_home, mistake):
    gm.do("campaignEdit", houseRules={"playersKeepSheets": True})
    code = gm.code(uses=9)
    home = account.call("account", select="homeCampaignId")["homeCampaignId"]
    account.join(code, label="Bea", key="mesa").do("characterBring", fromCampaignId=home, characterId=at_home)
    gm.do("encounterEdit", party=gm.campaign("encounters")[0]["combatants"][-1]["characterId"])

    rude, leaver = (Client(gm.url).sign_in().join(code, label=label) for label in ("Troll", "Paseante"))
    gm.do("memberEdit", memberId=rude.member_id, externalId="chat:13")
    insults = [rude.do("diceRoll", expression="2d6 # un insulto")["event"]["id"] for _ in range(2)]
    gm.do("eventRedact", eventId=insults[0])
    gm.do("memberErase", memberId=rude.member_id)
    gm.do("npcReveal", characterIds=[mistake])
    gm.do("characterDelete", characterId=mistake)
    leaver.do("memberLeave")


def _either_game(gm, ana, hero, foe, poison):
    """Gives the id of a copy of the foe."""
    edit = "characterEdit" if gm.campaign("system") == "TWO_D6" else "d12CharacterEdit"
    listed = "characters" if edit == "characterEdit" else "d12Characters"
    twin = gm.campaign(listed, archived=True, select="nodes { id }")["nodes"][0]["id"]
    gm.do("characterRestore", characterId=twin)  # The character whose file is kept.
    gm.do("conditionSet", characterIds=[twin], condition=poison)
    gm.do(edit, characterId=twin, gmNotes="Es un impostor.", metadata=[{"key": "ficha", "value": "9"}])
    gm.do("characterArchive", characterId=twin)
    gm.do("campaignEdit", gmNotes="El posadero miente.", metadata=[{"key": "mapa", "value": "norte"}])
    gm.do(edit, characterId=hero, gmNotes="Está maldita.", metadata=[{"key": "retrato", "value": "b.png"}])
    gm.do("noteAdd", text="Cae la noche.")
    gm.do("noteAdd", text="Los siguen.", secret=True)
    ana.do("diceRoll", expression="300d6", characterId=hero, difficulty=1000, reason="una avalancha")
    assert ana.call("diceRoll", expression="1/(1d1-1)")["userErrors"]  # It leaves a void roll.
    ana.do("commandRun", text="/macro suerte = /roll 1d20")
    gm.do("memberEdit", memberId=ana.member_id, label="Ana María")
    bot = gm.do("tokenCreate", role="PLAYER", label="Bot", delegate=True, tokenLabel="el chat")
    Client(gm.url, bot["token"]).on_behalf_of("chat:7").do("diceRoll", expression="1d6")
    webhook = gm.do("webhookCreate", **UNUSED_WEBHOOK)["webhook"]
    gm.do("webhookEdit", webhookId=webhook["id"], active=False)

    copy = gm.do("characterCopy", characterId=foe, count=1)["event"]["characterIds"][-1]
    gm.do("encounterStart", characterIds=[hero, copy], name="El vado")
    gm.do("encounterEnd")
    gm.do("encounterStart", characterIds=[hero], name="El puente")
    gm.do("encounterEdit", add=[foe])
    gm.do("conditionSet", characterIds=[hero, foe], condition=poison)
    gm.do("conditionLift", characterIds=[foe], name=poison["name"])
    gm.do("encounterNext")
    return copy


def account_answers(account):
    """What an account is told of itself, its campaigns and its characters."""
    played = "characters { id name } d12Characters { id name }"
    memberships = f"memberships(first: 5) {{ nodes {{ memberId role key campaign {{ id name }} {played} }} }}"
    return account.call("account", select=f"id label homeCampaignId tokens {{ id label }} {memberships}")


SEQUELS = {"2d6": two_d6_sequel, "d12": d12_sequel}
