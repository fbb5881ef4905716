"""Errors of the request itself, as opposed to a rule's refusal of what it asks."""

from enum import StrEnum

from tirada_rules.text import Text
from tirada_service.store.campaigns.feed import FellBehind
from tirada_service.store.campaigns.pages import UnknownCursor
from tirada_service.store.redis.outages import is_full, is_outage
from tirada_service.work import OutOfWork


class RequestErrorCode(StrEnum):
    BAD_REQUEST = "BAD_REQUEST"
    UNAUTHENTICATED = "UNAUTHENTICATED"
    FORBIDDEN = "FORBIDDEN"
    LIMIT_EXCEEDED = "LIMIT_EXCEEDED"
    ANSWER_TOO_LARGE = "ANSWER_TOO_LARGE"
    RATE_LIMITED = "RATE_LIMITED"
    INVALID_CURSOR = "INVALID_CURSOR"
    RESUME_REQUIRED = "RESUME_REQUIRED"
    UNAVAILABLE = "UNAVAILABLE"
    INTERNAL = "INTERNAL"


class RequestError(Exception):
    def __init__(self, code: RequestErrorCode, es: str, en: str) -> None:
        super().__init__(en)
        self.code = code
        self.message = Text(es, en)


def bad_request(es: str, en: str) -> RequestError:
    return RequestError(RequestErrorCode.BAD_REQUEST, es, en)


def forbidden(es: str, en: str) -> RequestError:
    return RequestError(RequestErrorCode.FORBIDDEN, es, en)


def unauthenticated(es: str, en: str) -> RequestError:
    return RequestError(RequestErrorCode.UNAUTHENTICATED, es, en)


def admin_key_needed(token: str | None, es: str, en: str) -> RequestError:
    return unauthenticated(es, en) if token is None else forbidden(es, en)


def token_needed() -> RequestError:
    return unauthenticated(
        "Esto necesita el token de una campaña. Envíalo como «Authorization: Bearer TOKEN».",
        'This needs a campaign\'s token. Send it as "Authorization: Bearer TOKEN".',
    )


def wrong_token() -> RequestError:
    return unauthenticated(
        "El token no es válido, o ha sido revocado. Pide otro al DJ.",
        "The token is not valid, or has been revoked. Ask the GM for another.",
    )


def wrong_account_token() -> RequestError:
    return unauthenticated(
        "El token no es válido, o ha sido revocado. Inicia sesión de nuevo.",
        "The token is not valid, or has been revoked. Sign in again.",
    )


def expired_token() -> RequestError:
    return unauthenticated(
        "El token ha caducado. Inicia sesión de nuevo, o pide otro.",
        "The token has expired. Sign in again, or ask for another.",
    )


def not_in_campaign() -> RequestError:
    """The same whether or not there is such a campaign."""
    return forbidden(
        "No eres miembro de esa campaña. Revisa su id, o acepta una invitación.",
        "You are not a member of that campaign. Check its id, or accept an invitation.",
    )


def over_limit(what: Text, limit: float, setting: str) -> RequestError:
    """`setting` is named as in `Settings`."""
    variable = f"TIRADA_{setting.upper()}"
    return RequestError(
        RequestErrorCode.LIMIT_EXCEEDED,
        f"La petición supera el límite de {limit} {what.es} ({variable}).",
        f"The request is past the limit of {limit} {what.en} ({variable}).",
    )


def as_request_error(error: BaseException) -> RequestError:
    """What a caller is told of an error. Nothing of an unexpected one is told."""
    if isinstance(error, RequestError):
        return error
    if isinstance(error, OutOfWork):
        return over_limit(Text("segundos de trabajo", "seconds of work"), error.limit, "max_work_seconds")
    if isinstance(error, UnknownCursor):
        return RequestError(
            RequestErrorCode.INVALID_CURSOR,
            "Ese cursor no es de esta campaña, o es posterior a una copia restaurada. Vuelve a cargarlo todo.",
            "That cursor is not of this campaign, or is newer than a restored backup. Load everything again.",
        )
    if isinstance(error, FellBehind):
        return RequestError(
            RequestErrorCode.RESUME_REQUIRED,
            "Se han acumulado demasiados eventos sin leer. Vuelve a suscribirte desde tu último cursor.",
            "Too many events were left unread. Subscribe again, and resume from your last cursor.",
        )
    if is_outage(error) and is_full(error):
        return RequestError(
            RequestErrorCode.UNAVAILABLE,
            "El almacén está lleno: le falta memoria o disco. Se puede leer y exportar. Avisa a quien administra el "
            "servidor, y reintenta con la misma clave de idempotencia cuando haya hecho sitio.",
            "Storage is full: it is out of memory or of disk. Reading and exporting still work. Tell whoever runs the "
            "server, and try again with the same idempotency key once they have made room.",
        )
    if is_outage(error):
        return RequestError(
            RequestErrorCode.UNAVAILABLE,
            "El almacén no está disponible. Reintenta con la misma clave de idempotencia: se hará una sola vez.",
            "Storage is unavailable. Try again with the same idempotency key, and it will happen only once.",
        )
    return RequestError(
        RequestErrorCode.INTERNAL,
        "Algo ha fallado en el servidor. Su registro lo recoge con el identificador de esta petición.",
        "Something failed in the server. Its log has it under this request's id.",
    )
