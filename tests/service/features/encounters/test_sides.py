"""Who fights for whom."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import new_campaign
from tests.support.packs import Pack
from tests.support.play import refused_unchanged, undo


@pytest.mark.parametrize("system", ["TWO_D6", "D12"])
def test_heroes_and_the_npcs_that_players_control_are_the_party(api, system):
    gm = new_campaign(api, system)
    pack = Pack(gm, "Perro Lobo")
    pack.by_name["Héroe"] = (gm.mage if pack.is_d12 else gm.knight)(name="Héroe")["id"]
    ana = gm.invite()
    pack.start("Héroe Perro Lobo")
    gm.do("characterAssign", characterId=pack.by_name["Perro"], memberIds=[ana.member_id])
    sides = {"Héroe": "PARTY", "Perro": "PARTY", "Lobo": "FOES"}
    assert pack.combatants("side", ana) == pack.listed("side", ana) == sides


def test_a_gm_changes_a_side_for_as_long_as_the_combatant_stays(api, gm):
    pack = Pack(gm)
    pack.start()
    turned = pack.edit(party="Ogro")
    assert turned["summary"] == "With the party: Ogro. Round 1: Lobo's turn."
    assert pack.combatants("side", imported(api, exported(gm)))["Ogro"] == "PARTY"
    undo(gm, pack.edit(foes="Ogro"))
    assert (pack.combatants("side")["Ogro"], pack.listed("side")["Ogro"]) == ("PARTY", "FOES")
    pack.edit(remove="Ogro")
    pack.edit(add="Ogro")
    assert pack.combatants("side")["Ogro"] == "FOES"


def test_a_side_is_for_a_combatant_and_only_one(gm):
    pack = Pack(gm)
    pack.start("Lobo Ogro")
    both = refused_unchanged(gm, "encounterEdit", party=pack.ids("Ogro"), foes=pack.ids("Ogro"))
    outsider = refused_unchanged(gm, "encounterEdit", party=pack.ids("Rata"))
    assert (both["field"], outsider["message"]) == (["foes"], "Rata is not in this encounter.")
