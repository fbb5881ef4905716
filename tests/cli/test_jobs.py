import json
import signal

import pytest
from typer.testing import CliRunner

from tests.support.client import new_campaign
from tests.support.jobs import ROSTER, json_lines, pages
from tests.support.processes.servers import TIRADA, Api, Process, RedisServer, environment
from tirada_cli.main import app


@pytest.fixture
def tirada(gm, worker, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(app, words, env={"TIRADA_URL": gm.url, "TIRADA_TOKEN": gm.token})


@pytest.fixture(scope="module")
def workerless():
    with RedisServer() as redis, Api(redis.url) as api:
        yield api


def test_bulk_tells_the_summary_and_saves_the_rows_in_a_new_folder(tirada, tmp_path):
    result = tirada("bulk", "-2", "+", "1d1", "--count", "3", "--difficulty", "0", "--seed", "s")
    assert result.exit_code == 0
    assert "3 rolls from -1 to -1, mean -1.0000 (exactly -1.0000)" in result.stdout
    assert "successes 0 (0.000%, exactly 0.000%)" in result.stdout
    (folder,) = tmp_path.iterdir()
    assert [row["total"] for row in json_lines((folder / "rolls.jsonl").read_bytes())] == [-1] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_bulk_takes_a_labelled_list(tirada, tmp_path, encoding):
    (tmp_path / "guards.txt").write_bytes("Íñigo: 1d1+4\r\n\r\nSargento : 9 # a: b\r\n".encode(encoding))
    told = tirada("bulk", "--list", "guards.txt", "--difficulty", "6").stdout.splitlines()
    assert told[:2] == ["Íñigo: 1d1+4 = 5, a failure", "Sargento: 9 # a: b = 9, a success"]


def test_one_command_makes_characters_and_sheets_night_after_night_and_leaves_nothing(tirada, gm, tmp_path):
    for _ in range(2):
        result = tirada("batch", "3", "--class", "cazador", "--sheets", "--out", "night", "--json")
        told = json.loads(result.stdout)
        assert (result.exit_code, told["error"]) == (0, None)
        assert told["files"] == ["night/characters.jsonl", "night/characters.csv", "night/sheets.pdf"]
        names = [line["name"] for line in json_lines((tmp_path / told["files"][0]).read_bytes())]
        printed = pages((tmp_path / told["files"][2]).read_bytes())
        assert all(name in page for name, page in zip(names, printed, strict=True))
    assert (gm.campaign("jobs")["totalCount"], gm.campaign("characters")["totalCount"]) == (0, 0)


def test_a_job_that_is_kept_can_be_printed_later(tirada, tmp_path):
    job = json.loads(tirada("batch", "1", "--keep", "--json").stdout)["jobs"][0]
    assert tirada("sheets", "--job", job["id"], "--format", "png", "--out", "images").exit_code == 0
    assert [file.suffix for file in (tmp_path / "images").iterdir()] == [".png"]


def test_sheets_are_asked_for_by_name_or_by_id(tirada, gm, tmp_path):
    knight, _ = gm.knight(), gm.hunter()
    assert tirada("sheets", "íñigo", knight["id"], "--out", "two").exit_code == 0
    first, second = pages((tmp_path / "two" / "sheets.pdf").read_bytes())
    assert "Íñigo" in first
    assert "Brunilda" in second
    assert 'The nearest is "Brunilda"' in tirada("sheets", "Brunhilda").stderr


def test_a_roster_sent_again_with_its_key_adds_no_one_twice(tirada, gm, tmp_path):
    (tmp_path / "table.csv").write_text(ROSTER, encoding="utf-8")
    assert [tirada("roster", "table.csv", "--key", "otoño").exit_code for _ in range(2)] == [0, 0]
    assert gm.campaign("characters")["totalCount"] == 2


def test_a_faulty_roster_has_each_fault_on_a_line_and_its_file_is_never_replaced(tirada, tmp_path):
    (tmp_path / "characters.csv").write_text(ROSTER + "Ana,Pirata,7,2,5,2,2,2,,\n" * 7, encoding="utf-8")
    result = tirada("roster", "characters.csv")
    assert result.exit_code == 1
    assert [line.split(":")[0] for line in result.stderr.splitlines()[:-1]] == [
        f"Row {n}, Clase" for n in range(4, 11)
    ]
    assert len(json.loads(tirada("roster", "characters.csv", "--json").stdout)["error"]["faults"]) == 7
    assert "would replace" in tirada("roster", "characters.csv", "--out", ".").stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("bulk", "6/(1d2-1)", "--count", "99", "--seed", "s"), "zero"),
        (("batch", "100001"), "TIRADA_MAX_BATCH_CHARACTERS"),
        (("sheets",), "no character to print"),
        (("sheets", "Nadie"), 'no character of the 2d6 game called "Nadie"'),
        (("sheets", " "), "name is empty"),
        (("roster", "missing.csv"), "Cannot read missing.csv"),
        (("sheets", "--token", "wrong"), "token is not valid"),
        (("sheets", "--token", " "), "needs a token"),
        (("sheets", "--url", "ftp://127.0.0.1"), "--url must be"),
        (("batch", "1", "--out", "/dev/null/x"), "Cannot make the folder"),
    ],
)
def test_a_failure_is_one_line_and_status_1_and_leaves_no_job(tirada, gm, words, said):
    result = tirada(*words)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert said in result.stderr
    assert said in json.loads(tirada(*words, "--json").stdout)["error"]["detail"]
    assert gm.campaign("jobs")["totalCount"] == 0


@pytest.mark.parametrize("words", [("bulk",), ("bulk", "1d6", "--cuont"), ("sheets", "x", "--blank", "1")])
def test_a_misused_command_has_status_2(tirada, words):
    assert tirada(*words).exit_code == 2


def test_a_server_that_is_down_is_named(tirada):
    with RedisServer() as redis, Api(redis.url) as api:
        api.kill()
        result = tirada("sheets", "--url", api.url)
    assert (result.exit_code, result.stderr.startswith(f"tirada: No answer from {api.url}")) == (1, True)


def test_a_timeout_cancels_the_job(tirada, workerless):
    gm = new_campaign(workerless)
    result = tirada("bulk", "1d6", "--timeout", "0", "--keep", "--url", gm.url, "--token", gm.token)
    assert (result.exit_code, "waiting for a worker" in result.stderr) == (1, True)
    assert [job["status"] for job in gm.campaign("jobs")["nodes"]] == ["CANCELLED"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_terminal_shows_progress_and_an_interruption_takes_the_job_away(workerless, number):
    gm = new_campaign(workerless)
    variables = environment(url=gm.url, token=gm.token) | {
        "TTY_COMPATIBLE": "1",
        "TERM": "xterm",
        "COLUMNS": "120",
    }
    with Process([*TIRADA, "bulk", "1d6", "--count", "77"], variables) as command:
        command.wait_for(lambda: "waiting for a worker" in command.log and "0/77" in command.log)
        command.send(number)
        assert command.wait() == 130
    assert gm.campaign("jobs")["totalCount"] == 0
