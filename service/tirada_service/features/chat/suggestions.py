"""`commandSuggestions`: the lines that a half-typed one may become."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from pydantic import Field

from tirada_rules.names import fold
from tirada_rules.refusals import Refusal
from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ANYONE, Route, query
from tirada_service.engine.errors.request_errors import RequestError
from tirada_service.engine.fields import AS_GIVEN
from tirada_service.engine.inputs import Input
from tirada_service.features.chat.messages import LONGEST_MESSAGE, MARKS, on_one_line
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.planning import vocabulary_of
from tirada_service.features.chat.reading import MANNERS, actor_apart, read_macro
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.verbs import Verb, all_verbs, verb_of
from tirada_service.features.chat.vocabulary import MACRO
from tirada_service.model.records import Visibility
from tirada_service.store.campaigns.reads import ReadSet

MOST_SUGGESTIONS = 100
_USUAL_COUNT = 25
_LONGEST_TAIL = 200
_MOST_PLACES = 4
"""For each of a verb's patterns, how many of its last matches a name is looked for after."""


class CommandSuggestionsArguments(Input):
    text: Annotated[str, Field(max_length=LONGEST_MESSAGE), AS_GIVEN]
    """What has been typed so far. Of several lines, the last is completed."""
    first: Annotated[int, Field(ge=0, le=MOST_SUGGESTIONS)] | None = None
    """How many to give, up to 100. By default 25."""


@dataclass(frozen=True, slots=True)
class CommandSuggestion:
    """A way to go on."""

    text: str
    """The whole line, to put in place of what was typed."""


@query(ANYONE, Route("GET /v1/command-suggestions", {"text": "/pega "}))
async def command_suggestions(caller: Caller, input: CommandSuggestionsArguments) -> list[CommandSuggestion]:
    """Complete a line for `commandRun` with a verb, a macro, or a name that the caller may know of."""
    count = _USUAL_COUNT if input.first is None else input.first
    typed = input.text.rpartition("\n")[2]
    line = on_one_line(typed) + (" " if typed.strip() and typed[-1].isspace() else "")
    seat = None if caller.token is None else await caller.seat()

    def look(reads: ReadSet) -> list[CommandSuggestion]:
        lines: list[str] = []
        # What cannot be read so far, or is not the caller's to do, has no way on.
        with suppress(Refusal, RequestError):
            lines += islice(_completions(Scene(caller, seat, reads, None), line, count), 2 * count)
        return [CommandSuggestion(each) for each in dict.fromkeys(lines)][:count]

    return await caller.store.read(seat.campaign.id, look) if seat else look(ReadSet({}))


def _completions(scene: Scene, line: str, count: int) -> Iterator[str]:
    name, colon, rest = line.partition(":")
    if colon and scene.system and not any(map(_is_marked, (name, rest))) and name in scene.everyone:
        line = f"{name}: /{rest.lstrip()}"
    vocabulary, rest = vocabulary_of(scene), line
    actor, command = actor_apart(line, vocabulary)
    if actor:
        offstage = scene.act_as(actor).visibility is Visibility.OFFSTAGE
        rest = line.partition(":")[2].lstrip()
        line = line if command.startswith(MARKS) else f"{actor}: /{rest}"
        if offstage and not line.startswith(MARKS):
            line = f"/{line}"
    elif not line.startswith(MARKS):
        line = f"/{line}"
    word, space, rest = rest.lstrip("/!").partition(" ")
    for _ in MANNERS:
        if space and vocabulary.find(word) in MANNERS:
            word, space, rest = rest.lstrip("/!").partition(" ")
    if not space:
        yield from _completed(line, word, _first_words(scene), scene, count)
        return
    if (key := vocabulary.find(word)).startswith(MACRO):
        saved = read_macro(vocabulary.macros[key.removeprefix(MACRO)], vocabulary)
        if saved.words:
            return
        key = saved.verb
    if (verb := verb_of(key, scene.system)).serves(scene):
        yield from _with_names(scene, verb, line, rest, count)


def _is_marked(typed: str) -> bool:
    return typed.lstrip().startswith(MARKS)


def _first_words(scene: Scene) -> Names:
    """Macros first, and then the verbs as in /help."""
    words: list[Text | str] = [*scene.preferences.macros]
    words += [verb.word for verb in all_verbs() if verb.serves(scene)]
    return Names.of({str(place): [word] for place, word in enumerate(words)})


def _with_names(scene: Scene, verb: Verb, line: str, words: str, count: int) -> Iterator[str]:
    """A name may hold a word such as "con", so the longest ending that begins a name is the one completed."""
    places = [
        (found.end(), names_in)
        for pattern, names_in in verb.offers.items()
        for found in list(re.finditer(pattern, words, re.IGNORECASE))[-_MOST_PLACES:]
        if len(words) - found.end() <= _LONGEST_TAIL
    ]
    for place, names_in in sorted(places, key=lambda each: each[0]):
        if lines := _completed(line, words[place:], names_in(scene), scene, count):
            yield from lines
            return


def _completed(line: str, tail: str, names: Names, scene: Scene, count: int) -> list[str]:
    """Each name is in the language that was being typed or, if either fits, in that of the request."""
    start = fold(tail) + (" " if tail.endswith(" ") else "")
    keys = names.begun(start)[:count]
    names.load(keys)

    def spelled(label: Text) -> str:
        spellings = (label[scene.caller.language], label.es, label.en)
        return next((each for each in spellings if f" {start}" in f" {fold(each)}"), spellings[0])

    return [line[: len(line) - len(tail)] + spelled(names.label(key)) for key in keys]
