import json

import pytest
from typer.testing import CliRunner

from tests.support.jobs import files, run
from tirada_cli.fighters import entries, readings
from tirada_cli.main import app

SHOT = {"attack": "SHOT", "distance": 2.5}


@pytest.fixture
def simulate(gm, worker, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    server = {"TIRADA_URL": gm.url, "TIRADA_TOKEN": gm.token}
    return lambda *words, env=server: CliRunner().invoke(app, ["simulate", "--count", "300", *words], env=env)


@pytest.mark.parametrize(
    ("typed", "name", "rest"),
    [
        ("Trasgo 2", "Trasgo 2", {"attack": "BEST"}),
        ("3 – 8  Trasgo", "Trasgo", {"count": 3, "upTo": 8, "attack": "BEST"}),
        ("6x Trasgo 2 CON hacha", "Trasgo 2", {"count": 6, "weapon": "hacha"}),
        ("Íñigo with knife at 2.5m", "Íñigo", SHOT | {"weapon": "knife"}),
        ("Íñigo a 2,5 m", "Íñigo", SHOT),
        ("Maruxa casts Bola de fuego", "Maruxa", {"spell": "Bola de fuego"}),
        ("Maruxa conjura", "Maruxa", {"attack": "STAFF"}),
        ("7 Leguas con Botas con daga", "7 Leguas con Botas", {"weapon": "daga"}),
    ],
)
def test_a_fighter_is_read_as_people_type_it(typed, name, rest):
    assert entries(f" {typed},3 Lobo,") == [typed, "3 Lobo"]
    assert dict(readings(typed))[name] == rest


def test_names_give_a_table_with_bars_and_leave_nothing(simulate, gm, tmp_path):
    gm.knight(), gm.hunter()
    gm.do("characterArchive", characterId=gm.goblin()["id"])
    told = simulate("brunilda, INIGO at 10 m", "1-3 Trasgo").stdout.splitlines()
    assert told[0].split() == ["Brunilda,", "Íñigo", "against", "Wins", "Loses", "Draws", "Rounds"]
    assert [line.split("  ")[0] for line in told[1:4]] == ["Trasgo", "2 Trasgo", "3 Trasgo"]
    assert "█" * 19 in told[1]
    assert (list(tmp_path.iterdir()), gm.campaign("jobs")["totalCount"]) == ([], 0)


def test_a_name_that_fits_none_or_several_is_refused_with_the_way_out(simulate, gm):
    gm.knight()
    twins = gm.goblin()["id"], gm.goblin()["id"]
    assert 'called "Trasgos". The nearest is "Trasgo"' in simulate("Brunilda", "6 Trasgos").stderr
    assert ", ".join(twins) in simulate("Brunilda", "6 Trasgo").stderr
    assert simulate("Brunilda", f"6 {twins[0]}").exit_code == 0


def test_exported_files_need_no_server_and_give_what_it_would(simulate, gm, tmp_path):
    gm.do("spellDefine", name="Fuego", damage="1d6")
    gm.do("itemDefine", name="Garrote", damage="1d12")
    conjurer, goblin = gm.conjurer(), gm.goblin(items=[{"item": "Garrote"}])
    gm.do("spellLearn", characterId=conjurer["id"], spell="Fuego")
    for name, character, encoding in (("maruxa", conjurer, "utf-8"), ("un trasgo", goblin, "utf-16")):
        (tmp_path / f"{name}.json").write_text(gm.call("characterExport", id=character["id"]), encoding)
    options = ("--seed", "s", "--order", "rolled", "--targeting", "random", "--json", "--out")
    served = simulate("Maruxa casts fuego", "1-2 Trasgo", *options, "served")
    local = simulate("maruxa.json casts fuego", "1-2 un trasgo.json", *options, "local", env={})
    ours, theirs = (json.loads(each.stdout)["jobs"][0]["fightSummaries"] for each in (local, served))
    assert (len(ours), ours) == (2, theirs)
    assert (tmp_path / "local/fights.csv").read_bytes() == (tmp_path / "served/fights.csv").read_bytes()


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("a.json", "Trasgo", "names or .json files, but not both"),
        ("Brunilda", "2 Trasgo", "set TIRADA_TOKEN. With no server, give files"),
        ("a.json", " , ", "A side needs a fighter"),
        ("a.json", "3 lost.json", "Cannot read lost.json"),
        ("a.json", "broken.json", "broken.json: "),
        ("a.json", "200 a.json", "201 fighters"),
        ("a.json", "0 a.json", "must be 1 or more"),
        ("a.json", "a.json with bow at 3 m", "Brunilda"),
    ],
)
def test_what_is_wrong_with_files_is_told_in_a_line(simulate, gm, tmp_path, first, second, cause):
    (tmp_path / "a.json").write_text(gm.call("characterExport", id=gm.knight()["id"]), "utf-8")
    (tmp_path / "broken.json").write_text("{", "utf-8")
    result = simulate(first, second, env={})
    assert (result.exit_code, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True)


