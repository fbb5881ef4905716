"""What is said about the room that a campaign has. `measure.lua` says how its size is known."""

from tirada_rules.refusals import ErrorCode, Fault, Notice, Refusal, WarningCode
from tirada_rules.text import Text, decimal, say
from tirada_service.settings import MIB

_WARNING_PERCENT = 80


def _advice(home: bool) -> Text:
    return say(
        "Pide más espacio a quien administra el servidor ({setting}), o exporta los personajes a una campaña nueva.",
        "Ask whoever runs the server for more room ({setting}), or export the characters to a new campaign.",
        setting="TIRADA_MAX_HOME_BYTES" if home else "TIRADA_MAX_CAMPAIGN_BYTES",
    )


def mebibytes(amount: int) -> Text:
    return decimal(round(amount / MIB, 2)) + " MiB"


def is_nearly_full(size: int, quota: int) -> bool:
    return 0 < quota * _WARNING_PERCENT <= size * 100


def nearly_full(size: int, quota: int, *, home: bool) -> Notice:
    if size >= quota:
        return Notice(WarningCode.CAMPAIGN_NEARLY_FULL, campaign_full(quota, home=home).faults[0].message)
    message = say(
        "La campaña ocupa {size} de sus {quota}, y llena no se podrá jugar. {advice}",
        "The campaign takes {size} of its {quota}, and cannot be played once it is full. {advice}",
        size=mebibytes(size),
        quota=mebibytes(quota),
        advice=_advice(home),
    )
    return Notice(WarningCode.CAMPAIGN_NEARLY_FULL, message)


def campaign_full(quota: int, *, home: bool) -> Refusal:
    """It leaves out the size, whose growth would tell players of secret events."""
    message = say(
        "La campaña ha llenado sus {quota}. Aún se puede leer, exportar y borrar. {advice}",
        "The campaign has filled its {quota}. It can still be read, exported and deleted. {advice}",
        quota=mebibytes(quota),
        advice=_advice(home),
    )
    return Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message))


def too_large_to_import(quota: int) -> Refusal:
    message = say(
        "La campaña no cabe en los {quota} que puede ocupar aquí (TIRADA_MAX_CAMPAIGN_BYTES). Quien administra el "
        "servidor puede abrirla con «tirada import».",
        "The campaign does not fit in the {quota} that it may take here (TIRADA_MAX_CAMPAIGN_BYTES). Whoever runs "
        'the server can open it with "tirada import".',
        quota=mebibytes(quota),
    )
    return Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message))


def event_too_large(limit: int) -> Refusal:
    message = say(
        "Una petición puede guardar como mucho {limit} entre sus eventos y lo que crean (TIRADA_MAX_EVENT_BYTES). "
        "Haz menos de una vez, o acorta los textos.",
        "A request may store at most {limit} in its events and what they make (TIRADA_MAX_EVENT_BYTES). "
        "Do less at a time, or shorten the texts.",
        limit=mebibytes(limit),
    )
    return Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message))
