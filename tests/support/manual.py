"""Reading the manual, and running its examples as a reader would.

A page's `sh` blocks run in order, in one shell. Each must print what the `text` block right after it shows,
or nothing if there is none. There, `…` stands for any text. A comment on the line before a block changes that:

    <!-- numbers vary -->     any number stands for any other
    <!-- fails -->            it must end with status 1
    <!-- stays running -->    it starts a server, so the page's test runs it apart
    <!-- not run: WHY -->
"""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.support.processes.servers import environment

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    *sorted(str(page.relative_to(ROOT)) for page in ROOT.glob("docs/**/*.md")),
]

_ADDRESS = "http://127.0.0.1:8000"
_BLOCK = re.compile(
    r"^(?:<!-- ([^\n]*) -->\n)?```(\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE
)
_END = "\x1e"


@dataclass(frozen=True)
class Block:
    note: str
    language: str
    source: str
    output: str

    @property
    def script(self):
        return f"({self.source}) && exit 1; test $? = 1\n" if self.note == "fails" else self.source

    def shows(self, printed):
        pattern = ".*".join(map(re.escape, self.output.strip().split("…")))
        if self.note == "numbers vary":
            pattern = re.sub(r"\d+", r"\\d+", pattern)
        return re.fullmatch(pattern, printed.strip(), re.DOTALL) is not None


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    found = [Block(*parts) for parts in _BLOCK.findall(text_of(page))]
    return [block for block in found if block.language == language]


def commands(page):
    """The `sh` blocks that a reader pastes into one terminal."""
    return [
        block for block in blocks(page, "sh") if not block.note.startswith(("not run: ", "stays running"))
    ]


def save_scripts(page, folder):
    """A `js` block names its file in its first line."""
    for block in blocks(page, "js"):
        (folder / block.source.split()[1]).write_text(block.source, encoding="utf-8")


def as_a_checkout(folder, installation):
    """Give the folder what the examples use of the project's own."""
    (folder / ".venv").symlink_to(installation)
    (folder / "examples").symlink_to(ROOT / "examples")
    return folder


def paste(examples, url, folder, **variables):
    """Run them against the server at `url`, and check what each prints."""
    assert examples
    script = "".join(f"{each.script}printf '{_END}'\n" for each in examples).replace(_ADDRESS, url)
    path = f"{folder / '.venv' / 'bin'}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=folder,
        env=environment() | {"PATH": path, "no_proxy": "*", "PYTHONUTF8": "1"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
        check=False,
    )
    *outputs, last_words = done.stdout.replace(url, _ADDRESS).split(_END)
    wrong = [
        f"{each.source}printed:\n{printed}"
        for each, printed in zip(examples, outputs, strict=False)
        if not each.shows(printed)
    ]
    if len(outputs) < len(examples):
        wrong.append(f"{examples[len(outputs)].source}ended with status {done.returncode}:\n{last_words}")
    assert not wrong, "\n".join(wrong)
