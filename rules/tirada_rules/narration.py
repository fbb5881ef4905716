"""The parts of a summary that belong to neither game: plain rolls, reasons, notes and whose dice were thrown."""

from dataclasses import replace

from tirada_rules.dice import DiceSource, Roll, describe
from tirada_rules.markdown import shortened
from tirada_rules.text import Language, Text, number, say, verbatim

_LONGEST_NOTE = 1_000
"""In a summary, which must fit a chat message."""
_SOURCES = {
    DiceSource.ENTERED: Text(" (dados introducidos)", " (entered dice)"),
    DiceSource.SEEDED: Text(" (dados con semilla)", " (seeded dice)"),
}


def rolled(roll: Roll, who: str | None = None, difficulty: int | None = None) -> Text:
    """Like "Brunilda tira 2d6+3: [3, 4] = 10 contra 12, fallo." A comment comes last."""
    if who is None and difficulty is None:
        return verbatim(describe(roll))
    line = verbatim(describe(replace(roll, comment=None)))
    if who is not None:
        line = say("{who} tira {roll}", "{who} rolls {roll}", who=who, roll=line)
    if difficulty is not None:
        verdict = Text("éxito", "success") if roll.reaches(difficulty) else Text("fallo", "failure")
        line += say(" contra {n}, {it}", " against {n}, {it}", n=number(difficulty), it=verdict)
    return line + "." + ("" if roll.comment is None else f" # {roll.comment}")


def annotated(summary: Text, reason: str | None, source: DiceSource | None) -> Text:
    """A summary with why it was done and, last, whether its dice were not the server's."""
    if reason is not None:
        summary += say(" — «{reason}»", ' — "{reason}"', reason=reason)
    return summary + _SOURCES[source] if source in _SOURCES else summary


def noted(note: str) -> Text:
    """It says that it is a note, so that none can pass for a roll."""
    line = " ".join(note.split())
    es, en = (shortened(line, _LONGEST_NOTE, language) for language in (Language.ES, Language.EN))
    return Text(f"Nota: {es}", f"Note: {en}")
