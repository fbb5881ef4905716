import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from typer.testing import CliRunner

from tests.support.client import new_campaign
from tests.support.jobs import ROSTER, json_lines, pages
from tests.support.orders import assert_within, orders
from tests.support.processes.servers import Api, RedisServer, Worker
from tests.support.rosters import TWO_D6_RULES, read_roster
from tirada_cli.main import app
from tirada_rules import EnteredDice, Refusal, two_d6

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
OF_2D6, OF_D12 = (str(FIXTURES / f"{game}.character.json") for game in ("2d6", "d12"))


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tirada(*words, gm=None):
    where = ("--url", gm.url, "--token", gm.token) if gm else ("--local",)
    return CliRunner().invoke(app, [*words, *where])


def files_of(*words, gm=None):
    """By name. Characters get new ids each time, so those are left out."""
    result = tirada(*words, "--json", gm=gm)
    assert result.exit_code == 0, result.output
    files = {Path(path).name: Path(path).read_bytes() for path in json.loads(result.stdout)["files"]}
    if "characters.jsonl" in files:
        files["characters.jsonl"] = [line | {"id": ""} for line in json_lines(files["characters.jsonl"])]
    return files | {name: pages(content) for name, content in files.items() if name.endswith(".pdf")}


@pytest.mark.parametrize("on_a_server", [True, False])
def test_a_dry_run_tells_what_a_roster_would_do_and_saves_nothing(gm, on_a_server):
    where = gm if on_a_server else None
    Path("good.csv").write_text(ROSTER, encoding="utf-8")
    Path("bad.csv").write_text(ROSTER + "Ana,Pirata,7,2,5,2,2,2,,\n", encoding="utf-8")

    good = tirada("roster", "good.csv", "--dry-run", "--seed", "s", gm=where)
    assert (good.exit_code, good.stdout) == (0, "Characters with no fault: 2. Nothing was saved. Seed: s\n")
    bad = tirada("roster", "bad.csv", "--dry-run", gm=where)
    assert (bad.exit_code, bad.stdout) == (1, "")
    assert "Row 4, Clase: There is no class called" in bad.stderr
    told = json.loads(tirada("roster", "bad.csv", "--dry-run", "--json", gm=where).stdout)
    assert (told["jobs"], told["preview"]["count"], told["preview"]["faults"][0]["row"]) == ([], 2, 4)
    assert "would add no one" in told["error"]["detail"]

    assert sorted(path.name for path in Path().iterdir()) == ["bad.csv", "good.csv"]
    assert (gm.campaign("characters")["totalCount"], gm.campaign("jobs")["totalCount"]) == (0, 0)


@pytest.fixture(scope="module")
def two_workers():
    with RedisServer() as redis, Api(redis.url) as api, Worker(redis.url) as one, Worker(redis.url) as other:
        for each in (one, other):
            each.wait_for(lambda each=each: "has started" in each.log)
        yield new_campaign(api)


def words_of(order):
    Path("names.txt").write_text("\r\n".join(order["names"]), encoding="utf-16")
    words = ["batch", str(order["count"]), "--builds", order["builds"], "--seed", "feria"]
    for option, field in (("--mix", "mix"), ("--min", "minimums"), ("--max", "maximums")):
        words += [option, ", ".join(f"{name}={n}" for name, n in (order[field] or {}).items())]
    return words + ["--names", "names.txt"] * bool(order["names"]) + ["--shopping"] * order["shopping"]


