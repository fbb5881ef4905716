"""Each kind of break is caught, and additions are not. The changes are made to copies of the real baseline."""

import json
import shutil
from functools import reduce
from operator import getitem

import pytest

from tools import compatibility

GONE = object()
STRING = {"type": "string"}
ROLLS, EVENTS, ODDS = "paths|/v1/rolls|post", "paths|/v1/events|get", "paths|/v1/odds|get"
TYPES, LINES = "components|schemas", "$defs"
REQUEST, DIE = f"{TYPES}|DiceRollRequest", f"{TYPES}|Die"
REST, EXPORT, SETTINGS = "openapi.json", "export.schema.json", "settings.schema.json"
COMMANDS, LIBRARY = "command-line.json", "library.json"


def baseline(name):
    return (compatibility.BASELINE / name).read_text(encoding="utf-8")


def changed(name, path, value):
    """The contract with `value` at `path`. A function is given what was there."""
    document = json.loads(baseline(name))
    *steps, last = (int(step) if step.isdigit() and len(step) < 3 else step for step in path.split("|"))
    parent = reduce(getitem, steps, document)
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value(parent[last]) if callable(value) else value
    return json.dumps(document)


def plus(*more):
    return lambda held: [*held, *more]


def query(name, **more):
    return {"name": name, "in": "query", "schema": STRING, **more}


@pytest.mark.parametrize(
    ("name", "path", "value", "complaint"),
    [
        (REST, ROLLS, GONE, "POST /v1/rolls: it is gone"),
        (REST, f"{ROLLS}|operationId", "roll", "no longer called diceRoll"),
        (REST, f"{ROLLS}|security", [{"token": []}], "turns away callers"),
        (REST, f"{ROLLS}|responses|200", GONE, "no longer answers 200"),
        (REST, f"{ROLLS}|requestBody|content", {}, "application/json is gone"),
        (REST, f"{EVENTS}|requestBody", {"required": True}, "now needs a body"),
        (REST, "paths|/v1/characters|post|responses|201|headers|Location", GONE, "Location is gone"),
        (REST, f"{EVENTS}|parameters|0", GONE, "query.first: it is gone"),
        (
            REST,
            f"{EVENTS}|parameters",
            plus(query("since", required=True)),
            "query.since: it is now required",
        ),
        (REST, f"{EVENTS}|parameters|0|schema|maximum", 10, "maximum went from"),
        (REST, f"{ODDS}|parameters|0|schema|pattern", "^d", "pattern went from None"),
        (REST, f"{REQUEST}|properties|secret", GONE, "DiceRollRequest.secret: it is gone"),
        (REST, f"{REQUEST}|properties|secret|default", True, "default is no longer False"),
        (REST, f"{REQUEST}|required", plus("secret"), "secret: it is now required"),
        (REST, f"{REQUEST}|properties|actorLabel", STRING, "may no longer be null"),
        (REST, f"{REQUEST}|properties|expression|enum", ["2d6"], "only some values"),
        (REST, f"{TYPES}|DiceInput|properties|faces|items", STRING, "faces[]: it may no longer be integer"),
        (REST, f"{TYPES}|TargetSize|enum", lambda values: values[1:], "TargetSize: the value"),
        (REST, f"{TYPES}|ErrorCode|enum", lambda values: values[1:], "'INVALID_INPUT' is gone"),
        (REST, f"{DIE}|properties|sides", GONE, "Die.sides: it is gone"),
        (REST, f"{DIE}|properties|sides|type", ["integer", "null"], "Die.sides: it may now be null"),
        (REST, f"{DIE}|properties|sides|type", "number", "Die.sides: it may now be number"),
        (REST, f"{DIE}|required", [], "Die.sides: it may now be absent"),
        (REST, f"{TYPES}|Sheet|properties|gold", GONE, "Sheet.gold: it is gone"),
        (EXPORT, "anyOf|1", GONE, "may no longer be object with {'type': 'member'}"),
        (EXPORT, f"{LINES}|CampaignLine|properties|format|const", 2, "may no longer be object"),
        (EXPORT, f"{LINES}|MemberLine|properties|removed", GONE, "MemberLine.removed: it is gone"),
        (EXPORT, f"{LINES}|MemberLine|required", plus("colour"), "colour: it is now required"),
        (EXPORT, f"{LINES}|MemberLine|required", ["type"], "label: it may now be absent"),
        (EXPORT, f"{LINES}|MemberLine|properties|label|type", ["string", "null"], "may now be null"),
        (EXPORT, f"{LINES}|CampaignRecord|properties|name|maxLength", 9, "CampaignRecord.name: maxLength"),
        (SETTINGS, "properties|TIRADA_JOB_TTL", GONE, "TIRADA_JOB_TTL: it is gone"),
        (SETTINGS, "properties|TIRADA_RATE_LIMIT|minimum", 1, "minimum went from 0 to 1"),
        (SETTINGS, "required", ["TIRADA_REDIS_URL"], "now required"),
        (COMMANDS, "tirada roll", GONE, "tirada roll: it is gone"),
        (COMMANDS, "tirada serve", lambda words: words.replace("--port=", ""), "--port is gone"),
        (
            COMMANDS,
            "tirada serve",
            lambda words: words.replace("--port=", "--port"),
            "--port is now required",
        ),
        (LIBRARY, "tirada_rules.Roll.total", GONE, "Roll.total: it is gone"),
        (LIBRARY, "tirada_rules.roll", "text dice= limits", "limits is now required"),
        (LIBRARY, "tirada_rules.roll", "text * dice=", "have moved"),
    ],
)
def test_a_break_is_named(name, path, value, complaint):
    found = compatibility.breaks(name, baseline(name), changed(name, path, value))
    assert any(complaint in each for each in found), found


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [
        (REST, "paths|/v1/more", {"get": {}}),
        (REST, f"{ROLLS}|description", "Other words."),
        (REST, f"{EVENTS}|parameters", plus(query("since"))),
        (REST, f"{EVENTS}|parameters|0|schema|maximum", GONE),
        (REST, f"{EVENTS}|security", plus({})),
        (REST, f"{REQUEST}|properties|note", STRING),
        (REST, f"{REQUEST}|required", GONE),
        (REST, f"{DIE}|properties|colour", STRING),
        (REST, f"{TYPES}|Event|properties|publicSummary", STRING),
        (REST, f"{TYPES}|ErrorCode|enum", plus("CURSED")),
        (EXPORT, f"{LINES}|MemberLine|properties|colour", STRING),
        (EXPORT, "anyOf", plus({"type": "object", "properties": {"type": {"const": "map"}}})),
        (SETTINGS, "properties|TIRADA_THEME", STRING),
        (COMMANDS, "tirada serve", lambda words: words + " --quiet="),
        (COMMANDS, "tirada dance", "#1"),
        (LIBRARY, "tirada_rules.roll", "text dice= limits="),
    ],
)
def test_an_addition_passes(name, path, value):
    assert compatibility.breaks(name, baseline(name), changed(name, path, value)) == []


