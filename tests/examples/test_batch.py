import json
import subprocess
import sys
from pathlib import Path

from tests.support.processes.servers import environment

SCRIPT = Path(__file__).parents[2] / "examples" / "batch.py"


def run(client, count, folder):
    variables = environment(url=client.url, token=client.token) | {"NO_PROXY": "127.0.0.1"}
    command = [sys.executable, SCRIPT, str(count)]
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, timeout=120)


def test_it_downloads_as_many_characters_as_were_asked_for(gm, worker, tmp_path):
    done = run(gm, 12, tmp_path)
    assert (done.returncode, sorted(done.stdout.split())) == (0, ["characters.csv", "characters.jsonl"])
    lines = (tmp_path / "characters.jsonl").read_text(encoding="utf-8").splitlines()
    assert [sum(json.loads(line)["sheet"]["attributes"].values()) for line in lines] == [20] * 12


def test_it_says_why_it_was_turned_away(gm, tmp_path):
    done = run(gm.invite(), 12, tmp_path)
    assert (done.returncode, done.stderr.strip()) == (1, "Only the GM may do this.")
