"""What people write around a command without meaning anything by it: emoji, mentions, quotes and punctuation."""

import re

_PICTOGRAPHS = "\u2190-\u21ff\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\u200d\ufe0f\u20e3"
EMOJI = rf"[{_PICTOGRAPHS}]|<a?:\w+:[0-9]+>|<@[!&]?[0-9]+>|(?<![^ ]):[a-z][a-z0-9_]*:(?![^ ])"
"""A picture, or what a chat sends for one of its own or for a mention."""
FILLER = rf"(?>[ .,:!?¡¿…]|{EMOJI})"
QUOTED = r"""(?:"[^"]*"|[“„][^“”]*[“”]?|«[^»]*»?|`[^`]*`|(?<![^ ])['‘][^'‘’]*['’](?!\w))"""
ENDS_IN_A_QUOTE = re.compile(rf"(?P<words>.+?) (?P<quote>{QUOTED})")

_FILLER_OR_NOT = re.compile(rf"{FILLER}|(?P<other>.)", re.DOTALL)
_EMOJI = re.compile(EMOJI)


def trimmed(text: str) -> str:
    """Without the emoji and the punctuation at its ends."""
    places = [found.start() for found in _FILLER_OR_NOT.finditer(text) if found["other"]]
    return text[places[0] : places[-1] + 1] if places else ""


def without_emoji(text: str) -> str:
    return " ".join(_EMOJI.sub(" ", text).split())


def unquoted(quoted: str) -> str:
    """Of what `QUOTED` has matched."""
    return quoted[1:].removesuffix(quoted[-1] if quoted[-1] in "\"“”»`'’" else "").strip()


def as_a_name(text: str) -> str:
    """For something new: without the quotes around it, or the punctuation after it."""
    name = text.strip(" ,:.")
    return unquoted(name) if re.fullmatch(QUOTED, name) else name
