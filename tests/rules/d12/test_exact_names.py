import pytest

from tirada_rules import Refusal, d12
from tirada_rules.d12.character import find
from tirada_rules.d12.counters import adjust_item
from tirada_rules.d12.entries import set_entries
from tirada_rules.limits import DEFAULT_LIMITS
from tirada_rules.names import fold

ROD, GREY = d12.Rating("Caña", 5), d12.Rating("Cana", 1)


def angler(**lists):
    return d12.fill_in(d12.Character("Roi"), **lists)[0]


@pytest.mark.parametrize("skills", [(ROD, GREY), (GREY, ROD)])
def test_an_exact_match_wins_in_any_case_and_normal_form(skills):
    roi = angler(skills=skills)
    found = [find(roi, "skill", roi.skills, typed) for typed in ("CAÑA", "can\u0303a ", "cana")]
    assert found == [ROD, ROD, GREY]


def test_without_an_exact_match_an_n_stands_for_the_other_letter():
    assert find(angler(), "skill", [ROD], "cana") == ROD
    assert fold("Caña") == "cana"


def test_names_that_differ_only_in_case_are_still_duplicates():
    with pytest.raises(Refusal, match="duplicate"):
        angler(skills=[ROD, d12.Rating("CAN\u0303A", 1)])


def test_an_edit_never_takes_one_for_the_other():
    assert set_entries(angler(skills=[GREY]), {"skills": [ROD]})[0].skills == (GREY, ROD)
    assert set_entries(angler(skills=[ROD]), {"skills": [GREY, ROD]})[0].skills == (ROD, GREY)
    roi = angler(items=[d12.Possession("Caña", 1), d12.Possession("Cana", 1)])
    assert adjust_item(roi, "cana", 2, DEFAULT_LIMITS)[0].items == {"Caña": 1, "Cana": 3}
