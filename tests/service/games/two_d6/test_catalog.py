import pytest

from tests.support.client import faces
from tests.support.play import carried, lines, numbers, refused_unchanged


def prices(member):
    return {item["name"]: item["price"] for item in member.call("catalog")}


def test_a_price_is_the_campaigns_own_and_can_be_cleared(gm, stranger):
    gm.do("priceSet", item="gemas", price=7)
    gm.do("priceSet", item="sword", price=0)
    assert prices(gm) == prices(stranger) | {"Gems": 7, "Sword": 0}
    bought = gm.do("equipmentBuy", characterId=gm.knight()["id"], items=lines("gems"))
    assert numbers(bought["character"]["sheet"], "gold power") == (14, 10)
    for item in ("gems", "sword"):
        gm.do("priceSet", item=item)
    assert prices(gm) == prices(stranger)


def test_a_sling_of_the_campaigns_own_is_bought_and_shot(gm):
    stones = gm.do("itemDefine", name="Piedras", price=1, packSize=10)["item"]
    gm.do(
        "itemDefine",
        name="Honda",
        englishName="Sling",
        price=2,
        damage="d4",
        use="SHOOTING",
        ammunition="piedras",
    )
    knight = gm.knight()
    gm.do("equipmentBuy", characterId=knight["id"], items=lines("sling", "Piedras"))
    shot = gm.do("shotRoll", attackerId=knight["id"], distance=6, dice=faces(1, 1, 4, 2))
    assert (shot["damage"]["total"], carried(shot["attacker"]["sheet"])[stones["id"]]) == (6, 9)


def test_an_edit_reaches_whoever_carries_the_item(gm):
    gm.do("itemDefine", name="Amuleto", effects=[{"stat": "MAX_HEALTH", "value": 3}])
    id = gm.knight()["id"]
    gm.do("lootGrant", characterId=id, items=lines("amuleto"))
    gm.do("healthAdjust", characterId=id, amount=3)
    gm.do("itemEdit", item="amuleto", name="Amuleto roto", load=1, effects=[])
    assert numbers(gm.sheet({"id": id}), "health maxHealth load") == (17, 17, 11)
    assert gm.do("healthAdjust", characterId=id, amount=-1)["summary"] == "Brunilda: health −1 (17 → 16)."


def test_a_retired_item_is_kept_used_and_sold_but_no_longer_bought(gm):
    gm.do("itemDefine", name="Daga", price=4, damage="1d4")
    dagger = {"characterId": (id := gm.knight()["id"]), "items": lines("daga")}
    gm.do("equipmentBuy", **dagger)
    gm.do("itemEdit", item="daga", retired=True)
    assert "Daga" not in prices(gm)
    assert "retired" in gm.refusal("equipmentBuy", **dagger)["message"]
    assert "Daga" in gm.do("meleeRoll", attackerId=id, weapon="daga")["summary"]
    assert gm.do("equipmentSell", **dagger)["goods"]["gold"] == 2


@pytest.mark.parametrize(
    ("item", "field"),
    [
        ({"name": "ESPADA"}, "name"),
        ({"name": "Posada"}, "name"),
        ({"englishName": "leather-armor"}, "name"),
        ({"damage": "1d"}, "damage"),
        ({"damage": "+".join(["d6"] * 300)}, "damage"),
        ({"twoHanded": True}, "damage"),
        ({"damage": "1d4", "slot": "HEAD"}, "slot"),
        ({"armor": "LIGHT"}, "slot"),
        ({"damage": "1d4", "ammunition": "arrows"}, "use"),
        ({"damage": "1d4", "use": "SHOOTING", "ammunition": "fists"}, "ammunition"),
        ({"price": 1_000_001}, "price"),
    ],
)
def test_an_item_that_makes_no_sense_is_refused(gm, item, field):
    assert gm.refusal("itemDefine", **{"name": "Cosa"} | item)["field"] == [field]


def test_only_the_price_of_the_books_items_changes(gm):
    assert "priceSet" in refused_unchanged(gm, "itemEdit", item="sword", load=0)["message"]
