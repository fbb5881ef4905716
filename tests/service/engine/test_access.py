"""Every operation, tried as every kind of caller."""

from dataclasses import dataclass, field
from itertools import count

import pytest
from graphql import get_named_type, is_leaf_type
from pydantic.alias_generators import to_camel

from tests.support.client import ROOTS, Client, Denied, new_campaign, scores
from tests.support.contracts.examples import UNUSED_WEBHOOK
from tests.support.contracts.routes import ACTION_ENDPOINTS, call_route
from tests.support.play import lines
from tirada_service.app import ACTIONS

OK, NULL, NO, WHO, LOST = "ok", "null", "FORBIDDEN", "UNAUTHENTICATED", "NOT_FOUND"

# What each of these gets: the GM, the player whose things are named, another player, an observer, a caller
# with no token, and the GM of another campaign. Where that last one is OK, it has reached only its own.
CALLERS = ("gm", "owner", "other", "observer", "nobody", "foreigner")
ANYONE = (OK, OK, OK, OK, OK, OK)
ROLLERS = (OK, OK, OK, NO, OK, OK)
MEMBERS = (OK, OK, OK, OK, WHO, OK)
PLAYERS = (OK, OK, OK, NO, WHO, OK)
GMS = (OK, NO, NO, NO, WHO, OK)
READERS = (OK, OK, OK, OK, WHO, NULL)
STUDENTS = (OK, OK, OK, OK, WHO, LOST)
ITS_PLAYER = (OK, OK, NO, NO, WHO, LOST)
ITS_GM = (OK, NO, NO, NO, WHO, LOST)
ITS_STARTER = (OK, OK, LOST, NO, WHO, LOST)
NO_ACCOUNT = (NO, NO, NO, NO, WHO, NO)
# Two accounts call too, both GMs of other campaigns. One is a player here, and gets what the other player does. The
# second names this campaign without being in it, and is FORBIDDEN. These alone go ahead for both.
PERSONAL = {"account", "accountSignIn", "accountEdit", "Account.memberships", "Account.membership"}
PERSONAL |= {"campaignCreate", "invitationAccept"}

DRAFT = {"characterClass": "HUNTER", "attributes": scores(7, 2, 4, 3, 2, 2)}
POISON = {"name": "Veneno"}
IMPORT = (
    "mutation($file: String!) { characterImport(input: {file: $file}) { it: %s { id } userErrors { code } } }"
)
NESTED = {
    "Account.memberships": "{ account { it: memberships { totalCount } } }",
    "Account.membership": "query($key: String!) { account { it: membership(key: $key) { role } } }",
    "Campaign.invitations": "{ campaign { it: invitations { id } } }",
    "Campaign.members": "{ campaign { it: members { totalCount } } }",
    "Campaign.players": "{ campaign { it: players { totalCount } } }",
    "Campaign.characters": "{ campaign { it: characters { totalCount } } }",
    "Campaign.d12Characters": "{ campaign { it: d12Characters { totalCount } } }",
    "Campaign.events": "{ campaign { it: events(first: 1) { nodes { id } } } }",
    "Campaign.webhooks": "{ campaign { it: webhooks { id } } }",
    "Event.proof": "query($id: ID!) { event(id: $id) { it: proof } }",
    "Event.permalink": "query($id: ID!) { event(id: $id) { it: permalink } }",
    "Campaign.storage": "{ campaign { it: storage { bytes } } }",
    "Campaign.cursor": "{ campaign { it: cursor } }",
    "Campaign.spells": "{ campaign { it: spells { id } } }",
    "Campaign.jobs": "{ campaign { it: jobs { totalCount } } }",
    "Campaign.encounters": "{ campaign { it: encounters { id } } }",
    "Encounter.combatants": "query($id: ID!) { encounter(id: $id) { it: combatants { name } } }",
    "Viewer.characterIds": "{ viewer { it: characterIds } }",
    "Member.characterIds": "{ campaign { members { nodes { it: characterIds } } } }",
    "Job.characters": "query($id: ID!) { job(id: $id) { it: characters { totalCount } } }",
    "Job.d12Characters": "query($id: ID!) { job(id: $id) { it: d12Characters { totalCount } } }",
    "CharacterImportPayload.character": IMPORT % "character",
    "CharacterImportPayload.d12Character": IMPORT % "d12Character",
}


