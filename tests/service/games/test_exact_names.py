"""Ñ is a letter: Caña and Cana are two names, and one typed with n finds Caña only where there is no Cana."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.chat import done
from tests.support.client import new_campaign


def names(member, character, field):
    return [each["name"] for each in member.sheet(character)[field]]


def test_conditions_are_set_lifted_and_undone_apart_and_survive_an_export(api, gm):
    knight = gm.knight()
    for name in ("Peña", "Pena", "PEÑA", "독"):
        gm.do("conditionSet", characterIds=[knight["id"]], condition={"name": name})
    lifted = gm.do("conditionLift", characterIds=[knight["id"]], name="peña")["event"]["id"]
    assert names(gm, knight, "conditions") == ["Pena", "독"]

    copy = imported(api, exported(gm))
    copy.do("eventUndo", eventId=lifted)
    assert names(copy, knight, "conditions") == ["Pena", "PEÑA", "독"]
    for _ in range(2):
        copy.do("conditionLift", characterIds=[knight["id"]], name="pena")
    assert names(copy, knight, "conditions") == ["독"]


def test_a_modifier_whose_folded_name_comes_apart_survives_an_export(api, gm):
    knight = gm.knight()
    event = gm.do("modifierSet", characterId=knight["id"], name="축복", stat="POWER", value=1)["event"]
    gm.do("characterImport", file=gm.call("characterExport", id=knight["id"]))
    copy = imported(api, exported(gm))
    assert names(copy, knight, "modifiers") == ["축복"]
    copy.do("eventUndo", eventId=event["id"])
    assert names(copy, knight, "modifiers") == []


@pytest.mark.parametrize("kind", ["item", "spell"])
def test_items_and_spells_are_defined_and_edited_apart(gm, kind):
    made = {name: gm.do(f"{kind}Define", name=name)[kind]["id"] for name in ("Cana", "Caña")}
    for name, id in made.items():
        assert gm.do(f"{kind}Edit", **{kind: name.upper()}, description=name)[kind]["id"] == id
    assert gm.refusal(f"{kind}Define", name="CAÑÁ")["code"] == "INVALID_INPUT"


def test_an_imported_character_keeps_its_own_item_beside_one_with_n(api, gm):
    gm.do("itemDefine", name="Caña")
    file = gm.call("characterExport", id=gm.goblin(items=[{"item": "Caña"}])["id"])
    other = new_campaign(api)
    other.do("itemDefine", name="Cana")
    id = other.do("characterImport", file=file)["characterId"]
    assert [line["item"]["name"] for line in other.sheet({"id": id})["inventory"]] == ["Caña"]


def test_natural_weapons_strike_apart(gm):
    claws = [{"name": "Una", "damage": "1d4"}, {"name": "Uña", "damage": "1d6"}]
    beast = gm.goblin(naturalWeapons=claws)
    for each in claws:
        blow = gm.do("meleeRoll", attackerId=beast["id"], weapon=each["name"].lower(), defense=0)
        assert blow["damage"]["expression"] == each["damage"] + "!"


def test_macros_are_saved_and_deleted_apart(gm):
    done(gm, "/macro daño = tira 7"), done(gm, "/macro dano = tira 9")
    assert [done(gm, text)["reply"] for text in ("/daño", "/dano")] == ["7 = 7", "9 = 9"]
    done(gm, "/macro dano =")
    assert done(gm, "/dano")["reply"] == "7 = 7"


def test_a_command_finds_each_of_two_characters(gm):
    gm.knight(name="Peña"), gm.knight(name="Pena")
    assert [done(gm, f"/soy {name}")["reply"] for name in ("peña", "pena")] == [
        "You play Peña.",
        "You play Pena.",
    ]
