"""Which campaign a channel has, and who is who in it."""

import pytest

from tests.support.discord.tables import Table, seat_in, seat_of

pytestmark = pytest.mark.conformance


def test_only_a_manager_starts_a_campaign_and_a_channel_has_one(discord):
    channel, gm, ana = discord.channel(), discord.person("Xoán", manages_channels=True), discord.person("Ana")

    assert "/campaign start" in ana.use(channel, "roll", text="2d6").private
    assert "may manage" in ana.use(channel, "campaign start", name="Mía", game="D12").private
    started = gm.use(channel, "campaign start", name="La Marca", game="TWO_D6")
    again = gm.use(channel, "campaign start", name="Otra", game="D12")

    assert started.public.startswith("La Marca begins, with Xoán as its GM.")
    assert (again.public, "has a campaign already" in again.private) == ("", True)


def test_a_thread_follows_its_channel_and_a_channel_not_its_category(discord):
    table = Table(discord)

    in_a_thread = table.ana.use(discord.thread(table.channel), "roll", text="1d6 # en el hilo")
    next_door = table.ana.use(discord.channel(), "roll", text="1d6")

    (roll,) = table.seat_of(table.gm).history(kind="diceRoll")
    assert (roll["actor"], roll["summary"]) == ("Ana", in_a_thread.public)
    assert "no campaign" in next_door.private


def test_the_link_to_the_table_is_private_and_seats_its_author_for_a_day(discord):
    table = Table(discord)

    assert table.ana.use(table.channel, "table").public == ""

    gm, ana = (table.seat_of(person).call("viewer") for person in (table.gm, table.ana))
    assert (gm["role"], gm["label"]) == ("GM", "Xoán")
    assert (ana["role"], ana["label"], ana["externalId"]) == ("PLAYER", "Ana", f"discord:{table.ana.id}")
    assert all(token["expiresAt"] for token in ana["tokens"])
    assert "#join=" not in discord.in_public()


def test_an_invitation_ties_a_channel_and_its_code_stays_private(discord, gm):
    channel, xoan = discord.channel(), discord.person("Xoán", manages_channels=True)
    code = gm.do("invitationCreate", role="GM", delegate=True)["code"]

    linked = xoan.use(channel, "campaign link", invitation=f" {code.lower()} ")
    gm.do("memberEdit", memberId=gm.call("viewer")["memberId"], externalId=linked.private.split()[-1])
    xoan.use(channel, "npc", text="Trasgo 3 2 2 2 1 1")

    assert linked.public.endswith("This channel now plays La Marca.")
    assert code.lower() not in discord.in_public()
    assert gm.history(kind="npcCreate")[0]["memberId"] == gm.call("viewer")["memberId"]
    another = gm.do("invitationCreate", role="GM", delegate=True)["code"]
    assert "in another channel" in xoan.use(discord.channel(), "campaign link", invitation=another).private


@pytest.mark.parametrize("terms", [{}, {"role": "OBSERVER", "delegate": True}], ids=["plain", "observer"])
def test_an_invitation_that_lets_nobody_play_leaves_the_channel_free(discord, gm, terms):
    channel, xoan = discord.channel(), discord.person("Xoán", manages_channels=True)

    refused = xoan.use(channel, "campaign link", invitation=gm.do("invitationCreate", **terms)["code"])

    assert (refused.public, "with delegate" in refused.private) == ("", True)
    assert "no campaign" in xoan.use(channel, "roll", text="1d6").private
    assert "not valid" in xoan.use(channel, "campaign link", invitation="ABC").private


def test_unlinking_takes_a_manager_and_the_name_and_the_campaign_can_move(discord):
    table = Table(discord)
    table.ana.use(table.channel, "roll", text="1d6")

    assert "may manage" in table.ana.use(table.channel, "campaign unlink", name="La Marca").private
    assert table.gm.use(table.channel, "campaign unlink", name="sí").private.endswith("name: La Marca")
    unlinked = table.gm.use(table.channel, "campaign unlink", name="la  marca")

    assert "no longer plays La Marca" in unlinked.public
    assert "#join" not in unlinked.public
    seat = seat_in(unlinked)
    assert "begins" in table.gm.use(table.channel, "campaign start", name="Otra", game="D12").public

    code, elsewhere = seat.do("invitationCreate", role="GM", delegate=True)["code"], discord.channel()
    table.gm.use(elsewhere, "campaign link", invitation=code)
    moved = seat_of(table.gm, elsewhere)
    assert (moved.call("viewer")["role"], len(moved.history(kind="diceRoll"))) == ("GM", 1)


def test_someone_whom_the_gm_removed_is_told_so_in_private(discord):
    table = Table(discord)
    member_id = table.seat_of(table.ana).call("viewer")["memberId"]
    table.seat_of(table.gm).do("memberRemove", memberId=member_id)

    answer = table.ana.use(table.channel, "roll", text="1d6")

    assert (answer.public, "has removed" in answer.private) == ("", True)
