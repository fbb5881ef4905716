"""An undo reverses one event, and keeps all that came after it."""

import pytest

from tests.support.client import faces, new_campaign, scores
from tests.support.play import carried, counters, lines, refused_unchanged, undo
from tirada_service.model.plain_summaries import KIND_NAMES

VIDA = {"counter": "Vida", "targetIds": ["ally"]}
TWO_D6 = [
    ("equipmentBuy", {"characterId": "knight", "items": lines("shield", "knife")}),
    ("equipmentSell", {"characterId": "knight", "items": lines("axe", rations=2)}),
    ("equipmentDrop", {"characterId": "knight", "items": lines("helmet"), "gold": 4}),
    ("equipmentTransfer", {"characterId": "hunter", "targetId": "knight", "items": lines("bow"), "gold": 4}),
    ("equipmentEquip", {"characterId": "hunter", "item": "knife"}),
    ("equipmentStow", {"characterId": "knight", "item": "cuirass"}),
    ("equipmentUse", {"characterId": "conjurer", "item": "herbs", "healing": "9", "targetId": "knight"}),
    ("lootGrant", {"characterId": "hunter", "gold": 500, "items": lines("amulet")}),
    ("lootTake", {"characterId": "hunter", "gold": 18, "items": lines("arrows")}),
    ("healthAdjust", {"characterId": "knight", "amount": -99}),
    ("attributesSet", {"characterId": "knight", "strength": 0, "endurance": 0}),
    ("modifierSet", {"characterId": "hunter", "name": "Fiebre", "stat": "MAX_HEALTH", "value": -4}),
    ("modifierSet", {"characterId": "knight", "name": "VENENO", "stat": "MELEE", "value": -5}),
    ("modifierLift", {"characterId": "knight", "name": "Veneno"}),
    ("meleeRoll", {"attackerId": "hunter", "targetId": "goblin", "dice": faces(6, 6, 4, 4, 1)}),
    ("shotRoll", {"attackerId": "hunter", "targetId": "goblin", "distance": 2, "weapon": "knife"}),
    ("staffRoll", {"attackerId": "conjurer", "targetId": "goblin"}),
    ("castRoll", {"casterId": "conjurer", "spell": "Rayo", "dice": faces(1, 1, 5)}),
    ("partyRest", {"characterIds": ["knight", "hunter"], "healing": "1d6"}),
    ("innStay", {"characterIds": ["knight", "hunter"], "healing": "2"}),
    ("partyTravel", {"characterIds": ["knight", "hunter"], "distance": 100}),
    ("spellDefine", {"name": "Luz"}),
    ("spellEdit", {"spell": "Rayo", "name": "Alivio", "power": None, "damage": None, "healing": "1d4"}),
    ("spellLearn", {"characterId": "goblin", "spell": "Rayo"}),
    ("spellLearn", {"characterId": "conjurer", "spell": "Rayo", "source": "Merlín"}),
    ("spellForget", {"characterId": "conjurer", "spell": "Rayo"}),
    ("itemDefine", {"name": "Daga", "damage": "1d4"}),
    ("itemEdit", {"item": "amulet", "name": "Talismán", "effects": [{"stat": "POWER", "value": 1}]}),
    ("priceSet", {"item": "gems", "price": 9}),
    ("priceSet", {"item": "amulet", "price": 9}),
    ("campaignEdit", {"name": "Otra", "houseRules": {"sellPercent": 10, "allowOverload": True}}),
    ("characterCreate", {"name": "Roi", "characterClass": "HUNTER", "attributes": scores(7, 2, 4, 3, 2, 2)}),
    ("npcCreate", {"name": "Lobo", "attributes": scores(1, 1, 1, 1, 1, 1), "count": 3}),
    ("characterEdit", {"characterId": "knight", "name": "Bruna", "description": "Alta."}),
    ("characterArchive", {"characterId": "knight"}),
    ("characterAssign", {"characterId": "knight", "memberIds": []}),
    ("npcReveal", {"characterIds": ["goblin"]}),
    (
        "npcEdit",
        {"characterId": "goblin", "maxHealth": 1, "naturalWeapons": [{"name": "Uña", "damage": "1"}]},
    ),
]
D12 = [
    ("d12CharacterCreate", {"name": "Roi"}),
    ("d12NpcCreate", {"name": "Lobo", "count": 2}),
    ("d12CharacterEdit", {"characterId": "mage", "skills": [], "gifts": [], "items": [{"name": "Vela"}]}),
    ("d12CharacterEdit", {"characterId": "mage", "counters": [{"name": "Vida", "value": 30}]}),
    ("d12CounterAdjust", {"characterId": "mage", "counter": "Vida", "amount": -99}),
    ("d12ItemAdjust", {"characterId": "mage", "item": "Vela", "amount": 2}),
    ("d12ItemBuy", {"characterId": "mage", "item": "Vela", "price": 4, "counter": "Monedas"}),
    ("d12MagicRoll", {"characterId": "mage", "damage": "1d6", "dice": faces(20, 6), **VIDA}),
    ("d12DamageRoll", {"characterId": "mage", "weapon": "Daga", **VIDA}),
    ("d12GiftRoll", {"characterId": "mage", "gift": "Manos cálidas", "dice": faces(9, 4), **VIDA}),
]

