"""A sheet is edited an entry at a time, and the rest of it is never written back."""

import pytest


@pytest.fixture
def edit(d12_gm):
    id = d12_gm.mage()["id"]

    def edit(how="do", **changes):
        return getattr(d12_gm, how)("d12CharacterEdit", characterId=id, **changes)

    edit.id = id
    return edit


def listed(answer, field, *keys):
    return [tuple(each[key] for key in ("name", *keys)) for each in answer["character"]["sheet"][field]]


def test_adding_a_skill_leaves_a_wound_and_the_other_skills_alone(d12_gm, edit):
    d12_gm.do("d12CounterAdjust", characterId=edit.id, counter="Vida", amount=-7)
    edit(set={"skills": [{"name": "Nadar", "circles": 1}]})
    answer = edit(set={"skills": [{"name": "Sigilo", "circles": 2}, {"name": "PELEA", "circles": 5}]})
    assert listed(answer, "skills", "circles") == [("Pelea", 5), ("Nadar", 1), ("Sigilo", 2)]
    assert listed(answer, "counters", "value") == [("Vida", 13), ("Monedas", 10)]
    assert [change["path"] for change in answer["event"]["changes"]] == [["d12", "skills"]]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"name": "vida", "maximum": 30}, ("Vida", 20, 30)),
        ({"name": "Vida", "maximum": 8}, ("Vida", 8, 8)),
        ({"name": "Vida", "maximum": None}, ("Vida", 20, None)),
        ({"name": "Vida", "value": 0}, ("Vida", 0, 20)),
        ({"name": "Maná", "maximum": 6}, ("Maná", 6, 6)),
        ({"name": "Fama"}, ("Fama", 0, None)),
    ],
)
def test_what_is_left_out_of_a_counter_stays(edit, given, expected):
    assert expected in listed(edit(set={"counters": [given]}), "counters", "value", "maximum")


def test_entries_are_removed_before_others_are_set_in_one_event(d12_gm, edit):
    before = d12_gm.call("d12Character", id=edit.id)["sheet"]
    answer = edit(
        remove={"skills": ["pelea"], "gifts": ["manos calidas"], "counters": ["Monedas"]},
        set={"attributes": [{"name": "Pelea", "circles": 1}], "weapons": [{"name": "Vara", "damage": "D6"}]},
    )
    assert listed(answer, "skills") == listed(answer, "gifts") == []
    assert listed(answer, "attributes") == [("Destreza",), ("Pelea",)]
    assert listed(answer, "weapons", "damage") == [("Daga", "1d4+1"), ("Vara", "1d6")]
    d12_gm.do("eventUndo", eventId=answer["event"]["id"])
    assert d12_gm.call("d12Character", id=edit.id)["sheet"] == before


def test_a_fault_is_placed_in_the_input_and_not_in_the_sheet(edit):
    hundred = [{"name": f"Arte {n}", "circles": 1} for n in range(100)]
    for changes, code, field in [
        ({"set": {"skills": [{"name": "Nadar", "circles": 21}]}}, "INVALID_INPUT", "set.skills.0.circles"),
        ({"set": {"skills": [{"name": "destreza", "circles": 1}]}}, "INVALID_INPUT", "set"),
        ({"set": {"skills": hundred}}, "LIMIT_EXCEEDED", "set.skills"),
        ({"set": {"counters": [{"name": "Vida", "value": 21}]}}, "INVALID_INPUT", "set.counters.0.value"),
        ({"remove": {"skills": ["Pelea", "Pelae"]}}, "NOT_FOUND", "remove.skills.1"),
    ]:
        fault = edit("refusal", **changes)
        assert (fault["code"], ".".join(fault["field"])) == (code, field)
