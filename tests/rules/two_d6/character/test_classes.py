"""All that sets a class apart is its entry in `CLASSES`."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import tirada_rules
from tests.support.jobs import json_lines, pages
from tirada_rules.two_d6 import Attributes, CharacterClass

ROOT = Path(__file__).parents[4]
BARD = """
CLASSES[CharacterClass.BARD] = ClassRules(
    name=Text("Juglar", "Bard"),
    feminine="juglaresa",
    favoured=(Attribute.CHARISMA, Attribute.DEXTERITY),
    bonuses=(Effect(Stat.MAX_HEALTH, 1),),
    wears=(ArmorWeight.LIGHT,),
    kit=(Line("knife"),),
    wish_lists=(("torch",),),
    casts=True,
)
"""
RUN_EACH = """
import sys
from tirada_cli.main import app
for line in sys.argv[1:]:
    assert not app(line.split(), standalone_mode=False), line
"""


def with_a_bard(folder, *commands):
    """Run commands on a copy of the rules that has a fourth class."""
    rules = shutil.copytree(Path(tirada_rules.__file__).parent, folder / "rules" / "tirada_rules")
    classes = rules / "two_d6" / "character" / "classes.py"
    source = classes.read_text(encoding="utf-8").replace(
        '= "CONJURER"\n', '= "CONJURER"\n    BARD = "BARD"\n'
    )
    classes.write_text(source + BARD, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(rules.parent)}
    subprocess.run([sys.executable, "-c", RUN_EACH, *commands], cwd=folder, env=environment, check=True)


def test_a_fourth_class_shops_is_read_from_a_roster_is_printed_and_fights(tmp_path):
    scores = asdict(Attributes(4, 2, 4, 2, 6, 2))
    bard = {"name": "Sabela", "character_class": "BARD", "attributes": scores, "health": 5}
    exported = {"type": "character_file", "format": 1, "character": {"id": "a" * 24, "two_d6": bard}}
    (tmp_path / "bard.json").write_text(json.dumps(exported))
    (tmp_path / "bards.csv").write_text(
        "Nombre,Clase,des,fue,res,agu,car,int\nSabela,Juglaresa,4,2,4,2,6,2\n"
    )

    with_a_bard(
        tmp_path,
        "batch 40 --shopping --seed s --out batch --local",
        "roster batch/characters.csv --out again --local",
        "roster bards.csv --sheets --out roster --local",
        "simulate bard.json bard.json --count 10 --seed s --out fights",
    )

    sheets = [line["sheet"] for line in json_lines((tmp_path / "batch/characters.jsonl").read_bytes())]
    bards = [each for each in sheets if each["characterClass"] == "BARD"]
    assert {frozenset(line["item"]["id"] for line in each["inventory"]) for each in bards} == {
        frozenset({"knife", "torch"})
    }
    assert (tmp_path / "again/characters.csv").read_bytes() == (
        tmp_path / "batch/characters.csv"
    ).read_bytes()
    assert "Juglar" in pages((tmp_path / "roster/sheets.pdf").read_bytes())[0]
    with (tmp_path / "fights/fights.csv").open(encoding="utf-8-sig") as fights:
        assert [row["name"] for row in csv.DictReader(fights)] == ["Sabela", "Sabela"]


def test_outside_its_entry_a_class_is_named_only_in_examples():
    named = re.compile(rf"\b(?:{'|'.join(CharacterClass)})\b")
    found = {
        path.relative_to(ROOT).as_posix(): len(names)
        for package in ("rules", "service", "worker", "cli")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".js", ".typ", ".css", ".lua") and path.name != "classes.py"
        if (names := named.findall(path.read_text(encoding="utf-8")))
    }
    assert found == {
        "rules/tirada_rules/__init__.py": 1,
        "rules/tirada_rules/arguments.py": 1,
        "service/tirada_service/games/two_d6/actions/creation.py": 1,
        "service/tirada_service/games/two_d6/actions/rankings.py": 1,
        "service/tirada_service/games/two_d6/roster.py": 1,
    }
