"""What `tirada discord` and `tirada mcp` say when they cannot start."""

import subprocess
import sys

import pytest

from tests.support.processes.servers import run_tirada


@pytest.mark.parametrize("extra", ["discord", "mcp"])
def test_without_its_extra_a_command_says_how_to_install_it(extra):
    script = f"import sys; sys.modules['{extra}'] = None; from tirada_cli.main import app; app(['{extra}'])"

    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)

    assert (ran.returncode, ran.stdout) == (1, "")
    assert ran.stderr.endswith(f"Install it with: {sys.executable} -m pip install 'tirada[{extra}]'\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mcp"], "set TIRADA_TOKEN"),
        (["mcp", "--token", "t", "--campaign", "La Marca"], "a campaign's id"),
        (["discord", "--token", "t"], "set DISCORD_TOKEN"),
    ],
)
def test_a_missing_or_wrong_setting_is_named(arguments, cause):
    ran = run_tirada(*arguments, env={"DISCORD_TOKEN": ""})

    assert (ran.returncode, ran.stdout, cause in ran.stderr) == (1, "", True)