SDL = "enum Size { BIG SMALL } input In { n: Int! = 1 } type Query { roll(input: In, size: Size): Int! odds: Int }"


@pytest.mark.parametrize(
    ("old", "new", "breaking"),
    [
        (" odds: Int", "", True),
        ("): Int!", "): Int", True),
        ("size: Size", "size: Size!", True),
        ("n: Int! = 1", "n: Int! = 2", True),
        ("n: Int! = 1", "n: Int! = 1 m: Int!", True),
        (" SMALL", "", True),
        (" SMALL", " SMALL TINY", False),
        ("n: Int! = 1", "n: Int! = 1 m: Int", False),
        ("odds: Int", "odds: Int! more: Int", False),
    ],
)
def test_graphql_may_only_grow(old, new, breaking):
    assert bool(compatibility.breaks("schema.graphql", SDL, SDL.replace(old, new))) is breaking


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(compatibility.BASELINE, tmp_path / "baseline")


def contents(folder):
    return {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}


def test_a_new_baseline_replaces_one_that_the_code_has_outgrown(copy):
    (copy / COMMANDS).write_text(changed(COMMANDS, "tirada roll", GONE), encoding="utf-8")
    assert compatibility.write(copy) == 0
    assert contents(copy) == compatibility.contracts()
    assert compatibility.check(copy) == 0


def test_once_the_code_lacks_what_was_promised_the_check_fails_and_the_baseline_stays(copy, capsys):
    promised = baseline("schema.graphql") + "extend type Query { luck: Int }"
    (copy / "schema.graphql").write_text(promised, encoding="utf-8")
    before = contents(copy)
    assert compatibility.check(copy) == 1
    assert "Query.luck was removed" in capsys.readouterr().out
    assert compatibility.write(copy) == 1
    assert contents(copy) == before