WORLD = """{ catalog { name price effects { stat } } campaign {
  name houseRules { sellPercent allowOverload } spells { name power damage healing }
  characters { nodes { name mine visibility description markdown sheet { health spells { source } } } }
  d12Characters { nodes { name markdown } }
} }"""


@pytest.fixture(scope="module")
def two_d6_scene(api):
    gm = new_campaign(api)
    ids = {who: getattr(gm, who)()["id"] for who in ("knight", "hunter", "conjurer", "goblin")}
    gm.do("npcReveal", characterIds=[ids["goblin"]], visibility="ON_STAGE")
    gm.do("healthAdjust", characterId=ids["knight"], amount=-3)
    gm.do("modifierSet", characterId=ids["knight"], name="Veneno", stat="MELEE", value=-2)
    gm.do("itemDefine", name="Amuleto", englishName="Amulet")
    gm.do("spellDefine", name="Rayo", power=16, damage="1d6")
    gm.do("spellLearn", characterId=ids["conjurer"], spell="Rayo")
    return gm, ids


@pytest.fixture(scope="module")
def d12_scene(api):
    gm = new_campaign(api, "D12")
    return gm, {"mage": gm.mage()["id"], "ally": gm.mage(counters=[{"name": "Vida", "value": 3}])["id"]}


@pytest.mark.parametrize(("operation", "given"), TWO_D6 + D12, ids=[name for name, _ in TWO_D6 + D12])
def test_an_undo_leaves_all_as_it_was_before_the_event(request, operation, given):
    gm, ids = request.getfixturevalue("d12_scene" if operation.startswith("d12") else "two_d6_scene")
    given = given | {field: ids[who] for field, who in given.items() if field.endswith("Id")}
    given |= {field: [ids[who] for who in many] for field, many in given.items() if field.endswith("Ids")}
    before = gm.graphql(WORLD)
    done = gm.do(operation, **given)
    assert gm.graphql(WORLD) != before
    undone = undo(gm, done)
    assert gm.graphql(WORLD) == before
    assert undone["summary"].startswith(f"Undone: {KIND_NAMES[operation].en}")
    assert undone["event"]["result"]["citedEventId"] == done["event"]["id"]
    assert gm.call("event", id=done["event"]["id"]) == done["event"] | {"undone": True}


def test_undoing_one_hit_of_ten_gives_back_that_hits_wounds(gm):
    knight, ogre = gm.knight(), gm.goblin(maxHealth=100)
    hits = [
        gm.do("meleeRoll", attackerId=knight["id"], targetId=ogre["id"], dice=faces(6, 6, 1 + n % 7))
        for n in range(10)
    ]
    before = gm.sheet(ogre)["health"]
    undo(gm, hits[4])
    assert gm.sheet(ogre)["health"] == before + 5


