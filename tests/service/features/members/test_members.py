import pytest

from tests.support.client import Client
from tests.support.play import numbers


def test_a_new_campaign_is_read_in_the_answer_that_makes_it(stranger):
    select = "token campaign { name system houseRules { sellPercent allowOverload } members { totalCount } }"
    made = stranger.speaking("es").call(
        "campaignCreate", select=select, name=" La  Marca", houseRules={"sellPercent": 0}
    )
    assert made["campaign"] == {
        "name": "La Marca",
        "system": "TWO_D6",
        "houseRules": {"sellPercent": 0, "allowOverload": False},
        "members": {"totalCount": 1},
    }
    assert numbers(Client(stranger.url, made["token"]).call("viewer"), "role label") == ("GM", "DJ")
    assert stranger.call("viewer") is None


def test_a_player_controls_what_it_is_given_and_what_it_makes(gm):
    given, other = gm.knight(), gm.hunter()
    ana = gm.invite(characters=[given])
    made = ana.conjurer(dice=None)
    assert ana.call("viewer")["characterIds"] == [given["id"], made["id"]]
    assert ana.denial("characterEdit", characterId=other["id"], name="Mío") == "FORBIDDEN"


def test_a_character_changes_hands(gm):
    knight = gm.knight()
    ana, beto = gm.invite(characters=[knight]), gm.invite(label="Beto")
    assigned = gm.do("characterAssign", characterId=knight["id"], memberIds=[beto.member_id])
    assert assigned["summary"] == "Brunilda is now played by Beto."
    assert ana.denial("meleeRoll", attackerId=knight["id"]) == "FORBIDDEN"
    assert beto.do("meleeRoll", attackerId=knight["id"])["attacker"]["mine"]


def test_neither_an_observer_nor_a_hidden_sheet_is_played(gm):
    for character, member in ((gm.knight(), gm.invite("OBSERVER")), (gm.goblin(), gm.invite())):
        fault = gm.refusal("characterAssign", characterId=character["id"], memberIds=[member.member_id])
        assert fault["field"] == ["memberIds"]


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({}, "INVALID_INPUT"),
        ({"role": "PLAYER", "memberId": "someone"}, "INVALID_INPUT"),
        ({"memberId": "nobody"}, "NOT_FOUND"),
        ({"role": "PLAYER", "characterIds": ["nobody"]}, "NOT_FOUND"),
    ],
)
def test_a_faulty_invitation_adds_nobody(gm, given, code):
    assert gm.refusal("tokenCreate", **given)["code"] == code
    assert gm.campaign("members")["totalCount"] == 1


def test_a_member_makes_and_revokes_its_own_tokens_and_nobody_elses(gm):
    ana, beto = gm.invite(), gm.invite()
    phone = Client(ana.url, ana.do("tokenCreate", memberId=ana.member_id)["token"])
    phone.do("tokenRevoke", tokenId=ana.token_id)
    assert ana.denial("viewer") == "UNAUTHENTICATED"
    assert phone.call("viewer")["memberId"] == ana.member_id
    assert phone.refusal("tokenRevoke", tokenId=ana.token_id)["code"] == "NOT_FOUND"
    assert phone.denial("tokenRevoke", tokenId=beto.token_id) == "FORBIDDEN"
    assert phone.denial("tokenCreate", memberId=beto.member_id) == "FORBIDDEN"
    assert (
        phone.denial("tokenCreate", memberId=ana.member_id, characterIds=[gm.knight()["id"]]) == "FORBIDDEN"
    )


def test_a_member_holds_at_most_fifty_tokens(gm):
    id = gm.invite().member_id
    for _ in range(49):
        gm.do("tokenCreate", memberId=id)
    assert gm.refusal("tokenCreate", memberId=id)["code"] == "LIMIT_EXCEEDED"


def test_a_campaign_always_keeps_a_gm_who_can_get_in(gm):
    me = gm.call("viewer")["memberId"]
    assert gm.refusal("memberRemove", memberId=me)["field"] == ["memberId"]
    second = gm.invite("GM")
    second.do("tokenRevoke", tokenId=second.token_id)
    assert "last token" in gm.refusal("tokenRevoke", tokenId=gm.token_id)["message"]
    gm.do("tokenCreate", memberId=me)
    gm.do("tokenRevoke", tokenId=gm.token_id)


def test_a_removed_member_loses_its_tokens_and_leaves_its_characters_and_events(gm):
    ana = gm.invite()
    gm.invite("OBSERVER", label=" ")
    knight = ana.knight(dice=None)
    gm.do("memberRemove", memberId=ana.member_id)
    assert ana.denial("viewer") == "UNAUTHENTICATED"
    assert gm.refusal("tokenCreate", memberId=ana.member_id)["code"] == "NOT_FOUND"
    assert [member["label"] for member in gm.campaign("members")["nodes"]] == ["GM", "Observer"]
    assert (gm.sheet(knight), gm.history()[0]["actor"]) == (knight["sheet"], "Ana")


def test_an_invitation_is_drawn_as_a_square_with_its_corner_marks(gm):
    rows = gm.call("qrCode", text="https://mesa.example/#Íñigo")
    assert {len(row) for row in rows} == {len(rows)}
    assert rows[0][:8] == rows[-1][:8] == rows[0][::-1][:8] == "11111110"
    assert len(gm.call("qrCode", text="🎲" * 500)) > len(rows)