class Scene:
    """A campaign in which any row can go ahead, as often as it is tried."""

    def __init__(self, api, system):
        self.gm = gm = new_campaign(api, system, allowOverload=True, trackAmmunition=False)
        self.foreigner, self.nobody = new_campaign(api, system), Client(api.url)
        self.foreigner.do("campaignEdit", name="Ultramar")
        self._numbers = count()
        if system == "D12":
            self.hero, self.foe = gm.mage()["id"], gm.mage()["id"]
        else:
            self.hero, self.foe = gm.conjurer()["id"], gm.goblin(maxHealth=100_000, hidden=False)["id"]
            gm.do("lootGrant", characterId=self.hero, gold=200, items=lines("bow", knife=50, rations=50))
            gm.do("attributesSet", characterId=self.hero, endurance=500)
            gm.do("itemDefine", name="Honda")
            gm.do("spellDefine", name="Luz")
            self.taught()
        self.owner = gm.invite(characters=[{"id": self.hero}])
        self.other, self.observer = gm.invite(), gm.invite("OBSERVER")
        self.account = self.nobody.sign_in().join(gm.code(), key="mesa")
        self.account.join(self.foreigner.code(role="GM"))
        self.outsider = self.nobody.sign_in().changed(campaign_id=self.account.campaign_id)
        self.outsider.join(self.foreigner.code(role="GM"), key="mesa")

    def name(self):
        return f"Cosa {next(self._numbers)}"

    def taught(self):
        self.gm.do("spellLearn", characterId=self.hero, spell="Luz", select="event { id }")
        return self.hero

    def blessed(self):
        self.gm.do(
            "modifierSet", characterId=self.hero, name="Fe", stat="POWER", value=1, select="event { id }"
        )
        return self.hero

    def poisoned(self):
        self.gm.do("conditionSet", characterIds=[self.hero], condition=POISON, select="event { id }")
        return [self.hero]

    def at_peace(self):
        for each in self.gm.campaign("encounters", select="id"):
            self.gm.do("encounterEnd", encounterId=each["id"], select="event { id }")
        return [self.hero]

    def encounter(self):
        started = self.gm.do("encounterStart", characterIds=self.at_peace(), select="encounter { id }")
        return started["encounter"]["id"]

    def spare(self):
        return self.owner.do("characterCreate", name="Roi", **DRAFT, select="character { id }")["character"][
            "id"
        ]

    def held_blow(self):
        blow = {"targetId": self.foe, "modifier": 99, "hold": True}
        return self.gm.do("meleeRoll", **blow, select="event { id }")["event"]["id"]

    def bodies(self):
        body = self.gm.goblin(hidden=False, select="characters { id }")["id"]
        self.gm.do("healthAdjust", characterId=body, amount=-99, select="event { id }")
        return [body]

    def token(self):
        return self.owner.do("tokenCreate", memberId=self.owner.member_id)["tokenId"]

    def invitation(self):
        return self.gm.do("invitationCreate")["invitationId"]

    def webhook(self):
        for old in self.gm.campaign("webhooks"):
            self.gm.do("webhookDelete", webhookId=old["id"])
        return self.gm.do("webhookCreate", **UNUSED_WEBHOOK)["webhook"]["id"]

    def job(self):
        return self.owner.do("bulkRollStart", expression="1d6", select="job { id }")["job"]["id"]

    def exported(self):
        return self.gm.call("characterExport", id=self.foe)

    def delete_jobs(self):
        for gm in (self.gm, self.foreigner):
            for job in gm.campaign("jobs", select="nodes { id }")["nodes"]:
                gm.do("jobDelete", jobId=job["id"])


@dataclass(frozen=True)
class Row:
    operation: str
    outcomes: tuple
    given: dict = field(default_factory=dict)
    """A value that is a function is called with the scene, before each try."""
    game: str | None = None


def hero(scene):
    return scene.hero


def foe(scene):
    return scene.foe


def party(scene):
    return [scene.hero]


def sides(scene):
    return [{"characterId": id, "attribute": "STRENGTH"} for id in (scene.hero, scene.foe)]


def rolls(kind, named, bare):
    """A roll and its odds, with characters and with bare numbers."""
    rows = [(f"{kind}Roll", ITS_PLAYER, named), (f"{kind}Odds", STUDENTS, named)]
    return rows if bare is None else [*rows, (f"{kind}Roll", ROLLERS, bare), (f"{kind}Odds", ANYONE, bare)]


