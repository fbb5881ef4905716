"""`commands`: the typed commands as data, for a bot that must declare them to its chat."""

from dataclasses import dataclass

from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ANYONE, Route, query
from tirada_service.engine.inputs import Input
from tirada_service.features.chat.verbs import all_verbs
from tirada_service.model.records import GameSystem


@dataclass(frozen=True, slots=True)
class CommandInfo:
    """A command that `commandRun` takes."""

    word: Text
    """What it starts with, without the slash."""
    description: Text
    """What it does."""
    example: Text
    """A whole line."""
    system: GameSystem | None
    """Null if it serves both games. Each game may have a command of the same word."""


@query(ANYONE, Route("GET /v1/commands"))
async def commands(caller: Caller, _: Input) -> list[CommandInfo]:
    """Every typed command of both games, in the order of `/help`. No token needed."""
    return [CommandInfo(verb.word, verb.does, verb.usage, verb.system) for verb in all_verbs()]
