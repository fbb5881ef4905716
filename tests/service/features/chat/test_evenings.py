"""An evening of each game, from an empty campaign, by typed commands alone."""

import re

import pytest

from tests.support.chat import done, typed
from tests.support.client import new_campaign
from tests.support.evenings import EVENINGS, GM, SECRETS
from tirada_service.features.chat.verbs import VERBS


def played(api, system):
    """The members by name, and what was answered to each line. Every message is delivered twice."""
    gm = new_campaign(api, system)
    members, answers = {GM: gm}, {}
    for number, (who, text, kinds) in enumerate(EVENINGS[system]):
        if who not in members:
            members[who] = gm.invite(label=who)
        answer = answers[text] = done(members[who], text, idempotencyKey=f"m{number}")
        assert [each["kind"] for each in answer["events"]] == kinds, text
        assert done(members[who], text, idempotencyKey=f"m{number}") == answer, text
    assert [each["kind"] for each in gm.history()] == [
        kind for *_, kinds in EVENINGS[system] for kind in kinds
    ]
    return members, answers


@pytest.fixture(scope="module")
def evenings(api):
    return {system: played(api, system) for system in EVENINGS}


def test_an_evening_of_the_2d6_game_ends_with_the_loot(evenings):
    members, answers = evenings["TWO_D6"]
    assert answers["/saquea trasgos"]["reply"].startswith("Brunilda loots")
    assert "Knife 1d4 ×2" in done(members["Ana"], "/ficha")["reply"]
    assert [line.split()[1] for line in answers["/grupo"]["reply"].splitlines()] == [
        "Brunilda",
        "Roi",
        "Maruxa",
    ]


def test_an_evening_of_the_d12_game_ends_with_the_loot(evenings):
    members, answers = evenings["D12"]
    sheet = done(members["Ana"], "/ficha")["reply"]
    assert ("Monedas 11" in sheet, "piel de lobo" in sheet) == (True, True)
    assert "Uxía" in answers["/party"]["reply"]


@pytest.mark.parametrize("system", EVENINGS)
def test_no_secret_of_an_evening_is_said_in_public(evenings, system):
    _, answers = evenings[system]
    public = "\n".join(each["reply"] for each in answers.values())
    private = "\n".join(each["privateReply"] or "" for each in answers.values())
    assert [(word in public, word in private) for word in SECRETS] == [(False, True)] * len(SECRETS)


@pytest.mark.parametrize("system", EVENINGS)
def test_a_bot_that_hears_its_own_replies_keeps_quiet(evenings, system):
    members, answers = evenings[system]
    more = [
        "/ayuda equipo",
        "/pega",
        "/tria 1d6",
        "/prob 2d6 >= 7",
        "/prob 1d6",
        "/macro x = tira 1",
        "/reglas",
    ]
    replies = [each["reply"] for each in answers.values()]
    replies += [
        typed(members[GM].speaking(language), text)["reply"] for text in more for language in ("es", "en")
    ]
    for reply in replies:
        heard = typed(members[GM], reply)
        assert (heard["recognized"], heard["events"]) == (False, []), reply


@pytest.mark.parametrize("system", EVENINGS)
def test_an_evening_has_every_verb_that_the_tests_of_retries_leave_to_it(system):
    words = set(re.findall(r"(?:/|: )(\w+)", " ".join(text for _, text, _ in EVENINGS[system])))
    verbs = [each for each in VERBS if each.system in (None, system) and not each.basic]
    assert [each.word.en for each in verbs if not {each.word.es, each.word.en} & words] == []