HERO, KNIFE = {"characterId": hero}, {"characterId": hero, "items": lines("knife")}
ATTACK = {"attackerId": hero, "targetId": foe}
EITHER_GAME = [
    ("server", ANYONE, {}),
    ("viewer", (OK, OK, OK, OK, NULL, OK), {}),
    ("Viewer.characterIds", (OK, OK, OK, OK, NULL, OK), {}),
    ("accountSignIn", ANYONE, {}),
    *((name, (NULL,) * 6, {}) for name in ("account", "Account.memberships")),
    ("Account.membership", (NULL,) * 6, {"key": "mesa"}),
    ("accountEdit", NO_ACCOUNT, {"label": "Ana"}),
    ("characterBring", NO_ACCOUNT, {"fromCampaignId": foe, "characterId": hero}),
    ("accountDelete", NO_ACCOUNT, {"accountId": lambda scene: scene.nobody.sign_in().account_id}),
    ("memberLeave", ("INVALID_INPUT", OK, OK, OK, WHO, OK), {}),
    ("Campaign.invitations", GMS, {}),
    ("invitationCreate", GMS, {}),
    ("invitationRevoke", ITS_GM, {"invitationId": Scene.invitation}),
    ("invitationAccept", ANYONE, {"code": lambda scene: scene.foreigner.code()}),
    ("campaign", MEMBERS, {}),
    *(
        (f"Campaign.{name}", MEMBERS, {})
        for name in ("characters", "d12Characters", "players", "events", "cursor", "spells", "jobs")
    ),
    ("Campaign.members", GMS, {}),
    ("Campaign.storage", GMS, {}),
    ("Campaign.webhooks", GMS, {}),
    ("webhookCreate", GMS, UNUSED_WEBHOOK),
    ("webhookEdit", ITS_GM, {"webhookId": Scene.webhook, "active": False}),
    ("webhookDelete", ITS_GM, {"webhookId": Scene.webhook}),
    ("Event.proof", READERS, {"id": Scene.held_blow}),
    ("Event.permalink", READERS, {"id": Scene.held_blow}),
    ("Member.characterIds", GMS, {}),
    ("campaignCreate", ANYONE, {"name": "Otra"}),
    ("campaignEdit", GMS, {}),
    ("campaignDelete", (OK, NO, NO, NO, WHO, "INVALID_INPUT"), {"name": "La Marca"}),
    ("tokenCreate", GMS, {"role": "GM"}),
    ("tokenCreate", ITS_PLAYER, {"memberId": lambda scene: scene.owner.member_id}),
    ("tokenRevoke", ITS_PLAYER, {"tokenId": Scene.token}),
    ("memberEdit", ITS_GM, {"memberId": lambda scene: scene.owner.member_id, "role": "PLAYER"}),
    ("memberEdit", ITS_PLAYER, {"memberId": lambda scene: scene.owner.member_id, "label": "Bea"}),
    ("memberRemove", ITS_GM, {"memberId": lambda scene: scene.gm.invite().member_id}),
    ("memberErase", ITS_GM, {"memberId": lambda scene: scene.gm.invite().member_id}),
    ("characterDelete", ITS_GM, {"characterId": Scene.spare}),
    ("eventRedact", ITS_GM, {"eventId": Scene.held_blow}),
    ("qrCode", MEMBERS, {"text": "hola"}),
    ("catalog", ANYONE, {}),
    ("classes", ANYONE, {}),
    ("stats", ANYONE, {}),
    ("difficulties", ANYONE, {}),
    ("character", READERS, {"id": hero}),
    ("node", READERS, {"id": hero}),
    ("characterAssign", ITS_GM, {"characterId": foe, "memberIds": []}),
    ("characterArchive", ITS_PLAYER, {"characterId": Scene.spare}),
    ("characterCopy", ITS_GM, HERO),
    ("hazardRoll", ITS_GM, {"name": "Foso", "characterIds": party}),
    ("characterRestore", ITS_PLAYER, HERO),
    ("characterExport", READERS, {"id": hero}),
    ("npcArchive", ITS_GM, {"characterIds": Scene.bodies}),
    ("npcReveal", ITS_GM, {"characterIds": party}),
    ("event", READERS, {"id": Scene.held_blow}),
    (
        "events",
        (OK, OK, OK, OK, WHO, "INVALID_CURSOR"),
        {"after": lambda scene: [scene.held_blow(), scene.held_blow()][0]},
    ),
    ("eventUndo", ITS_GM, {"eventId": Scene.held_blow}),
    ("conditionSet", ITS_GM, {"characterIds": party, "condition": POISON}),
    ("conditionLift", ITS_GM, {"characterIds": Scene.poisoned, "name": "Veneno"}),
    ("Campaign.encounters", MEMBERS, {}),
    ("encounter", READERS, {"id": Scene.encounter}),
    ("Encounter.combatants", READERS, {"id": Scene.encounter}),
    ("encounterStart", ITS_GM, {"characterIds": Scene.at_peace}),
    ("encounterNext", ITS_PLAYER, HERO | {"encounterId": Scene.encounter}),
    ("encounterEdit", ITS_GM, {"encounterId": Scene.encounter, "out": party}),
    ("encounterEnd", ITS_GM, {"encounterId": Scene.encounter}),
    ("diceRoll", ROLLERS, {"expression": "1d6"}),
    ("diceRoll", ITS_PLAYER, HERO | {"expression": "1d6"}),
    ("noteAdd", PLAYERS, {"text": "Llueve"}),
    ("commandRun", ROLLERS, {"text": "/tira 1d6"}),
    ("commandRun", ANYONE, {"text": "/prob 1d6"}),
    ("commandSuggestions", ANYONE, {"text": "/t"}),
    ("rules", ANYONE, {}),
    ("commands", ANYONE, {}),
    ("diceOdds", ANYONE, {"expression": "1d6"}),
    ("bulkRollStart", PLAYERS, {"expression": "1d6"}),
    ("sheetsStart", (OK, OK, OK, NO, WHO, LOST), {"characterIds": party}),
    (
        "fightSimulationStart",
        (OK, OK, OK, NO, WHO, LOST),
        {"sides": lambda scene: [{"fighters": [{"characterId": scene.hero}]}] * 2, "count": 1},
    ),
    (
        "buildRankingStart",
        (OK, OK, OK, NO, WHO, LOST),
        {"foes": lambda scene: [{"characterId": scene.hero}], "characterClass": "CONJURER", "count": 1},
    ),
    ("job", (OK, OK, NULL, NULL, WHO, NULL), {"id": Scene.job}),
    ("Job.characters", (OK, OK, NULL, NULL, WHO, NULL), {"id": Scene.job}),
    ("Job.d12Characters", (OK, OK, NULL, NULL, WHO, NULL), {"id": Scene.job}),
    ("jobProgress", (OK, OK, LOST, LOST, WHO, LOST), {"id": Scene.job}),
    ("jobCancel", ITS_STARTER, {"jobId": Scene.job}),
    ("jobDelete", ITS_STARTER, {"jobId": Scene.job}),
    ("jobUndo", (OK, NO, NO, NO, WHO, LOST), {"jobId": Scene.job}),
]
TWO_D6 = [
    ("characterPreview", ANYONE, DRAFT),
    ("characterSketch", ANYONE, DRAFT),
    ("attackChoices", STUDENTS, HERO),
    ("CharacterImportPayload.character", GMS, {"file": Scene.exported}),
    ("characterCreate", PLAYERS, {"name": "Roi", **DRAFT}),
    ("characterEdit", ITS_PLAYER, HERO),
    ("characterImport", GMS, {"file": Scene.exported}),
    ("characterBatchStart", GMS, {"count": 1}),
    ("npcCreate", GMS, {"name": "Lobo", **DRAFT}),
    ("npcEdit", ITS_GM, {"characterId": lambda scene: scene.gm.goblin(hidden=False)["id"], "defense": 9}),
    ("equipmentQuote", STUDENTS, KNIFE),
    ("saleQuote", STUDENTS, KNIFE),
    *((f"equipment{verb}", ITS_PLAYER, KNIFE) for verb in ("Buy", "Sell", "Drop")),
    ("equipmentTransfer", ITS_PLAYER, KNIFE | {"targetId": foe}),
    *((f"equipment{verb}", ITS_PLAYER, HERO | {"item": "knife"}) for verb in ("Equip", "Stow")),
    ("equipmentUse", ITS_PLAYER, HERO | {"item": "rations"}),
    ("partyRest", ITS_PLAYER, {"characterIds": party, "healing": "1"}),
    ("innStay", ITS_PLAYER, {"characterIds": party}),
    ("partyTravel", ITS_GM, {"characterIds": party, "distance": 1}),
    ("lootGrant", ITS_GM, KNIFE),
    ("lootTake", ITS_GM, KNIFE),
    ("lootCollect", ITS_PLAYER, HERO | {"sourceIds": Scene.bodies}),
    ("healthAdjust", ITS_GM, HERO | {"amount": 1}),
    ("attributesSet", ITS_GM, HERO),
    ("modifierSet", ITS_GM, HERO | {"name": "Fe", "stat": "POWER", "value": 1}),
    ("modifierLift", ITS_GM, {"characterId": Scene.blessed, "name": "Fe"}),
    ("itemDefine", GMS, {"name": Scene.name}),
    ("itemEdit", (OK, NO, NO, NO, WHO, "UNKNOWN_ITEM"), {"item": "Honda"}),
    ("priceSet", GMS, {"item": "gems"}),
    ("spellDefine", GMS, {"name": Scene.name}),
    ("spellEdit", (OK, NO, NO, NO, WHO, LOST), {"spell": "Luz"}),
    ("spellLearn", ITS_GM, HERO | {"spell": "Luz"}),
    ("spellForget", ITS_GM, {"characterId": Scene.taught, "spell": "Luz"}),
    ("hazardOdds", ITS_GM, {"name": "Foso", "characterIds": party}),
    ("woundsApply", ITS_GM, {"eventId": Scene.held_blow}),
    ("woundsDiscard", ITS_GM, {"eventId": Scene.held_blow}),
    *rolls("check", HERO | {"attribute": "STRENGTH"}, {}),
    *rolls("opposed", {"sides": sides}, {"sides": [{}, {}]}),
    *rolls("melee", ATTACK, {}),
    *rolls("shot", ATTACK | {"distance": 9}, {"weapon": "bow", "distance": 9}),
    *rolls("staff", ATTACK, {}),
    *rolls("cast", {"casterId": Scene.taught, "spell": "Luz"}, None),
]
D12 = [
    ("d12CharacterCreate", PLAYERS, {"name": "Roi"}),
    ("CharacterImportPayload.d12Character", GMS, {"file": Scene.exported}),
    ("d12NpcCreate", GMS, {"name": "Lobo"}),
    ("d12CharacterBatchStart", GMS, {"count": 1}),
    ("d12CharacterEdit", ITS_PLAYER, HERO),
    ("d12CounterAdjust", ITS_PLAYER, HERO | {"counter": "Vida", "amount": 1}),
    ("d12ItemAdjust", ITS_PLAYER, HERO | {"item": "Vela", "amount": 1}),
    ("d12ItemTransfer", ITS_PLAYER, HERO | {"targetId": foe, "counter": "Monedas"}),
    ("d12ItemBuy", ITS_PLAYER, HERO | {"item": "Vela", "price": 1, "counter": "Monedas"}),
    ("d12DamageRoll", ITS_PLAYER, HERO | {"weapon": "Daga"}),
    ("d12DamageRoll", ROLLERS, {"damage": "1d6"}),
    ("d12GiftRoll", ITS_PLAYER, HERO | {"gift": "Manos cálidas"}),
    *rolls("d12Skill", HERO | {"attribute": "Destreza"}, {"circles": 3}),
    *rolls("d12Magic", HERO, {}),
]
ROWS = [
    *(Row(*row) for row in EITHER_GAME),
    *(Row(*row, game="TWO_D6") for row in TWO_D6),
    *(Row(*row, game="D12") for row in D12),
    Row("d12Character", READERS, {"id": hero}, "D12"),
]
AT_A_ROUTE = {
    f"{each.action.parent.__name__}.{each.action.name}" if each.action.parent else each.name: each
    for each in ACTION_ENDPOINTS.values()
}
# Where REST differs: it has no null for a caller with no token, and its paths reach a field without its parent.
IN_REST = {
    "viewer": Row("viewer", MEMBERS),
    "account": Row("account", (NULL, NULL, NULL, NULL, WHO, NULL)),
    "Account.memberships": Row("Account.memberships", NO_ACCOUNT),
    "Account.membership": Row("Account.membership", NO_ACCOUNT, {"key": "mesa"}),
    "Member.characterIds": Row(
        "Member.characterIds", (OK, OK, NO, NO, WHO, NULL), {"id": lambda scene: scene.owner.member_id}
    ),
}
FIELDS = {name: spec for root in ROOTS.values() for name, spec in root.fields.items()}


