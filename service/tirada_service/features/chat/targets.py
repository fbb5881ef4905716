"""Whom a command is aimed at."""

from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.words import Words, word
from tirada_service.model.records import CharacterRecord

MOST_TARGETS = 20

AT = word("a", "al", "at", "on", "sobre", "contra")
WITH = word("con", "with")
AND = rf",|{word('y', 'e', 'and')}"
FIRST = r"^(?:[0-9]+ )?(?:(?:a|al|at) )?"
"""Where a verb's first name starts, for its `offers`."""
_ONESELF = word("m[ií](?: mism[oa])?", "me", "myself") + r"(?= ?(?:$|[-+–—,]| y | and | volunt| willing))"


def after(*patterns: str) -> str:
    """For a verb's `offers`."""
    return rf"(?:{'|'.join(patterns)}) "


def everyone(scene: Scene) -> Names:
    return scene.everyone


def playable(scene: Scene) -> Names:
    return scene.everyone if scene.seat.is_gm else scene.own


def target(scene: Scene, words: Words, *stops: str) -> CharacterRecord:
    if words.take(_ONESELF):
        return scene.actor()
    typed = words.required(Text("el blanco", "the target"), scene.everyone, *stops)
    return scene.named(typed)


def targets(scene: Scene, words: Words) -> list[CharacterRecord]:
    """Like "trasgo 1, trasgo 2 y al lobo"."""
    found = [target(scene, words, AND)]
    while words.take(rf"(?:{AND})(?: ?(?:{AND}))?") and (words.take(AT) or words.name_follows()):
        if len(found) == MOST_TARGETS:
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"Una orden tiene hasta {MOST_TARGETS} blancos.",
                f"A command has up to {MOST_TARGETS} targets.",
            )
        found.append(target(scene, words, AND))
    return found
