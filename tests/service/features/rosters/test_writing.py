import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.rosters import (
    D12,
    D12_RULES,
    TWO_D6,
    TWO_D6_RULES,
    read_roster,
)
from tirada_rules.text import Language
from tirada_service.features.rosters.formulas import guarded, unguarded
from tirada_service.features.rosters.reading import examine_roster
from tirada_service.features.rosters.writing import RosterFormat, template


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("'=+-@ \t\ra"))
def test_the_guard_leaves_no_formula_and_can_always_be_undone(text):
    assert not guarded(text).lstrip().startswith(tuple("=+-@"))
    assert unguarded(guarded(text)) == text


def test_importing_rosters_does_not_load_openpyxl():
    check = "import sys, tirada_service.app; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize("format", RosterFormat)
@pytest.mark.parametrize(("its_own", "asked"), [(D12, TWO_D6_RULES), (TWO_D6, D12_RULES)])
def test_a_roster_of_the_other_game_is_called_so(its_own, asked, format):
    file = template(format, Language.ES, its_own)
    (problem,) = examine_roster(file, asked, 9).refusal.problems
    assert f"not of the {asked.campaign.system.label} game. Send them" in problem.message.en


@pytest.mark.parametrize(("layout", "rules"), [(TWO_D6, TWO_D6_RULES), (D12, D12_RULES)])
@pytest.mark.parametrize("language", Language)
def test_the_templates_example_is_a_legal_row_that_is_read_only_under_another_name(layout, rules, language):
    for format in RosterFormat:
        refusal = examine_roster(template(format, language, layout), rules, 9).refusal
        assert "no characters" in str(refusal)
    renamed = template(RosterFormat.CSV, language, layout).replace(b"\nE", b"\nX")
    assert len(read_roster(renamed, rules, 9).drafts) == 1
