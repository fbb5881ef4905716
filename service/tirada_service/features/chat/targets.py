"""Whom a command is aimed at."""

import re
from collections.abc import Callable

from tirada_rules.names import fold
from tirada_rules.numbering import stem_of
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text
from tirada_service.engine.fields import MOST_LINES
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.prose import trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.words import Words, missing, word
from tirada_service.model.records import CharacterRecord

MOST_TARGETS = 20

AT = word("a", "al", "at", "on", "sobre", "contra")
TO = word("a", "al", "to", "from")
WITH = word("con", "with")
AND = rf",|{word('y', 'e', 'and')}"
FIRST = r"^(?:[0-9]+ )?(?:(?:a|al|at) )?"
"""Where a verb's first name starts, for its `offers`."""
_ONESELF = rf"{word('m[ií] mism[oa]', 'mí', 'me', 'myself')}|mi(?= ?(?:$|[-+–—,0-9]| y | volunt))"
"""Before a name, "mi" is "my"."""
_PARTY = re.compile(r"(?:al |el |the )?(?:grupo|party)")
_NUMBERED_GROUP = re.compile(r"(?:a )?(?:l[oa]s |the )?(?P<stem>.+?)(?P<e>e?)s")
_WHO, _TARGET = Text("a quién", "a character"), Text("el blanco", "the target")


def after(*patterns: str) -> str:
    """For a verb's `offers`."""
    return rf"(?:{'|'.join(patterns)}) "


def everyone(scene: Scene) -> Names:
    return scene.everyone


def playable(scene: Scene) -> Names:
    return scene.everyone if scene.seat.is_gm else scene.own


SEVERAL = {FIRST: everyone, after(AND): everyone}
"""The `offers` of a verb that takes a list of characters."""


def target(scene: Scene, words: Words, *stops: str) -> CharacterRecord:
    if words.take(_ONESELF):
        return scene.actor()
    return scene.named(words.required(_TARGET, scene.everyone, *stops))


def targets(scene: Scene, words: Words, *stops: str) -> list[CharacterRecord]:
    """Like "trasgo 1, trasgo 2 y al lobo"."""
    found = [target(scene, words, AND, *stops)]
    while _list_goes_on(words):
        if len(found) == MOST_TARGETS:
            raise _too_many(MOST_TARGETS)
        found.append(target(scene, words, AND, *stops))
    return found


def cast_of(
    scene: Scene, words: Words, belongs: Callable[[CharacterRecord], bool] = lambda _: True
) -> list[CharacterRecord]:
    """As `targets`, where "grupo" is the players' characters, and "trasgos" every Trasgo, if it `belongs`."""
    found: dict[str, CharacterRecord] = {}
    for _ in range(MOST_TARGETS):
        named = _meant(scene, words.required(_WHO, scene.everyone, AND), belongs)
        found |= {each.id: each for each in named}
        if not _list_goes_on(words):
            return _some(list(found.values()))
    raise _too_many(MOST_TARGETS)


def target_or_group(scene: Scene, words: Words, *stops: str) -> list[CharacterRecord]:
    """As `target`, or the living of a group."""
    if words.take(_ONESELF):
        return [scene.actor()]
    return _some(_meant(scene, words.required(_TARGET, scene.everyone, *stops), scene.is_alive))


def _meant(scene: Scene, typed: str, belongs: Callable[[CharacterRecord], bool]) -> list[CharacterRecord]:
    if not (ids := group(scene, typed)):
        return [scene.named(typed)]
    if len(ids) > MOST_LINES:
        raise _too_many(MOST_LINES)
    return [scene.involve(each.id) for each in scene.records(ids) if belongs(each)]


def _some(characters: list[CharacterRecord]) -> list[CharacterRecord]:
    if not characters:
        raise refused(ErrorCode.NOT_FOUND, "No vale con ninguno de ellos.", "None of them will do.")
    return characters


def numbered(scene: Scene, stem: str) -> list[str]:
    """The ids of those with that name and any number, oldest first. `stem` is folded."""
    keys = scene.everyone.keys
    return sorted(id for name in keys if name.startswith(stem) and stem_of(name) == stem for id in keys[name])


def thing_and_target(scene: Scene, text: str, what: Text) -> tuple[str, CharacterRecord]:
    """Of "5 oro a Roi", or of "a Roi 5 oro". Either name may hold an "a"."""
    head = text[:1_000]
    splits = [(text[: each.start()], text[each.end() :]) for each in re.finditer(rf" {TO} ", head, re.I)][-4:]
    fitting = [each for each in splits if each[1] in scene.everyone or re.match(_ONESELF, each[1], re.I)]
    if splits:
        thing, who = (fitting or splits[-1:])[0]
        words = Words(who)
        record = target(scene, words)
        words.require_end()
        return thing, record
    words = Words(text, " ")
    words.take(TO)
    if not (trimmed(words.rest) and scene.everyone.fitting(words.rest.split()[0])):
        raise missing(_WHO)
    record = target(scene, words)
    if not trimmed(words.rest):
        raise missing(what)
    return words.rest, record


def group(scene: Scene, typed: str) -> list[str]:
    """The ids of those that a word for several stands for, if it is one."""
    name = fold(trimmed(typed))
    if typed in scene.everyone:
        return []
    if _PARTY.fullmatch(name):
        return scene.party(MOST_LINES + 1)
    if found := _NUMBERED_GROUP.fullmatch(name):
        return numbered(scene, found["stem"]) or numbered(scene, found["stem"] + found["e"])
    return []


def _list_goes_on(words: Words) -> bool:
    return bool(words.take(rf"(?:{AND})(?: ?(?:{AND}))?") and (words.take(AT) or words.name_follows()))


def _too_many(most: int) -> Refusal:
    return refused(
        ErrorCode.LIMIT_EXCEEDED,
        f"Una orden tiene hasta {most} blancos.",
        f"A command has up to {most} targets.",
    )