def by_rest(member, operation, given):
    endpoint = AT_A_ROUTE[operation]
    by_a_parent = endpoint.action.parent_id
    given = {to_camel(by_a_parent): given["id"]} if by_a_parent else given
    response = call_route(member, endpoint.name, given)
    if response.is_success:
        refusals = response.json()["userErrors"] if endpoint.name == "commandRun" else ()
        return refusals[0]["code"] if refusals else OK
    # What GraphQL answers with null: the thing is not there, or the parent of a field is not.
    missing = response.status_code == 404 and (not response.json()["errors"] or endpoint.action.parent)
    return NULL if missing else response.json()["code"]


def by_graphql(member, operation, given):
    try:
        answer = answer_to(member, operation, given)
    except Denied as denied:
        return denied.code
    if isinstance(answer, dict) and answer.get("userErrors"):
        return answer["userErrors"][0]["code"]
    return NULL if answer is None else OK


def answer_to(member, operation, given):
    if operation in NESTED:
        (answer,) = member.graphql(NESTED[operation], **given).values()
        return answer
    result, select = get_named_type(FIELDS[operation].type), None
    if not is_leaf_type(result):
        select = "userErrors { code }" if "userErrors" in result.fields else "__typename"
    if operation in ROOTS["subscription"].fields:
        with member.subscribed(operation, select=select, **given) as answers:
            return next(answers)
    return member.call(operation, select=select, **given)


