"""`node(id:)` and `edges`, which Relay needs."""

import pytest

from tests.support.campaigns.tables import laid_table
from tests.support.client import SCHEMA, new_campaign

CONNECTIONS = [name for name in SCHEMA.type_map if name.endswith("Connection")]


def type_of(member, id):
    found = member.call("node", "__typename id", id=id)
    assert found is None or found["id"] == id
    return found and found["__typename"]


@pytest.mark.parametrize(("system", "character"), [("TWO_D6", "Character"), ("D12", "D12Character")])
def test_node_finds_each_type_in_the_callers_campaign_and_nothing_in_another(api, system, character):
    table = laid_table(api, system)
    job = table.player.do("bulkRollStart", expression="1d6")["job"]["id"]
    ids = {"Campaign": table.gm.campaign("id"), character: table.hero, "Event": table.event, "Job": job}
    ids["Encounter"] = table.gm.do("encounterStart", characterIds=[table.hero])["encounter"]["id"]
    assert [type_of(table.player, id) for id in ids.values()] == list(ids)
    foreigner = new_campaign(api, system)
    assert {type_of(foreigner, id) for id in ids.values()} == {None}
    table.gm.do("jobDelete", jobId=job)


def test_node_hides_from_a_player_a_secret_roll_anothers_job_an_npc_off_stage_and_a_hidden_sheet(api):
    table = laid_table(api)
    secret = table.gm.do("diceRoll", expression="1d6", secret=True)["event"]["id"]
    job = table.gm.do("bulkRollStart", expression="1d6")["job"]["id"]
    assert [type_of(table.gm, id) for id in (secret, job, table.foe)] == ["Event", "Job", "Character"]
    assert [type_of(table.player, id) for id in (secret, job, table.foe)] == [None, None, None]
    table.gm.do("npcReveal", characterIds=[table.foe], visibility="ON_STAGE")
    select = "id sheet { health } description"
    assert table.player.call("node", f"... on Character {{ {select} }}", id=table.foe) == table.player.call(
        "character", select, id=table.foe
    )
    table.gm.do("jobDelete", jobId=job)


@pytest.mark.parametrize("id", ["", "0", "knife", "f" * 24, "9" * 16, "a:b", "ñ" * 300])
def test_node_is_null_for_an_id_of_nothing(gm, id):
    assert type_of(gm, id) is None


@pytest.mark.parametrize("name", CONNECTIONS)
def test_every_connection_has_edges_of_its_nodes(name):
    fields = SCHEMA.type_map[name].fields
    node = name.removesuffix("Connection")
    assert (str(fields["edges"].type), str(fields["nodes"].type)) == (f"[{node}Edge!]!", f"[{node}!]!")
    edge = {name: str(field.type) for name, field in SCHEMA.type_map[f"{node}Edge"].fields.items()}
    assert edge == {"node": f"{node}!", "cursor": "String!"}


@pytest.mark.parametrize("field", ["characters", "d12Characters", "members", "events", "jobs"])
def test_a_page_goes_on_from_the_cursor_of_any_edge(api, field):
    table = laid_table(api, "D12" if field == "d12Characters" else "TWO_D6")
    jobs = [table.gm.do("bulkRollStart", expression="1d6")["job"]["id"] for _ in range(2 * (field == "jobs"))]
    page = table.gm.campaign(field, "nodes { id } edges { cursor node { id } }")
    assert [edge["node"] for edge in page["edges"]] == page["nodes"]
    following = table.gm.campaign(field, "nodes { id }", after=page["edges"][0]["cursor"])
    assert following["nodes"] == page["nodes"][1:] != []
    for job in jobs:
        table.gm.do("jobDelete", jobId=job)
