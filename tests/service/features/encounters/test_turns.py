"""One turn each in a round, through undo, off stage, and in a fight that an earlier release left."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import new_campaign
from tests.support.exports import FOLDERS, export_of, lines_of, of_type
from tests.support.packs import Pack
from tests.support.play import refused_unchanged, undo


@pytest.fixture(params=["TWO_D6", "D12"])
def pack(api, request):
    return Pack(new_campaign(api, request.param))


def test_a_new_order_survives_an_export_with_who_has_had_a_turn(api, pack):
    pack.start()
    pack.edit(order="Ogro Rata Lobo")
    pack.gm = imported(api, exported(pack.gm))
    assert pack.turns(3) == [(1, "Ogro"), (1, "Rata"), (2, "Ogro")]


def test_undoing_a_new_order_after_a_pass_costs_nobody_a_turn(pack):
    pack.start()
    moved = pack.edit(order="Lobo Rata Ogro")
    assert pack.turns(1) == [(1, "Rata")]
    undo(pack.gm, moved)
    assert pack.turns(2) == [(1, "Ogro"), (2, "Lobo")]


def test_the_start_is_not_undone_while_a_later_step_stands(pack):
    started = pack.start()
    steps = [pack.edit(out="Rata"), pack.edit(back="Rata"), pack.gm.do("encounterNext")]
    for step in reversed(steps):
        fault = refused_unchanged(pack.gm, "eventUndo", eventId=started["event"]["id"])
        assert (fault["code"], "Undo its later steps" in fault["message"]) == ("CANNOT_UNDO", True)
        undo(pack.gm, step)
    undo(pack.gm, started)
    assert pack.gm.campaign("encounters") == []


def test_a_combatant_says_when_it_last_had_a_turn(pack):
    pack.start()
    pack.edit(out="Rata")
    pack.turns(2)
    assert pack.combatants("lastTurnRound") == {"Lobo": 2, "Ogro": 1, "Rata": None}


def test_passing_over_someone_between_two_who_are_off_stage_tells_players_nothing(pack):
    pack.gm.do("npcReveal", characterIds=pack.ids("Lobo Rata"), visibility="OFFSTAGE")
    pack.start()
    pack.edit(out="Ogro")
    ana = pack.gm.invite()

    def known():
        return ana.history(), ana.campaign("encounters"), of_type(lines_of(exported(ana)), "encounter")

    before = known()
    assert pack.turns(1) == [(1, "Rata")]
    assert known() == before


@pytest.mark.parametrize("game", ["2d6", "d12"])
class TestAFightThatFormat2LeftInMidRound:
    """It is the second and last turn of round 1."""

    @pytest.fixture
    def old(self, api, game):
        gm = imported(api, export_of(game, FOLDERS[1]))
        old = Pack(gm, names="")
        old.by_name = old.combatants("characterId")
        old.first, old.second = old.by_name
        old.latest = lambda kind: {"event": gm.history(kind=kind)[-1]}
        return old

    def test_goes_on_with_no_second_turn(self, old):
        old.gm.do("encounterEdit", order=list(old.by_name.values())[::-1])
        assert old.turns(2) == [(2, old.second), (2, old.first)]

    def test_has_its_pass_undone_only_once_what_rests_on_it_is(self, old):
        passed = old.latest("encounterNext")
        moved = old.gm.do("encounterEdit", order=list(old.by_name.values())[::-1])
        assert old.gm.refusal("eventUndo", eventId=passed["event"]["id"])["code"] == "CANNOT_UNDO"
        undo(old.gm, moved)
        undo(old.gm, passed)
        assert old.turns(2) == [(1, old.second), (2, old.first)]

    def test_has_its_start_undone_only_after_its_steps(self, old):
        started = old.latest("encounterStart")
        for kind in ("encounterNext", "encounterEdit"):
            assert old.gm.refusal("eventUndo", eventId=started["event"]["id"])["code"] == "CANNOT_UNDO"
            undo(old.gm, old.latest(kind))
        undo(old.gm, started)
