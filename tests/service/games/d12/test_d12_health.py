"""The order of a sheet's counters, and which of them is health."""

import json

import pytest

from tests.support import jobs
from tests.support.campaigns.sagas import exported, imported
from tests.support.exports import FOLDERS, export_of, file_of, lines_of, of_type
from tests.support.play import counters, refused_unchanged, undo
from tirada_rules import d12


def listed(names):
    return [{"name": name, "value": 9, "maximum": 9} for name in names.split()]


def shown(gm, character):
    sheet = gm.call("d12Character", id=character["id"])["sheet"]
    return " ".join(each["name"] for each in sheet["counters"]), sheet["healthCounter"]


@pytest.mark.parametrize(
    ("names", "chosen", "health"),
    [
        ("Monedas VIDA Maná", None, "VIDA"),
        ("PV Monedas", None, "PV"),
        ("Vida Aguante", "aguante", "Aguante"),
        ("", None, None),
    ],
)
def test_counters_keep_their_order_and_one_is_health(api, d12_gm, names, chosen, health):
    mage = d12_gm.mage(counters=listed(names), healthCounter=chosen)
    assert shown(d12_gm, mage) == shown(imported(api, exported(d12_gm)), mage) == (names, health)


def test_each_edit_of_the_order_or_the_choice_is_kept_and_undone(d12_gm):
    mage = d12_gm.mage(counters=listed("PV Oro"))
    edits = [
        ({"counters": listed("Oro PV")}, ("Oro PV", "Oro")),
        ({"set": {"counters": listed("Aguante")}, "healthCounter": "Aguante"}, ("Oro PV Aguante", "Aguante")),
        ({"healthCounter": None}, ("Oro PV Aguante", "Oro")),
        ({"remove": {"counters": ["Oro"]}}, ("PV Aguante", "PV")),
        ({"set": {"counters": listed("Oro")}}, ("PV Aguante Oro", "PV")),
    ]
    done = []
    for edit, after in edits:
        done.append((shown(d12_gm, mage), d12_gm.do("d12CharacterEdit", characterId=mage["id"], **edit)))
        assert shown(d12_gm, mage) == after
    for before, answer in reversed(done):
        undo(d12_gm, answer)
        assert shown(d12_gm, mage) == before
    fault = refused_unchanged(d12_gm, "d12CharacterEdit", characterId=mage["id"], healthCounter="Fe")
    assert (fault["code"], fault["field"]) == ("NOT_FOUND", ["healthCounter"])


def test_what_names_no_counter_changes_each_targets_own_health(d12_gm):
    both = [d12_gm.mage(counters=listed(names)) for names in ("Monedas Vida", "PV Maná")]
    ids = [each["id"] for each in both]
    d12_gm.do("d12DamageRoll", damage="4", targetIds=ids)
    d12_gm.do("d12GiftRoll", characterId=ids[0], gift="Manos cálidas", targetIds=ids, dice={"faces": [9, 1]})
    d12_gm.do("conditionSet", characterIds=ids, condition={"name": "Veneno", "damage": "2"})
    d12_gm.do("encounterStart", characterIds=ids)
    d12_gm.do("encounterNext")
    assert d12_gm.do("d12CounterAdjust", characterId=ids[0], amount=-9)["character"]["sheet"]["fallen"]
    assert [counters(d12_gm, each) for each in both] == [{"Monedas": 9, "Vida": 0}, {"PV": 4, "Maná": 9}]
    blank = d12_gm.mage(counters=[])["id"]
    assert (
        "has no counter"
        in refused_unchanged(d12_gm, "d12DamageRoll", damage="1d4", targetIds=[blank])["message"]
    )


def test_a_batch_keeps_the_order_of_its_counters(d12_gm, worker):
    rolled = [{"name": name, "roll": "2d6"} for name in ("PV", "Monedas", "Maná")]
    jobs.succeeded(d12_gm, d12_gm.do("d12CharacterBatchStart", count=1, counters=rolled, save=True)["job"])
    (made,) = d12_gm.campaign("d12Characters", select="nodes { id }")["nodes"]
    assert shown(d12_gm, made) == ("PV Monedas Maná", "PV")


def test_a_sheet_that_the_earlier_page_ordered_keeps_that_order_until_it_is_given_another(api):
    lines = lines_of(export_of("d12", FOLDERS[1]))
    mage = of_type(lines, "character")[0]["character"]
    mage["metadata"]["tirada.counters"] = "Monedas\nVida\nManá"
    gm, kept = imported(api, file_of(lines)), ("Monedas Vida Maná", "Monedas")
    assert shown(gm, mage) == kept
    file = json.dumps({"type": "character_file", "format": 1, "character": mage})
    assert d12.adjust_counter(d12.load(file), None, -1)[1].counter == "Monedas"
    chosen = gm.do("d12CharacterEdit", characterId=mage["id"], healthCounter="Vida")
    assert shown(gm, mage) == ("Monedas Vida Maná", "Vida")
    undo(gm, chosen)
    assert shown(gm, mage) == kept
