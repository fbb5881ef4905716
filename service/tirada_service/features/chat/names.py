"""Finding what a person means by a name, or by the beginning of one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from tirada_rules.names import Glossary, fold, spelling
from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import OR, Text, say, series, verbatim
from tirada_service.features.chat.prose import ENDS_IN_A_QUOTE, without_emoji

_MOST_CHOICES = 10
_MOST_COMPARED = 500
_LEADING_WORDS = re.compile(r"^(?:(?:a|al|at|el|la|los|las|un|una|mi|su|the|an|my) )+")
_PUNCTUATION = " \"'«».,:!?¡¿`@"
_NOTHING = Text("No hay nada llamado", "There is nothing called")

Labels = Mapping[str, Sequence[Text | str]]
"""All that each key answers to, its proper name first."""


class PartlyPrivate(Refusal):
    """A refusal that says more than the table may read."""

    def __init__(self, fault: Fault, public: Text | None) -> None:
        super().__init__(fault)
        self.public = public


@dataclass(frozen=True, slots=True)
class Names:
    """The names of some things, each of which is known by a key."""

    keys: Mapping[str, Sequence[str]]
    """By folded name."""
    label: Callable[[str], Text]
    lacking: Text = _NOTHING
    """What a refusal starts with."""
    is_public: Callable[[str], bool] = lambda _: True
    load: Callable[[Sequence[str]], None] = lambda _: None
    """Gets ready to label these keys, where each label is a read."""

    @classmethod
    def of(cls, labels: Labels, lacking: Text = _NOTHING) -> "Names":
        texts = {key: [verbatim(n) if isinstance(n, str) else n for n in ns] for key, ns in labels.items()}
        keys: dict[str, list[str]] = {}
        for key, names in texts.items():
            for name in dict.fromkeys(fold(word) for each in names for word in (each.es, each.en)):
                keys.setdefault(name, []).append(key)
        return cls(keys, lambda key: texts[key][0], lacking)

    @classmethod
    def among(cls, names: Iterable[str], lacking: Text = _NOTHING) -> "Names":
        return cls.of({name: [name] for name in names}, lacking)

    def __contains__(self, typed: str) -> bool:
        """Whether that is a whole name."""
        return any(reading in self.keys for reading in _readings(typed))

    def fitting(self, typed: str) -> Sequence[str]:
        """The keys with that name or, if none has it, with a name that begins so."""
        readings = _readings(typed)
        for reading in readings:
            if reading in self.keys:
                return self._as_spelled(self.keys[reading], typed)
        for reading in readings:
            start = reading.replace(" ", "")
            begun = [name for name in self.keys if name.replace(" ", "").startswith(start)]
            if whole := [name for name in begun if name.replace(" ", "") == start] or begun:
                return list(dict.fromkeys(key for name in whole for key in self.keys[name]))
        return []

    def _as_spelled(self, keys: Sequence[str], typed: str) -> Sequence[str]:
        """Caña and Cana fold alike, and the one that was typed wins."""
        if not 1 < len(keys) <= _MOST_CHOICES:  # Each label of a character is a read.
            return keys
        readings = _readings(typed, spelling)
        names = {key: spelling(self.label(key).es.removesuffix(with_id("", key))) for key in keys}
        rivals = {key: name for key, name in names.items() if fold(name) in map(fold, readings)}
        if not any(name in readings for name in rivals.values()):
            return keys
        return [key for key in keys if key not in rivals or rivals[key] in readings]

    def find(self, typed: str) -> str:
        """The one key that fits, or a refusal with the choices or with the nearest name."""
        fitting = self.fitting(typed)
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            question = say("«{it}» puede ser ", '"{it}" could be ', it=typed)
            raise self.refusal(ErrorCode.INVALID_INPUT, question, fitting)
        raise self.not_found(typed, self.nearest(typed))

    def begun(self, start: str) -> list[str]:
        """The keys with a name that starts so, and then those with a later word that does. `start` is folded."""
        names = [name for name in self.keys if f" {start}" in f" {name}"]
        names.sort(key=lambda name: not name.startswith(start))
        return list(dict.fromkeys(key for name in names for key in self.keys[name]))

    def nearest(self, typed: str) -> str | None:
        """A folded name, if any is near."""
        return Glossary(self.lacking, islice(self.keys, _MOST_COMPARED), lambda name: [name]).nearest(typed)

    def not_found(self, typed: str, nearest: str | None = None) -> Refusal:
        message = say("{what} «{it}».", '{what} "{it}".', what=self.lacking, it=typed)
        if nearest is None:
            return Refusal(Fault(ErrorCode.NOT_FOUND, message))
        key = self.keys[nearest][0]
        hint = message + say(" Lo más parecido es «{it}».", ' The nearest is "{it}".', it=self.label(key))
        return PartlyPrivate(Fault(ErrorCode.NOT_FOUND, hint), hint if self.is_public(key) else message)

    def completed(self, typed: str) -> str:
        """The key, or else what was typed: the action knows best why it will not do."""
        return self.find(typed) if self.fitting(typed) or ENDS_IN_A_QUOTE.fullmatch(typed) else typed

    def refusal(self, code: ErrorCode, opening: Text, choices: Sequence[str]) -> Refusal:
        """The opening and then the choices, of which the table reads those that it may know of."""

        def listed(keys: Sequence[str]) -> Text:
            return opening + series(map(self.label, keys), OR) + ("…" if len(keys) == _MOST_CHOICES else ".")

        self.load(shown := choices[:_MOST_CHOICES])
        public = list(filter(self.is_public, shown))
        return PartlyPrivate(Fault(code, listed(shown)), listed(public) if len(public) > 1 else None)


def with_id(name: str, id: str) -> str:
    """What tells apart characters of one name."""
    return f"{name} ({id})"


def _readings(typed: str, plain: Callable[[str], str] = fold) -> list[str]:
    """As it was typed, and as it may have been meant: «al trasgo» is trasgo."""
    name = plain(typed)
    bare = plain(without_emoji(typed)).strip(_PUNCTUATION)
    readings = (name, bare, _LEADING_WORDS.sub("", bare).strip(_PUNCTUATION))
    return [each for each in dict.fromkeys(readings) if each]
