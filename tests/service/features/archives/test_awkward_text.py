"""Whatever text the API accepts survives an export, exactly."""

import csv
import io
import json
import re
from collections import Counter

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from tests.service.engine.test_void_rolls import filled
from tests.support.campaigns.sagas import exported, imported
from tests.support.client import new_campaign, scores
from tests.support.contracts.examples import ROSTER
from tests.support.exports import lines_of
from tests.support.jobs import run, succeeded
from tirada_rules.names import normalized

LETTERS = [
    "\u0958",  # Composing it makes it longer.
    "\U0001d160",  # Three times as long.
    "\ufdfa",  # Folding it makes it eighteen times as long.
    "\u212b",  # Composing it makes it another letter.
    "ñ",
    "n\u0303",
    "\u1100\u1161",
    "\u0301",  # It joins whatever a summary puts before it.
    "\u0338",
    "\u0345\u0323",
    "ß\u0130\u01f0",
    "🎲\u200d\ufe0f",
    "\u202e\u200b\ufeff\xad",
    "\uffff\U0010ffff",
    '\\"{,:',
    "\\u0958 1.0",
]
CONTROLS = ["\u2028\x85\xa0\u2000\t\r\n\x0b\x0c", "\x1c\x1f", "\x00", "\x1a\x7f\x9f"]
AWKWARD = LETTERS + CONTROLS
TEXTS = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=3).map("".join)

_NAMED = {"name": "NAME", "description": "PROSE"}
_NOTES = {
    "gmNotes": "PROSE",
    "metadata": [{"key": "KEY", "value": "PROSE"}, {"key": "TEXT", "value": "TEXT"}],
}
_HERO, _SCORES = {"characterId": "HERO"}, {"attributes": scores(2, 2, 3, 2, 3, 8)}
_CONDITION = {"name": "NAME", "rounds": 2, "damage": "DICE"}
_BOTH = [
    ("campaignEdit", {"name": "NAME"} | _NOTES),
    ("campaignEdit", {"houseRules": {"herbHealing": "DICE"}}),
    ("tokenCreate", {"role": "PLAYER", "label": "NAME", "tokenLabel": "NAME"}),
    ("noteAdd", {"text": "PROSE", "actorLabel": "NAME", "idempotencyKey": "KEY"}),
    ("diceRoll", {"expression": "DICE", "reason": "NAME", "dice": {"seed": "TEXT"}}),
    ("diceRoll", {"expression": "COMMENTED"}),
    ("diceRoll", {"expression": "VOID"}),
    ("commandRun", {"text": "TYPED"}),
    ("characterCopy", _HERO | {"name": "SHORT"}),
    ("characterCopy", _HERO | {"name": "NAME", "count": 2}),
    ("encounterStart", {"characterIds": ["HERO"], "name": "NAME"}),
]
_LISTS = {
    "attributes": [{"name": "NAME", "circles": 1}],
    "skills": [{"name": "SHORT", "circles": 1}],
    "traits": [{"name": "NAME", "tags": ["NAME"]}],
    "items": [{"name": "NAME"}],
    "counters": [{"name": "NAME", "value": 50}],
}
# NAME, PROSE and KEY stand for a text at its longest, and the other words for what holds it once.
CALLS = {
    "TWO_D6": [
        *_BOTH,
        ("characterEdit", _HERO | _NAMED | _NOTES),
        ("npcCreate", _NAMED | _SCORES),
        (
            "npcCreate",
            {"name": "SHORT", "count": 2, "naturalWeapons": [{"name": "NAME", "damage": "DICE"}]} | _SCORES,
        ),
        ("itemDefine", _NAMED | {"englishName": "NAME"}),
        ("itemDefine", {"name": "Honda", "damage": "DICE"}),
        ("itemEdit", {"item": "Honda", "damage": "COMMENTED"}),
        ("lootGrant", _HERO | {"items": [{"item": "NAME"}]}),
        ("spellDefine", _NAMED),
        ("spellDefine", {"name": "Rayo", "damage": "DICE", "condition": _CONDITION}),
        ("spellLearn", _HERO | {"spell": "NAME", "source": "NAME"}),
        ("modifierSet", _HERO | {"name": "NAME", "stat": "POWER", "value": 1}),
        ("modifierSet", _HERO | {"name": "NAME", "stat": "POWER", "value": 2}),
        ("conditionSet", {"characterIds": ["HERO"], "condition": _CONDITION}),
        ("encounterNext", {"dice": {"seed": "a"}}),
        ("hazardRoll", {"name": "NAME", "characterIds": ["HERO"], "damage": "DICE", "dice": {"seed": "a"}}),
    ],
    "D12": [
        *_BOTH,
        ("d12CharacterEdit", _HERO | _NAMED | _NOTES | _LISTS),
        ("d12CharacterEdit", _HERO | {"weapons": [{"name": "NAME", "damage": "DICE"}]}),
        ("d12CharacterEdit", _HERO | {"gifts": [_NAMED | {"roll": "DICE", "healing": "COMMENTED"}]}),
        ("d12ItemAdjust", _HERO | {"item": "SHORT", "amount": 1}),
        ("d12MagicRoll", {"trait": "NAME", "tags": ["NAME"], "damage": "DICE"}),
        ("d12SkillRoll", _HERO | {"attribute": "NAME", "skill": "SHORT"}),
        ("conditionSet", {"characterIds": ["HERO"], "condition": _CONDITION | {"counter": "NAME"}}),
        ("encounterNext", {}),
    ],
}


