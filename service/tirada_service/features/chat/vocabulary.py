"""The words that a command may start with: the verbs, and the sender's macros."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from tirada_rules.names import fold
from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import Text, say
from tirada_service.features.chat.names import Labels, Names
from tirada_service.features.chat.notation import NOTATION
from tirada_service.features.chat.verbs import Verb, all_verbs
from tirada_service.model.records import GameSystem

MACRO = "/"
"""Starts the key of a macro among the verbs."""
_NO_COMMAND = Text("No hay ninguna orden", "There is no command")
_SHORTEST_ABBREVIATION = 3
_A_SLIP = 0.75
_TWO_SHORT_WORDS = 8


class Unrecognized(Refusal):
    """The line is not for Tirada, for all that it can tell."""

    def __init__(self, message: Text) -> None:
        super().__init__(Fault(ErrorCode.NOT_FOUND, message))


def is_taken(name: str) -> bool:
    """Whether a macro of that name could never be called."""
    return name in _verbs(basic=True) or bool(NOTATION.match(name))


class Vocabulary:
    """A whole word comes before an abbreviation, and a basic verb or a macro before any other verb."""

    def __init__(self, macros: Mapping[str, str], system: GameSystem | None = None, bot: str = "") -> None:
        """`bot` is the label of the token's member."""
        self.macros, self.system, self._bot = macros, system, bot
        self.basic = _verbs(basic=True)
        if macros:
            own = {MACRO + name: [name] for name in macros if not is_taken(name)}
            names = Names.of({**_labels(each for each in all_verbs() if each.basic), **own}, _NO_COMMAND)
            self.basic = replace(names, is_public=lambda key: not key.startswith(MACRO))

    def __contains__(self, word: str) -> bool:
        return word in self.basic or word in _verbs(basic=False)

    def find(self, word: str, *, marked: bool = True) -> str:
        """The key of a verb or a macro. Without a mark, a word is more likely prose than a slip."""
        for names in (self.basic, _verbs(basic=False)):
            if word in names:
                return names.find(word)
        others, is_long = _verbs(basic=False, system=self.system), len(word) >= _SHORTEST_ABBREVIATION
        begun = self.basic.fitting(word)
        if begun and (marked or is_long) and (word[1:] or not begun[1:]):  # "!p" is for a music bot.
            return self.basic.find(word)
        if marked and is_long and others.fitting(word):
            return others.find(word)
        # Other bots have commands too, so this is stricter than the hints at names.
        alike = [each for each in (*self.basic.keys, *others.keys) if each[0] == fold(word)[:1]]
        # "!stop" is as near to "stow" as "/tria" is to "tira", so the rarer verbs need the same letters, or more.
        near = [
            each
            for each in get_close_matches(fold(word), alike, 3, _A_SLIP)
            if each in self.basic.keys or len(each + word) > _TWO_SHORT_WORDS or set(fold(word)) <= set(each)
        ]
        if marked and near:
            raise (self.basic if near[0] in self.basic.keys else others).not_found(word, near[0])
        raise Unrecognized(self.basic.not_found(word).faults[0].message)

    def require_addressed_here(self, bot: str) -> None:
        """In a group, Telegram puts a bot's name after the command."""
        if "tirada" not in fold(bot) and fold(bot) != fold(self._bot).lstrip("@"):
            raise Unrecognized(
                say(
                    "Eso es para {bot}. Si es este bot, el DJ debe darle ese nombre en la campaña.",
                    "That is for {bot}. If it is this bot, the GM must give it that label in the campaign.",
                    bot=bot,
                )
            )


@cache
def _verbs(*, basic: bool, system: GameSystem | None = None) -> Names:
    """With no system, those of both games."""
    verbs = (each for each in all_verbs() if system is None or each.system in (None, system))
    return Names.of(_labels(each for each in verbs if each.basic is basic), _NO_COMMAND)


def _labels(verbs: Iterable[Verb]) -> Labels:
    return {verb.word.en: [verb.word, *verb.other_words] for verb in verbs}
