"""The rules in brief."""

import pytest

from tests.support.chat import done
from tests.support.client import new_campaign
from tirada_rules import reference
from tirada_rules.names import fold


def test_a_topic_is_found_by_a_word_that_it_explains_and_has_the_house_rules(api, stranger):
    gm = new_campaign(api, allowOverload=True)
    (plain,), (played,) = (each.call("rules", topic="Peso") for each in (stranger, gm))
    assert (plain["id"], "2 × Endurance" in plain["text"]) == ("load", True)
    assert ["In this campaign" in each["text"] for each in (plain, played)] == [False, True]
    assert done(gm, "/reglas carga")["reply"] == f"• Load — {played['text']}"


def test_the_game_is_the_campaigns_unless_another_is_named(stranger, d12_gm):
    assert d12_gm.call("rules") == stranger.call("rules", system="D12") != stranger.call("rules")


def test_an_unknown_topic_is_answered_with_the_choices(stranger):
    response = stranger.http("GET", "/v1/rules", params={"topic": "xyzzy"})
    assert (response.is_client_error, "Choose Rolls, Characters" in response.text) == (True, True)


@pytest.mark.parametrize("entries", [reference.TWO_D6, reference.D12])
def test_no_word_leads_to_two_topics(entries):
    for entry in entries:
        for word in (entry.title.es, fold(entry.title.en), *entry.words.split(", ")):
            assert reference.find(entries, word) is entry, word
