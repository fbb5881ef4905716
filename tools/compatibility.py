"""Fail on a change that would break a user of the latest release, whose contracts are in schema/baseline/.

Usage: python -m tools.compatibility check|write

`write` replaces the baseline, and only while the check passes. So each keeps what those before it promised.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from graphql import DangerousChangeType, build_schema, find_breaking_changes, find_dangerous_changes

from tirada_service.settings import Settings
from tools import schemas
from tools.breaks import openapi, signatures
from tools.breaks.json_schema import Comparison, Json

BASELINE = schemas.FOLDER / "baseline"
_CHANGED_DEFAULTS = (
    DangerousChangeType.ARG_DEFAULT_VALUE_CHANGE,
    DangerousChangeType.INPUT_FIELD_DEFAULT_VALUE_CHANGE,
)


def contracts() -> dict[str, str]:
    return schemas.contracts() | {
        "settings.schema.json": schemas.as_text(_settings()),
        "command-line.json": schemas.as_text(signatures.of_command_line()),
        "library.json": schemas.as_text(signatures.of_library()),
    }


def breaks(name: str, old: str, new: str) -> list[str]:
    if name.endswith(".graphql"):
        return list(_graphql_breaks(old, new))
    return list(dict.fromkeys(_JUDGES[name](json.loads(old), json.loads(new))))


def _settings() -> Json:
    """Without their defaults, which a release may tune."""
    found = Settings.model_json_schema()["properties"]
    unpromised = ("default", "title", "description")
    return {
        "type": "object",
        "properties": {
            f"TIRADA_{name.upper()}": {key: value for key, value in schema.items() if key not in unpromised}
            for name, schema in found.items()
        },
        "required": [
            f"TIRADA_{n.upper()}" for n, each in Settings.model_fields.items() if each.is_required()
        ],
    }


def _graphql_breaks(old: str, new: str) -> Iterator[str]:
    before, after = build_schema(old), build_schema(new)
    yield from (change.description for change in find_breaking_changes(before, after))
    yield from (
        each.description for each in find_dangerous_changes(before, after) if each.type in _CHANGED_DEFAULTS
    )


def _export_breaks(old: Json, new: Json) -> Iterator[str]:
    """Old files must still open, and new ones must still suit the programs that read the old."""
    for sent in (True, False):
        yield from Comparison(old, new, sent).breaks(old, new, "A line")


_JUDGES: dict[str, Callable[[Json, Json], Iterable[str]]] = {
    "openapi.json": openapi.breaks,
    "export.schema.json": _export_breaks,
    "settings.schema.json": lambda old, new: Comparison(old, new, sent=True).breaks(old, new, "Settings"),
    "command-line.json": signatures.breaks,
    "library.json": signatures.breaks,
}


def write(baseline: Path = BASELINE) -> int:
    if check(baseline):
        print("The baseline is not replaced.")
        return 1
    for name, text in contracts().items():
        (baseline / name).write_text(text, encoding="utf-8")
    return 0


def check(baseline: Path = BASELINE) -> int:
    found = [
        f"{name}: {each}"
        for name, text in contracts().items()
        for each in breaks(name, (baseline / name).read_text(encoding="utf-8"), text)
    ]
    if found:
        print("These changes would break users of a release:", *found, sep="\n  ")
    return int(bool(found))


if __name__ == "__main__":
    command = {"write": write, "check": check}.get(" ".join(sys.argv[1:]))
    sys.exit(command() if command else __doc__)