@pytest.fixture
def batch(gm, worker, tmp_path):
    """Six saved characters who shop and know a spell, and their file."""
    gm.do("spellDefine", name="Fuego", damage="1d8", power=9, condition={"name": "Ardiendo"})
    mix = [{"characterClass": each, "count": 2} for each in ("KNIGHT", "HUNTER", "CONJURER")]
    order = {
        "count": 6,
        "mix": mix,
        "names": list("ABCDEÑ"),
        "spells": ["Fuego"],
        "shopping": True,
        "save": True,
    }
    job = run(gm, "characterBatchStart", **order, seed="s")
    (tmp_path / "characters.jsonl").write_bytes(files(job)["characters.jsonl"])


def summaries(result):
    return json.loads(result.stdout)["jobs"][0]["fightSummaries"]


def test_the_lines_of_a_batch_fight_as_the_characters_that_they_show(simulate, batch, tmp_path):
    served = simulate("A, B, C", "2 D at 5 m, E, Ñ casts", "--seed", "s", "--json")
    fifth = (tmp_path / "characters.jsonl").read_text("utf-8").splitlines()[4]
    (tmp_path / "e.json").write_text(fifth + "\r\n", "utf-16")
    theirs = "2 characters.jsonl:4 at 5 m, e.json, characters.jsonl: ñ casts"
    local = simulate("characters.jsonl:1-3", theirs, "--seed", "s", "--json", env={})
    assert summaries(local) == summaries(served)
    assert summaries(local)[0]["sides"][1]["fighters"][1]["attackName"] == "Fuego"
    everyone = summaries(simulate("characters.jsonl", "e.json", "--json", env={}))[0]["sides"][0]["fighters"]
    assert [each["name"] for each in everyone] == list("ABCDEÑ")


def test_a_line_keeps_fixed_values_natural_weapons_and_the_campaigns_items(simulate, gm, tmp_path):
    gm.do("itemDefine", name="Piel", slot="TORSO", effects=[{"stat": "ABSORPTION", "value": 2}])
    weapons = [{"name": "Garra", "damage": "2d6"}]
    bear = gm.goblin(name="Oso", defense=14, maxHealth=30, items=[{"item": "Piel"}], naturalWeapons=weapons)
    (tmp_path / "bear.jsonl").write_bytes(gm.http("GET", f"/v1/characters/{bear['id']}").content)
    served = simulate("Oso", "2 Oso", "--seed", "s", "--json")
    assert summaries(simulate("bear.jsonl", "2 bear.jsonl", "--seed", "s", "--json", env={})) == summaries(
        served
    )


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        (":300", "lines.jsonl: the file ends at line 104"),
        (":0", "lines count from 1"),
        (":Roi", "no line has that name"),
        (":Ana", "lines 4 and 5 have that name"),
        ("", "more than 100 characters. Choose lines"),
        (":1-2", "lines.jsonl:1: this is not a character of the 2d6 game"),
        (":3", "there is no character in it"),
        (":4", "lines.jsonl:4: this is not a character of the 2d6 game"),
    ],
)
def test_what_is_wrong_with_a_choice_of_lines_is_told_in_a_line(tmp_path, chosen, cause):
    (file := tmp_path / "lines.jsonl").write_text(
        "{\n[1]\n\n" + '{"name": "Ana", "sheet": {}}\n' * 2 + "1\n" * 99
    )
    result = CliRunner().invoke(app, ["simulate", f"{file}{chosen}", f"{file}:4"])
    assert (result.exit_code, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True), (
        result.stderr
    )


def test_rank_shows_the_best_of_each_class_and_gives_the_same_with_files(gm, worker, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, character in (("trasgo", gm.goblin()), ("inigo", gm.hunter())):
        (tmp_path / f"{name}.json").write_text(gm.call("characterExport", id=character["id"]), "utf-8")

    def rank(foes, allies, out, **env):
        options = ["--allies", allies, "--out", out, "--count", "20", "--seed", "s", "--distance", "12,5"]
        return CliRunner().invoke(app, ["rank", foes, *options], env=env).stdout.splitlines()[:-1]

    served = rank("5 Trasgo", "Íñigo", "served", TIRADA_URL=gm.url, TIRADA_TOKEN=gm.token)
    assert served == rank("5 trasgo.json", "inigo.json", "local")
    assert sorted(line.split()[0] for line in served[1:-1] if line) == sorted(
        ["Knight", "Hunter", "Conjurer"] * 5
    )
    assert ("±" in served[1], served[-1]) == (True, "Builds: 6,435. Fights: 20 each. Seed: s")
    assert any("Bow at 12.5 m" in line for line in served)
    assert (tmp_path / "local/builds.csv").read_bytes() == (tmp_path / "served/builds.csv").read_bytes()
    assert gm.campaign("jobs")["totalCount"] == 0


def test_rank_takes_a_class_as_a_roster_does_and_foes_without_their_numbers(gm, worker):
    gm.goblin(count=3)
    env = {"TIRADA_URL": gm.url, "TIRADA_TOKEN": gm.token}
    result = CliRunner().invoke(app, ["rank", "2 trasgo", "--class", "conjuradora", "--count", "1"], env=env)
    assert {line.split()[0] for line in result.stdout.splitlines()[1:-2]} == {"Conjurer"}


@pytest.mark.parametrize("command", [["rank", "a.json"], ["simulate", "a.json", "b.json"]])
def test_with_files_a_refusal_names_no_option_that_the_command_lacks(command):
    said = CliRunner().invoke(app, [*command, "--keep"]).output
    assert ("--keep needs a server" in said, "--local" in said) == (True, False)