def test_health_goes_back_by_what_was_really_applied_and_within_its_bounds(gm):
    knight = gm.knight()
    *_, overkill, healing, _ = (
        gm.do("healthAdjust", characterId=knight["id"], amount=amount) for amount in (-15, -99, 10, -9)
    )
    undo(gm, overkill)
    assert gm.sheet(knight)["health"] == 3
    undo(gm, healing)
    assert gm.sheet(knight)["health"] == 0


def test_an_undo_is_never_refused_for_load(gm):
    knight = gm.knight()
    dropped = gm.do("equipmentDrop", characterId=knight["id"], items=lines("adventurer-kit"))
    gm.do("equipmentBuy", characterId=knight["id"], items=lines(rope=2))
    undo(gm, dropped)
    assert gm.sheet(knight)["load"] == 14


def test_undoing_a_creation_archives_the_character_with_all_that_it_has(gm):
    knight = gm.knight()
    gm.do("lootGrant", characterId=knight["id"], items=lines("map"))
    gm.do("eventUndo", eventId=gm.history()[0]["id"])
    (archived,) = gm.campaign("characters", archived=True)["nodes"]
    assert carried(archived["sheet"])["map"] == 1


def reason(gm, answer):
    fault = refused_unchanged(gm, "eventUndo", eventId=answer["event"]["id"])
    assert (fault["code"], fault["field"]) == ("CANNOT_UNDO", ["eventId"])
    return fault["message"]


def test_an_event_is_undone_once_and_neither_an_undo_nor_a_removal_ever(gm):
    roll = gm.do("diceRoll", expression="1d6")
    assert "Do the action again" in reason(gm, undo(gm, roll))
    assert "undone already" in reason(gm, roll)
    assert "Invite it again" in reason(gm, gm.do("memberRemove", memberId=gm.invite().member_id))


@pytest.mark.parametrize(
    ("first", "later", "why"),
    [
        (
            ("equipmentBuy", {"items": lines("shield")}),
            ("equipmentSell", {"items": lines("shield")}),
            "no longer carries",
        ),
        (
            ("equipmentBuy", {"items": lines("shield")}),
            ("equipmentStow", {"item": "shield"}),
            "what is equipped",
        ),
        (("lootGrant", {"gold": 10}), ("equipmentBuy", {"items": lines(map=3)}), "owing 9 gold"),
        (("lootTake", {"gold": 21}), ("lootGrant", {"gold": 1_000_000}), "1000000"),
        (("characterEdit", {"name": "Bruna"}), ("characterEdit", {"name": "Hilda"}), "the name"),
        (("attributesSet", {"strength": 7}), ("attributesSet", {"strength": 8}), "the attributes"),
        (("characterArchive", {}), ("characterRestore", {}), "whether it is archived"),
        (
            ("modifierSet", {"name": "Fe", "stat": "POWER", "value": 1}),
            ("modifierLift", {"name": "Fe"}),
            "that modifier",
        ),
    ],
)
def test_what_has_changed_since_on_a_sheet_stops_an_undo_until_it_is_undone(gm, first, later, why):
    id = gm.knight()["id"]
    first, later = (gm.do(operation, characterId=id, **given) for operation, given in (first, later))
    assert why in reason(gm, first)
    undo(gm, later)
    undo(gm, first)


def test_a_transfer_is_undone_for_both_or_for_neither(gm):
    knight, hunter = gm.knight(), gm.hunter()
    given = gm.do("equipmentTransfer", characterId=knight["id"], targetId=hunter["id"], gold=12)
    gm.do("equipmentBuy", characterId=hunter["id"], items=lines(map=3))
    assert "Íñigo" in reason(gm, given)
    assert gm.sheet(knight)["gold"] == 9


def test_an_undo_never_puts_a_shield_beside_a_two_handed_weapon(gm):
    id = gm.knight()["id"]
    gm.do("equipmentBuy", characterId=id, items=lines("shield", "staff"))
    stowed = gm.do("equipmentStow", characterId=id, item="shield")
    gm.do("equipmentEquip", characterId=id, item="staff")
    assert "two-handed" in reason(gm, stowed)


