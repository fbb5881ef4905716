"""Finding a campaign's characters by name."""

import re
from typing import Any

from tirada_cli.client.remote import Remote
from tirada_cli.failures import Failure
from tirada_cli.fighters import Fighter, readings
from tirada_rules.names import Glossary
from tirada_rules.refusals import Refusal
from tirada_rules.text import verbatim

_ID = re.compile("[0-9a-f]{24}")
_LISTS = {"2d6": "/v1/characters", "d12": "/v1/d12-characters"}


def named_character(remote: Remote, name: str) -> str:
    """The id of a character of the campaign's game. An id stands for itself."""
    if _ID.fullmatch(name):
        return name
    if not name.strip():  # As a filter, it would match everyone.
        raise Failure("A character's name is empty.")
    game = "d12" if remote.ask("GET", "/v1/campaign", "system")["system"] == "D12" else "2d6"
    if id := _id_of(remote, game, name):
        return id
    raise _no_such_character(remote, game, name)


def named_fighter(remote: Remote, entry: str) -> Fighter:
    """By the first reading of the entry whose name is a character's, or is an id. Failing that, Trasgo is Trasgo 1."""
    for number in ("", " 1"):
        for name, rest in readings(entry):
            if id := name if _ID.fullmatch(name) else _id_of(remote, "2d6", name + number):
                return {"characterId": id, **rest}
    raise _no_such_character(remote, "2d6", min((name for name, _ in readings(entry)), key=len))


def _id_of(remote: Remote, game: str, name: str) -> str | None:
    """Of the one character with this name, looking in the archive last."""
    found = _listed(remote, game, name=name) or _listed(remote, game, name=name, archived=True)
    if len(found) > 1:
        ids = ", ".join(each["id"] for each in found)
        raise Failure(f'Several characters are called "{name}". Give one of their ids instead: {ids}.')
    return found[0]["id"] if found else None


def _no_such_character(remote: Remote, game: str, name: str) -> Failure:
    """It offers the nearest name."""
    names = [each["name"] for each in _listed(remote, game, search=name[:3]) or _listed(remote, game)]
    lack = verbatim(f"The campaign has no character of the {game} game called")
    try:
        Glossary(lack, names, lambda n: [n]).find(name)
    except Refusal as refusal:
        return Failure(str(refusal))
    return Failure(f'"{name}" has just joined the campaign. Try again.')


def _listed(remote: Remote, game: str, **filters: Any) -> list[dict[str, Any]]:
    nodes: list[dict[str, Any]] = remote.ask("GET", _LISTS[game], "nodes", params=filters)["nodes"]
    return nodes
