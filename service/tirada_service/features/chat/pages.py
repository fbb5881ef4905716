"""A list that may not fit one message, read a page at a time."""

import re
from collections.abc import Sequence

from tirada_rules.markdown import message_length
from tirada_rules.text import Text, join, say
from tirada_service.features.chat.prose import trimmed
from tirada_service.features.chat.words import Misworded

PAGE_NUMBER = re.compile(r"[0-9]{1,6}")
_ROOM = 1_900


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
    return shown + more_in(verb, number + 1) if number < len(pages) else shown


def more_in(verb: Text, number: int) -> Text:
    return say("\nHay más en /{it} {n}", "\nThere is more in /{it} {n}", it=verb, n=number)