def test_wounds_applied_later_are_undone_first_and_can_then_be_applied_again(gm):
    ogre = gm.goblin(maxHealth=20)
    held = gm.do("meleeRoll", targetId=ogre["id"], damage="3", modifier=20, hold=True)
    applied = gm.do("woundsApply", eventId=held["event"]["id"])
    assert "Undo that first" in reason(gm, held)
    undo(gm, applied)
    assert gm.do("woundsApply", eventId=held["event"]["id"])["character"]["sheet"]["health"] == 17


def test_an_undo_never_hides_a_character_from_its_player(gm):
    goblin, ana = gm.goblin(), gm.invite()
    shown = gm.do("npcReveal", characterIds=[goblin["id"]])
    gm.do("characterAssign", characterId=goblin["id"], memberIds=[ana.member_id])
    assert "who plays it" in reason(gm, shown)
    freed = gm.do("characterAssign", characterId=goblin["id"], memberIds=[])
    undo(gm, shown)
    assert "what players know" in reason(gm, freed)


@pytest.mark.parametrize("thing", ["item", "spell"])
def test_an_undo_never_gives_back_a_name_that_has_been_taken(gm, thing):
    gm.do(f"{thing}Define", name="Luz")
    renamed = gm.do(f"{thing}Edit", **{thing: "Luz"}, name="Sol")
    gm.do(f"{thing}Define", name="LUZ")
    assert "exists already" in reason(gm, renamed)


def test_an_undo_never_makes_a_spell_both_harm_and_heal(gm):
    gm.do("spellDefine", name="Luz", damage="1d6")
    harmless = gm.do("spellEdit", spell="Luz", damage=None)
    gm.do("spellEdit", spell="Luz", healing="1d6")
    assert "not both" in reason(gm, harmless)


def test_a_house_rule_goes_back_alone_and_only_while_it_stands(gm):
    first, _, rename = (
        gm.do("campaignEdit", **change)
        for change in (
            {"houseRules": {"sellPercent": 1}},
            {"houseRules": {"sellPercent": 2}},
            {"name": "Otra"},
        )
    )
    gm.do("campaignEdit", houseRules={"sellPercent": 3})
    assert "that house rule" in reason(gm, first)
    undo(gm, rename)
    assert (gm.campaign("name"), gm.campaign("houseRules")["sellPercent"]) == ("La Marca", 3)


def test_a_counter_never_goes_below_0_or_comes_back_beside_a_namesake(d12_gm):
    gm, id = d12_gm, d12_gm.mage()["id"]
    earned, _ = (gm.do("d12CounterAdjust", characterId=id, counter="Monedas", amount=n) for n in (5, -12))
    assert "2 short" in reason(gm, earned)
    cleared = gm.do("d12CharacterEdit", characterId=id, counters=[])
    assert "that counter" in reason(gm, earned)
    gm.do("d12CharacterEdit", characterId=id, counters=[{"name": "VIDA", "value": 1}])
    assert '"VIDA"' in reason(gm, cleared)
    assert counters(gm, {"id": id}) == {"VIDA": 1}


def test_things_come_back_to_their_line_however_it_is_spelled_now(d12_gm):
    gm, id = d12_gm, d12_gm.mage(items=[{"name": "Poción"}])["id"]
    drunk = gm.do("d12ItemAdjust", characterId=id, item="Poción", amount=-1)
    gm.do("d12ItemAdjust", characterId=id, item="pocion", amount=2)
    undo(gm, drunk)
    assert gm.call("d12Character", id=id)["sheet"]["items"] == [{"name": "pocion", "quantity": 3}]


def test_an_event_that_is_not_the_campaigns_is_not_found(gm, d12_gm):
    for id in (d12_gm.do("diceRoll", expression="1d6")["event"]["id"], "0", "x", "9" * 30):
        assert gm.refusal("eventUndo", eventId=id)["code"] == "NOT_FOUND"