def stand_ins(text, hero):
    def up_to(length):
        return ("x" + text * length)[:length]

    return {
        "HERO": hero,
        "TEXT": text,
        "SHORT": f"{text}y",
        "NAME": "x" + text * (199 // len(normalized("NFC", text * 2)) * 2),
        "PROSE": up_to(3_000),
        "KEY": up_to(100),
        "DICE": f"1d2[{up_to(900)}]",
        "COMMENTED": f"1d2 # {text}",
        "VOID": f"1d2[{text}]/(3d10000/30000)",
        "TYPED": f"/tira 1d2[{text}] # {text}",
    }


def content(gm):
    """Without what an import makes anew."""
    first, *rest = lines_of(exported(gm).replace(gm.campaign("id").encode(), b"0" * 24))
    return [first["campaign"], *rest]


def character_in(file):
    """Its items and spells get new ids."""
    held = json.loads(re.sub(r'"[0-9a-f]{24}"', '"id"', file))
    return held | {"character": held["character"] | {"version": 1}}


@pytest.mark.parametrize("system", CALLS)
def test_whatever_text_is_accepted_comes_back_from_an_export_as_it_was(api, system):
    accepted = Counter()

    @settings(max_examples=4, phases=[Phase.explicit, Phase.generate])
    @given(text=TEXTS)
    def holds(text):
        gm = new_campaign(api, system)
        hero = (gm.mage() if system == "D12" else gm.conjurer())["id"]
        for place, (name, input) in enumerate(CALLS[system]):
            answer = gm.call(name, select="userErrors { code }", **filled(input, stand_ins(text, hero)))
            accepted[place] += not answer["userErrors"] or input.get("expression") == "VOID"
        assert content(imported(api, exported(gm))) == content(gm)

        file, other = gm.call("characterExport", id=hero), new_campaign(api, system)
        twin = other.do("characterImport", file=file, select="characterId userErrors { message }")
        assert character_in(other.call("characterExport", id=twin["characterId"])) == character_in(file)

    for each in (*map("".join, zip(LETTERS[::2], LETTERS[1::2], strict=True)), *CONTROLS):
        holds = example(text=each)(holds)
    holds()
    assert [call for place, call in enumerate(CALLS[system]) if not accepted[place]] == []


def test_the_text_that_jobs_save_comes_back_too(api, gm, worker):
    texts = [stand_ins(each, "") for each in AWKWARD]
    fit = [each for each in texts if not gm.call("noteAdd", text=each["PROSE"])["userErrors"]]
    names = [each["SHORT"] for each in fit] + [fit[0]["NAME"][:190]]
    run(gm, "characterBatchStart", count=2 * len(names), names=names, save=True, seed="a")
    header, row = csv.reader(ROSTER.splitlines())
    rows = [[f"{n}{each['SHORT']}", *row[1:], each["PROSE"]] for n, each in enumerate(fit)]

    def send(rows, **options):
        csv.writer(roster := io.StringIO()).writerows([[*header, "description"], *rows])
        return gm.http("POST", "/v1/rosters", content=roster.getvalue(), params=options)

    refused = {fault["row"] for fault in send(rows, dryRun=True).json()["faults"]}
    response = send([each for number, each in enumerate(rows, 2) if number not in refused])
    assert response.status_code == 202, response.text
    succeeded(gm, response.json())
    assert content(imported(api, exported(gm))) == content(gm)


def test_a_reason_that_was_typed_again_with_its_accent_apart_is_joined(api, gm):
    gm.do("diceRoll", expression="1d6 # así", reason="añadir")
    file = exported(gm).replace('"reason":"añadir"'.encode(), '"reason":"an\u0303adir"'.encode())
    assert "n\u0303" in file.decode()
    assert content(imported(api, file)) == content(gm)


@pytest.mark.parametrize("keys", [["ñ", "n\u0303"], ["\u0958" * 51], ["n\u0303"]])
def test_a_players_metadata_comes_back_exactly(api, keys):
    gm = new_campaign(api)
    knight, metadata = gm.knight(), [{"key": key, "value": key} for key in keys]
    gm.invite(characters=[knight]).do("characterEdit", characterId=knight["id"], metadata=metadata)
    kept = gm.call("character", id=knight["id"])["metadata"]
    assert len(kept) == len(keys)
    assert imported(api, exported(gm)).call("character", id=knight["id"])["metadata"] == kept
    twin = gm.do("characterImport", file=gm.call("characterExport", id=knight["id"]))
    assert twin["character"]["metadata"] == kept
