"""Who reads which part of an answer, and how it fits one chat message."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from tirada_rules.markdown import MESSAGE_LENGTH, cut_to_a_message, message_length
from tirada_rules.refusals import ErrorCode, Fault, Notice, Refusal, WarningCode
from tirada_rules.text import Language, Text, join
from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode
from tirada_service.features.chat.names import PartlyPrivate
from tirada_service.features.chat.plans import ReplyLine

IN_PRIVATE = Text("La respuesta va en privado.", "The answer is private.")
_REFUSED_IN_PRIVATE = Text(
    "No ha podido ser. El motivo va en privado.", "That did not work. The reason is private."
)
_MOST_FAULTS = 5
_OF_THE_MESSAGE = ("dice", "actorLabel", "idempotencyKey")
_WORTH_A_REPLY = (RequestErrorCode.FORBIDDEN, RequestErrorCode.LIMIT_EXCEEDED)
"""The errors of a request that come from what was typed. Any other is for the bot, and is raised."""


def faults_of(error: Refusal | RequestError) -> tuple[Fault, ...]:
    if isinstance(error, Refusal):
        return tuple(
            each if each.field and each.field[0] in _OF_THE_MESSAGE else replace(each, field=("text",))
            for each in error.faults
        )
    if error.code not in _WORTH_A_REPLY:
        raise error
    return (Fault(ErrorCode(error.code.value), error.message, ("text",)),)


def refusal_line(error: Refusal | RequestError, *, discreet: bool) -> ReplyLine:
    whole = join(" ", (each.message for each in faults_of(error)[:_MOST_FAULTS]))
    public = None if discreet else error.public if isinstance(error, PartlyPrivate) else whole
    return ReplyLine(whole, public or _REFUSED_IN_PRIVATE)


def warning_line(warning: Notice, *, discreet: bool) -> ReplyLine:
    private = discreet or warning.code is WarningCode.CAMPAIGN_NEARLY_FULL
    return ReplyLine.of(Text("Aviso: ", "Warning: ") + warning.message, private=private)


def public_reply(lines: Sequence[ReplyLine], language: Language) -> str:
    public = [each.public for each in lines if each.public and each.public != IN_PRIVATE]
    return _message(public or [IN_PRIVATE], language)


def private_reply(lines: Sequence[ReplyLine], language: Language) -> str | None:
    if all(each.public == each.whole for each in lines):
        return None
    return _message([each.whole for each in lines], language)


def fits(lines: Sequence[ReplyLine], language: Language) -> bool:
    return message_length(join("\n", (each.whole for each in lines))[language]) <= MESSAGE_LENGTH


def _message(lines: Sequence[Text], language: Language) -> str:
    """If they do not fit, the longest give way, so that every command of a message has its say."""

    def cut(longest: int) -> str:
        texts = (each[language] for each in lines)
        return "\n".join(each if len(each) <= longest else each[:longest] + "…" for each in texts)

    lengths = range(1, MESSAGE_LENGTH + 1)
    if message_length(whole := cut(MESSAGE_LENGTH)) <= MESSAGE_LENGTH:
        return whole
    return cut_to_a_message(cut(bisect_right(lengths, MESSAGE_LENGTH, key=lambda n: message_length(cut(n)))))
