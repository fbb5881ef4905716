"""A list that may not fit one message, read a page at a time."""

import re
from collections.abc import Callable, Iterable, Sequence

from tirada_rules.conditions import described
from tirada_rules.markdown import message_length
from tirada_rules.text import Text, join, say
from tirada_service.features.chat.plans import ReplyLine
from tirada_service.features.chat.prose import trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.words import Misworded
from tirada_service.model.records import CharacterRecord

PAGE_NUMBER = re.compile(r"[0-9]{1,6}")
PARTY = Text("grupo", "party")
_ROOM = 1_900
_PARTY_PAGE, _LAST_PARTY_PAGE = 10, 1_000


def page_asked(words: str) -> int:
    if not words:
        return 1
    if not PAGE_NUMBER.fullmatch(typed := trimmed(words)) or not int(typed):
        raise Misworded(
            say("«{it}» no es un número de página.", '"{it}" is not the number of a page.', it=words)
        )
    return int(typed)


def page(entries: Sequence[Text], number: int, verb: Text, separator: str = "\n") -> Text:
    """Past the end is the last page. Pages break at the same places in both languages."""
    pages: list[list[Text]] = [[]]
    room = _ROOM
    for entry in entries:
        size = max(message_length(entry.es), message_length(entry.en)) + len(separator)
        if size > room and pages[-1]:
            pages.append([])
            room = _ROOM
        pages[-1].append(entry)
        room -= size
    shown = join(separator, pages[min(number, len(pages)) - 1])
    return shown + "\n" + _more_in(verb, number + 1) if number < len(pages) else shown


def _more_in(verb: Text, number: int) -> Text:
    return say("Hay más en /{it} {n}", "There is more in /{it} {n}", it=verb, n=number)


def party_page(
    scene: Scene, words: str, state_of: Callable[[CharacterRecord], list[Text]]
) -> list[ReplyLine]:
    """A line for each of the players' characters. Only those of the page are read."""
    number = min(page_asked(words), _LAST_PARTY_PAGE)
    ids = scene.party(number * _PARTY_PAGE + 1)
    if not ids:
        return [
            ReplyLine.of(
                Text("Aún no hay nadie. Empieza con /crea.", "There is nobody yet. Start with /create.")
            )
        ]
    start = min(number - 1, (len(ids) - 1) // _PARTY_PAGE) * _PARTY_PAGE
    lines = [
        ReplyLine.of(bullet(each.name, [*state_of(each), *map(described, each.state.conditions.values())]))
        for each in scene.records(ids[start : start + _PARTY_PAGE])
    ]
    return [*lines, ReplyLine.of(_more_in(PARTY, number + 1))] if len(ids) > start + _PARTY_PAGE else lines


def bullet(name: Text | str, details: Iterable[Text | None]) -> Text:
    """An entry of a list. It starts with no word, so it is no command to a bot that hears it back."""
    said = join(" · ", filter(None, details))
    return say("• {it}", "• {it}", it=name) + (Text(" — ", " — ") + said if said.es else "")