@settings(
    max_examples=3,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(order=orders())
def test_a_seed_gives_the_same_legal_characters_on_one_worker_on_two_and_locally(
    gm, worker, two_workers, order
):
    # More than one chunk, so that two workers can share it.
    order["count"] += 2_000
    if order["mix"]:
        order["mix"][next(iter(order["mix"]))] += 2_000
    try:
        two_d6.generate(seed="", **order)
    except Refusal:
        assume(False)
    local, *served = (files_of(*words_of(order), gm=each) for each in (None, gm, two_workers))
    assert served == [local, local]
    drafts = read_roster(local["characters.csv"], TWO_D6_RULES, order["count"]).drafts
    assert_within(order, [each.finished(EnteredDice([]), TWO_D6_RULES) for each in drafts])


@pytest.mark.parametrize(
    "words",
    [
        ("bulk", "4d6kh3", "--count", "50", "--difficulty", "12", "--seed", "s"),
        ("batch", "2", "--min", "Resistencia:6", "--sheets", "--language", "en", "--seed", "s"),
        ("roster", "table.csv", "--sheets", "--seed", "s"),
        ("sheets", "--blank", "1"),
    ],
    ids=lambda words: words[0],
)
def test_a_local_command_writes_the_files_that_a_job_would(gm, worker, words):
    Path("table.csv").write_text(ROSTER, encoding="utf-8")
    assert files_of(*words) == files_of(*words, gm=gm) != {}


def test_an_exported_file_is_the_template_of_a_local_d12_batch(d12_gm, worker):
    added = d12_gm.do("characterImport", file=Path(OF_D12).read_text(encoding="utf-8"))["d12Character"]
    words = ("batch", "2", "--skill", "Silbar=1d4+1", "--seed", "s", "--sheets", "--template")
    local = files_of(*words, OF_D12)
    for called in (added["id"], added["name"].lower()):
        assert local == files_of(*words, called, gm=d12_gm)
    assert "Silbar" in local["sheets.pdf"][0]


def test_the_csv_of_a_d12_batch_is_a_roster_of_the_same_sheets():
    rolled = ("--skill", "Silbar, bajo=1d4", "--counter", "Suerte=3d6")
    batch = files_of("batch", "3", "--template", OF_D12, *rolled, "--sheets", "--out", "batch")
    assert files_of("roster", "batch/characters.csv", "--game", "d12", "--sheets") == batch


def test_rolled_entries_may_be_listed_with_commas_as_bounds_are():
    batch = ("batch", "3", "--seed", "s", "--attribute")
    listed = files_of(*batch, "Fuerza=max(1d4, 2), Maña = 1d4", "--out", "listed")
    assert listed == files_of(*batch, "Fuerza=max(1d4, 2)", "--attribute", "Maña=1d4")


def test_exported_characters_of_both_games_are_printed_with_their_own_items():
    first, *others = files_of("sheets", OF_2D6, OF_D12)["sheets.pdf"]
    assert "Talismán" in first
    assert json.loads(Path(OF_D12).read_bytes())["character"]["d12"]["name"] in "".join(others)


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (("batch", "3", "--mix", "caballero=1"), 1, "add up to 1"),
        (("batch", "3", "--class", "bard"), 1, "no class"),
        (("batch", "3", "--template", OF_2D6), 1, "of the 2d6 game"),
        (("batch", "3", "--names", "missing.txt"), 1, "Cannot read"),
        (("bulk", "1d"), 1, "number of sides"),
        (("roster", OF_2D6), 1, "tirada: "),
        (("batch", "3", "--min", "luck=3"), 2, "luck"),
        (("batch", "3", "--mix", "knights"), 2, "Cannot read"),
        (("batch", "3", "--shopping", "--skill", "Fe=1"), 2, "Classes"),
        (("batch", "3", "--save"), 2, "--save needs a server"),
        (("batch", "2.000"), 2, "whole number"),
        (("bulk", "2d6", "--count", "100.000"), 2, "whole number"),
        (("sheets", "--blank", "0"), 2, "whole number"),
        (("sheets",), 2, "With --local"),
    ],
)
def test_a_local_failure_names_its_cause_and_writes_nothing(words, status, said, tmp_path):
    result = tirada(*words)
    assert (result.exit_code, said in result.stderr, list(tmp_path.iterdir())) == (status, True, [])


def test_spells_that_a_command_defines_are_printed_and_outlast_an_edit_of_its_roster():
    spells = ("--spells", "Rayo (poder: 11, daño: 1d6), Luz", "--spells", "Sueño", "--spell-count", "3")
    made = files_of("batch", "1", "--class", "conjurer", *spells, "--sheets", "--out", "made")
    assert all(words in made["sheets.pdf"][0] for words in ("Rayo", "Poder 11", "Luz", "Sueño"))
    assert files_of("roster", "made/characters.csv", "--sheets") == made


def test_on_a_server_the_campaign_defines_the_spells(gm, worker):
    gm.do("spellDefine", name="Rayo", power=11)
    made = files_of("batch", "1", "--class", "conjurer", "--spells", "rayo", gm=gm)
    assert made["characters.jsonl"][0]["sheet"]["spells"][0]["spell"]["power"] == 11
    assert tirada("batch", "1", "--spells", "Rayo (poder: 9)", gm=gm).exit_code == 2


@pytest.mark.parametrize("on_a_server", [True, False])
def test_advice_on_a_roster_names_the_commands_own_option(gm, worker, on_a_server):
    where = gm if on_a_server else None
    Path("wolf.csv").write_text("name,dex,str,end,per,cha,int\nLobo,4,3,3,5,0,1\n", encoding="utf-8")
    assert "If they are NPCs, use --npc." in tirada("roster", "wolf.csv", gm=where).stderr
    assert files_of("roster", "wolf.csv", "--npc", gm=where)["characters.jsonl"][0]["npc"] is True


@pytest.mark.parametrize("on_a_server", [True, False])
def test_a_refusal_names_the_option_and_not_the_field_that_it_fills(gm, on_a_server):
    where = gm if on_a_server else None
    assert tirada("batch", "2", "--class", "Mago", gm=where).stderr.startswith(
        "tirada: --class: There is no class"
    )
    mixed = tirada("batch", "2", "--mix", "hunter=1,mago=1", gm=where)
    assert mixed.stderr.startswith("tirada: --mix, no. 2: There is no class")
