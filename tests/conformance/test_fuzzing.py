"""Schemathesis against a running server. For a longer hunt: FUZZ_SECONDS=120 FUZZ_SEED=2 make test-conformance."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.campaigns.tables import laid_table
from tests.support.processes.servers import Api, RedisServer, Worker, environment
from tests.support.waiting import wait_until
from tirada_service.transports.rest.routes import ENDPOINTS

pytestmark = pytest.mark.conformance

ROOT = Path(__file__).parents[2]
SECONDS = os.environ.get("FUZZ_SECONDS")
NOTATION = ["1d6", "2d6+3", "4d6kh3", "1d8! [fuego]", "1d4-3", "0", "3d6/2", "100d100"]
NAMES = {
    **dict.fromkeys(("expression", "damage", "healing", "roll"), NOTATION),
    "name": ["Ánxela", "Vida", "Bendición", "<b>=1+1</b>"],
    "item": ["escudo", "arco", "flechas", "knife", "hierbas", "Farol"],
    "weapon": ["hacha", "arco", "knife", "Daga"],
    "spell": ["Rayo"],
    "attribute": ["Destreza"],
    "skill": ["Pelea"],
    "trait": ["Camino del Fuego"],
    "tags": ["Calor", "Crear fuego", "Bola de Fuego"],
    "gift": ["Manos cálidas"],
    "counter": ["Vida", "Monedas"],
    "kind": ["diceRoll"],
    "url": ["http://localhost/unused"],
}
ROSTER = "name,class,dexterity,strength,endurance,perception,charisma,intelligence,gold\nIria,hunter,7,2,4,3,2,2,20\n"
CONFIG = """
max-redirects = 0
request-timeout = 30
suppress-health-check = ["all"]
warnings = false
cache.enabled = false
# The links that it would guess carry no token.
phases.stateful.inference.algorithms = []
generation = { database = "none", no-shrink = true }
# The rules refuse much that is well formed.
checks.positive_data_acceptance.expected-statuses = ["2xx", "304", "400", "403", "404", "422"]

# It never ends. tests/service/transports/rest has its tests.
[[operations]]
include-path = "/v1/events/stream"
enabled = false

