"""The public page of a roll."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SHOWN = "event { id permalink proof dice { sides face } }"


def opened(visit, event, **options):
    stranger = visit(address=event["permalink"], **options)
    names = stranger.page.locator(".die").evaluate_all(
        "(dice) => dice.map((die) => die.ariaLabel.split(',')[0])"
    )
    assert names == [f"d{die['sides']}: {die['face']}" for die in event["dice"]]
    return stranger


def test_it_shows_the_dice_and_keeps_the_proof_folded(visit, gm, locale):
    knight = gm.knight()
    gm.do("modifierSet", characterId=knight["id"], name="Luck", stat="MELEE", value=30)
    blow = {"attackerId": knight["id"], "targetId": gm.goblin(hidden=False)["id"], "reason": "por la Marca"}
    event = gm.speaking(locale[:2]).do("meleeRoll", **blow, select=SHOWN)["event"]
    stranger = opened(visit, event, locale=locale)
    proof = stranger.page.get_by_text(event["proof"])
    expect(proof).to_be_hidden()
    expect(stranger.page.locator(".thrown")).to_have_count(2)
    stranger.inspect("permalink")
    stranger.page.keyboard.press("Tab")
    stranger.page.keyboard.press("Enter")
    expect(proof).to_be_visible()
    stranger.inspect("permalink-proof")


def test_it_draws_every_kind_of_die_and_says_that_a_roll_was_undone(visit, gm, d12_gm):
    mixed = gm.do("diceRoll", expression="1d4+4d6kh3+1d8+1d10+1d12+1d20+1d100", difficulty=9, select=SHOWN)[
        "event"
    ]
    gm.do("eventUndo", eventId=mixed["id"])
    stranger = opened(visit, mixed)
    expect(stranger.page.locator(".caution")).to_have_text("This roll was undone later.")
    stranger.inspect("permalink-undone")
    spell = {"characterId": d12_gm.mage()["id"], "trait": "Camino del Fuego", "damage": "2d6"}
    opened(visit, d12_gm.do("d12MagicRoll", **spell, select=SHOWN)["event"]).inspect("permalink-magic")
