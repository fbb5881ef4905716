"""Any event can say why it happened, and lists its dice in one place."""

import pytest

from tests.service.engine.test_void_rolls import CASES, ROLLING, filled, stand_ins_at
from tests.support.campaigns.tables import laid_table
from tests.support.client import faces
from tests.support.contracts.mutations import MUTATIONS, example_call, game_of
from tirada_service.engine.inputs import EventInput

NEXT = "event { dice { sides face } } userErrors { nextDie }"


@pytest.mark.parametrize(
    "name",
    [name for name, each in MUTATIONS.items() if issubclass(each.input, EventInput)],
)
def test_every_mutation_that_makes_an_event_takes_a_reason(name, api):
    table = laid_table(api, game_of(name))
    example_call(table, name)(reason="por la niebla").raise_for_status()
    (event,) = table.gm.campaign("events", "nodes { reason summary }", last=1)["nodes"]
    assert event["reason"] == "por la niebla"
    assert '— "por la niebla"' in event["summary"]


@pytest.mark.parametrize("name", ROLLING)
def test_an_event_lists_its_dice_in_the_order_thrown(name, api):
    case = CASES[name]
    table = laid_table(api, case.system)
    stand_ins = stand_ins_at(table, "2d4")
    for earlier, input in case.before.items():
        table.gm.call(earlier, **filled(input, stand_ins))
    given, thrown = filled(case.input, stand_ins), []
    if name == "hazardRoll":
        given |= {"attribute": "STRENGTH", "difficulty": 99}
    # A refusal names the next die, and each is given the highest face that differs from those just before it.
    while errors := (
        answer := table.gm.call(name, **given, dice=faces(*(die["face"] for die in thrown)), select=NEXT)
    )["userErrors"]:
        sides = errors[0]["nextDie"]
        thrown.append({"sides": sides, "face": sides - len(thrown) % min(sides, 3)})
    assert answer["event"]["dice"] == thrown != []


def test_players_get_none_of_the_dice_of_an_npc_off_stage(api):
    table = laid_table(api)
    pit = {
        "name": "Foso",
        "attribute": "STRENGTH",
        "difficulty": 99,
        "damage": "1d8",
        "dice": faces(1, 2, 3, 4, 7),
    }
    made = table.gm.do("hazardRoll", characterIds=[table.hero, table.foe], **pit)["event"]
    assert [die["face"] for die in made["dice"]] == [1, 2, 3, 4, 7]
    assert [die["face"] for die in table.player.call("event", id=made["id"])["dice"]] == [1, 2, 7]
