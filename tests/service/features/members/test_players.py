"""Any member sees who plays which character."""

from tests.support.campaigns.tables import laid_table


def labels(member, **filters):
    return [each["label"] for each in member.campaign("players", "nodes { label }", **filters)["nodes"]]


def test_an_observer_sees_who_plays_what_and_nothing_of_tokens_or_hidden_sheets(api):
    table = laid_table(api)
    page = table.observer.http("GET", "/v1/players").json()
    assert [(each["label"], each["role"], each["characterIds"]) for each in page["nodes"]] == [
        ("GM", "GM", [table.hero]),
        ("Ana", "PLAYER", [table.hero]),
        ("Olalla", "OBSERVER", []),
    ]
    assert "token" not in str(page)
    assert labels(table.observer, characterId=table.foe) == labels(table.observer, characterId="0" * 24) == []


def test_a_characters_players_are_paged_and_lose_whoever_leaves(gm):
    id = gm.knight()["id"]
    ana, breo, cid, _ = (gm.invite(label=label) for label in ("Ana", "Breo", "Cid", "Duna"))
    gm.do("characterAssign", characterId=id, memberIds=[each.member_id for each in (cid, ana, breo)])
    gm.do("memberRemove", memberId=breo.member_id)
    first = ana.campaign("players", characterId=id, first=1)
    assert (first["totalCount"], first["pageInfo"]["hasNextPage"], first["nodes"][0]["label"]) == (
        2,
        True,
        "Ana",
    )
    assert labels(ana, characterId=id, after=first["pageInfo"]["endCursor"]) == ["Cid"]


def test_a_token_has_a_label_of_its_own(gm):
    ana = gm.invite()
    ana.do("tokenCreate", memberId=ana.member_id, tokenLabel=" Móvil ")
    viewer = ana.call("viewer", "label tokens { label }")
    assert viewer == {"label": "Ana", "tokens": [{"label": None}, {"label": "Móvil"}]}