TRIALS = [
    *((row, by_graphql) for row in ROWS),
    *((IN_REST.get(row.operation, row), by_rest) for row in ROWS if row.operation in AT_A_ROUTE),
]


@pytest.fixture(scope="module")
def scenes(api):
    return {system: Scene(api, system) for system in ("TWO_D6", "D12")}


def test_every_operation_has_a_row():
    declared = {
        f"{action.parent.__name__}.{action.name}" if action.parent else action.name for action in ACTIONS
    }
    assert {row.operation for row in ROWS} == declared == {*FIELDS, *NESTED}
    assert {row.operation for row, through in TRIALS if through is by_rest} == set(AT_A_ROUTE)


@pytest.mark.parametrize(
    ("row", "outcome"), TRIALS, ids=[f"{row.operation} {through.__name__}" for row, through in TRIALS]
)
def test_each_caller_gets_what_its_row_says_and_only_those_let_in_leave_a_trace(api, scenes, row, outcome):
    ends_it = row.operation in ("campaignDelete", "memberLeave")
    scene = Scene(api, "TWO_D6") if ends_it else scenes[row.game or "TWO_D6"]

    def prepared():
        return {name: value(scene) if callable(value) else value for name, value in row.given.items()}

    tries = {
        who: (getattr(scene, who), expected) for who, expected in zip(CALLERS, row.outcomes, strict=True)
    }
    forged = scene.gm.token[:-1] + ("1" if scene.gm.token.endswith("0") else "0")
    tries["forger"] = Client(api.url, forged), WHO
    personal = row.operation in PERSONAL
    tries["account"] = scene.account, OK if personal else tries["other"][1]
    tries["outsider"] = scene.outsider, OK if personal else NO
    if row.game:
        other_game = scenes["D12" if row.game == "TWO_D6" else "TWO_D6"]
        tries["other game"] = other_game.gm, NULL if row.outcomes is READERS else "WRONG_SYSTEM"
    inside = [who for who in (*CALLERS[:4], "account") if tries[who][1] == OK]

    given, end = prepared(), scene.gm.campaign("cursor")
    got = {
        who: outcome(member, row.operation, given) for who, (member, _) in tries.items() if who not in inside
    }
    assert scene.gm.campaign("cursor") == end
    got |= {who: outcome(tries[who][0], row.operation, prepared()) for who in inside}
    assert got == {who: expected for who, (_, expected) in tries.items()}
    if "job" in row.operation.lower() or row.operation.endswith("Start"):
        scene.delete_jobs()