# The fuzzer would lock itself out.
[[operations]]
include-name-regex = "memberLeave|/viewer/leave"
enabled = false
"""


@pytest.fixture(scope="module")
def stage():
    """A server, and a campaign with a finished job for each run. Its worker then leaves the cores to the fuzzer."""
    with (
        RedisServer(appendfsync="no") as redis,
        Api(redis.url, max_unfinished_jobs=10_000) as api,
    ):
        with Worker(redis.url):
            tables = {
                (system, location): with_a_file(laid_table(api, system))
                for system in ("TWO_D6", "D12")
                for location in ("/openapi.json", "/graphql")
            }
        yield api, tables


def with_a_file(table):
    job = table.gm.do("bulkRollStart", expression="2d6")["job"]
    return table, wait_until(lambda: table.gm.call("job", id=job["id"])["files"])[0]["url"]


def real_values(table, system, file_url):
    gm = table.gm
    others = [gm.mage(), gm.mage()] if system == "D12" else [gm.knight(), gm.hunter()]
    if system == "TWO_D6":  # Or the first fumbled spell would leave only CHARACTER_DEAD to find.
        gm.do("modifierSet", characterId=table.hero, name="Fuzz", stat="MAX_HEALTH", value=9_000)
        gm.do("healthAdjust", characterId=table.hero, amount=9_000)
        gm.do("campaignEdit", houseRules={"allowOverload": True})
        for each in (table.hero, *(other["id"] for other in others)):
            gm.do(
                "lootGrant",
                characterId=each,
                gold=900,
                items=[{"item": item, "quantity": 50} for item in NAMES["item"][:-1]],
            )
    spare = gm.mage() if system == "D12" else gm.knight()
    cast = [table.hero, table.foe, *(each["id"] for each in others)]
    rolled = gm.do("diceRoll", expression="2d6")["event"]["id"]
    events = [event["id"] for event in gm.history()]
    _, campaign_id, job_id, secret, name = file_url.rsplit("/", 4)
    character_file = gm.http("GET", f"/v1/characters/{table.hero}/export").text
    jobs = [gm.do("bulkRollStart", expression="2d6")["job"]["id"] for _ in range(4)]
    return NAMES | {
        "CHARACTER_ID": [table.hero],
        "TARGET_ID": [others[0]["id"]],
        "NPC_ID": [table.foe],
        "MEMBER_ID": [table.player.member_id],
        ".*campaignDelete name": ["Another campaign"],
        ".*characterImport file": [character_file],
        ".*/files/.* jobId": [job_id],
        ".*/files/.* name": [name],
        "campaignId": [campaign_id],
        "secret": [secret],
        ".*(DELETE /v1/jobs.*|jobDelete) (id|jobId)": jobs[2:],
        ".*job.* id": [job_id, *jobs[:2]],
        "jobId": [job_id, *jobs[:2]],
        "/v1/rosters body": [ROSTER],
        "/v1/campaigns/import body": [gm.http("GET", "/v1/export").text],
        "/v1/characters/import body": [character_file],
        ".*(characterArchive|characterRestore|/archived) characterId": [spare["id"]],
        ".*/(proof|permalink) eventId": [rolled],
        ".*[eE]vent.* id": events,
        **dict.fromkeys(("id", "characterIds", "attackerId", "targetId", "targetIds"), cast),
        **dict.fromkeys(("eventId", "after", "before"), events),
        **{name: [table.observer.member_id] for name in ("memberId", "memberIds")},
        "characterId": [table.hero, *cast],
        "casterId": [table.hero],
        "tokenId": [table.player.token_id],
    }


def run_schemathesis(server, location, folder, values, *options):
    """Each answer: its operation, whether it was accepted, and whether it made an event with a character."""
    log = folder / "answers"
    (folder / "schemathesis.toml").write_text(CONFIG)
    variables = {
        "SCHEMATHESIS_HOOKS": "tests.conformance.hooks",
        "PYTHONPATH": str(ROOT),
        "NO_PROXY": "127.0.0.1",
        # The server is never handed an address of the fuzzer's making.
        "FUZZ_VALUES": json.dumps(values | {"url": [f"{server.url}/healthz"]}),
        "FUZZ_LOG": str(log),
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", server.url + location, *options]
    command += ["--seed", os.environ.get("FUZZ_SEED", "1")]
    logged = len(server.records)
    run = subprocess.run(command, cwd=folder, env=environment() | variables, capture_output=True, text=True)
    errors = [json.dumps(record) for record in server.records[logged:] if record["level"] == "ERROR"]
    assert (run.returncode, errors) == (0, []), "\n".join([run.stdout, run.stderr, *errors[:3]])
    return [json.loads(line) for line in log.read_text().splitlines()]


def fuzz(stage, system, location, folder, *options, examples=6):
    """The operations that were called, each with whether it was ever accepted."""
    server, tables = stage
    table, file_url = tables[system, location]
    options += ("--header", f"Authorization: Bearer {table.gm.token}")
    options += (
        ("--max-time", SECONDS, "--max-examples", "30") if SECONDS else ("--max-examples", str(examples))
    )
    answers = run_schemathesis(server, location, folder, real_values(table, system, file_url), *options)
    accepted = {label for label, was_accepted, _ in answers if was_accepted}
    return {label: label in accepted for label, *_ in answers}


def of_the_game(system):
    """The d12 game gets its own operations and those that read any campaign. The 2d6 game gets the rest."""
    if system == "D12":
        return "--include-name-regex", r"d12|[eE]vent|\.campaign$|export|import"
    return "--exclude-name-regex", "d12"


@pytest.mark.parametrize("system", ["TWO_D6", "D12"])
def test_rest_gives_no_server_error_and_no_answer_outside_its_description(stage, system, tmp_path):
    phases = "examples,coverage,fuzzing,stateful" if SECONDS else "examples,fuzzing"
    accepted = fuzz(
        stage, system, "/openapi.json", tmp_path, "--phases", phases, *of_the_game(system), examples=4
    )
    routes = {each.route.line for each in ENDPOINTS if ("d12" in each.route.path) == (system == "D12")}
    assert routes - set(accepted) <= {"GET /v1/events/stream", "POST /v1/viewer/leave"}
    assert sum(accepted.values()) > 0.75 * len(accepted), [label for label in accepted if not accepted[label]]


def test_links_lead_from_creating_a_campaign_to_buying_and_rolling(api, tmp_path):
    """It is given no token and no id, so only the links of the description can take it there."""
    steps = ["campaignCreate", "characterCreate", "equipmentBuy", "checkRoll"]
    options = [word for name in steps for word in ("--include-operation-id", name)]
    options += ["--phases", "stateful", "--mode", "positive", "--max-examples", "60"]
    # The other checks take a token that a link has passed on for one that they made up.
    options += ["--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"]
    values = {f"{each.route.line} example": each.route.example for each in ENDPOINTS if each.name in steps}
    values["POST /v1/rolls/check example"] = {"attribute": "STRENGTH"}
    answers = run_schemathesis(api, "/openapi.json", tmp_path, values, *options)
    assert {label for label, _, with_a_character in answers if with_a_character} == {
        "POST /v1/characters",
        "POST /v1/characters/{characterId}/purchases",
        "POST /v1/rolls/check",
    }


@pytest.mark.parametrize("system", ["TWO_D6", "D12"])
def test_graphql_gives_no_server_error_and_no_answer_outside_its_schema(stage, system, tmp_path):
    accepted = fuzz(stage, system, "/graphql", tmp_path, "--phases", "fuzzing", *of_the_game(system))
    assert sum(accepted.values()) > 0.5 * len(accepted), accepted
