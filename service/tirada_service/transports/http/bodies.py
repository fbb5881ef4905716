"""Reading a request's body, and no more of it than its limit."""

from collections.abc import AsyncIterator
from typing import Any

import orjson
from starlette.requests import ClientDisconnect, Request

from tirada_rules.text import Text
from tirada_service import work
from tirada_service.engine.errors.request_errors import (
    RequestError,
    RequestErrorCode,
    bad_request,
    over_limit,
)
from tirada_service.engine.json_size import has_more_values
from tirada_service.settings import Settings

_MOST_VALUES = 30_000
"""Besides entered faces. The longest input, a d12 sheet or a batch's names, has about a third as many."""
_SHORT_BYTES = _MOST_VALUES // 2
"""No byte counts for more than two values."""


class TooLarge(RequestError):
    def __init__(self, limit: int, setting: str) -> None:
        failure = over_limit(Text("bytes en el cuerpo", "bytes in the body"), limit, setting)
        super().__init__(failure.code, failure.message.es, failure.message.en)


async def stream_body(request: Request, settings: Settings, setting: str) -> AsyncIterator[bytes]:
    """The body as it arrives. `setting` names its limit."""
    limit, seen = getattr(settings, setting), 0
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise TooLarge(limit, setting)
    async for chunk in request.stream():
        if (seen := seen + len(chunk)) > limit:
            raise TooLarge(limit, setting)
        yield chunk
        await work.pace()


async def read_body(request: Request, settings: Settings, setting: str = "max_body_bytes") -> bytes:
    limit, body = getattr(settings, setting), bytearray()
    while True:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        if len(body) > limit:
            raise TooLarge(limit, setting)
        if not message.get("more_body"):
            return bytes(body)
        await work.pace()


def parsed(json: bytes | str, settings: Settings) -> Any:
    """A body or a message. Raises `orjson.JSONDecodeError`, or `RequestError` if it has more than any call takes."""
    data = (
        json.removeprefix(b"\xef\xbb\xbf") if isinstance(json, bytes) else json.encode(errors="surrogatepass")
    )
    if len(data) > _SHORT_BYTES and has_more_values(data, most := _MOST_VALUES + settings.max_dice):
        es, en = (
            f"El JSON pasa del límite de {most} valores.",
            f"The JSON is past the limit of {most} values.",
        )
        raise RequestError(RequestErrorCode.LIMIT_EXCEEDED, es, en)
    return orjson.loads(data)


def json_object(text: bytes | str, settings: Settings) -> dict[str, Any]:
    """Refuses what is not UTF-8, lone surrogates included."""
    try:
        value = parsed(text, settings)
    except orjson.JSONDecodeError as error:
        raise bad_request(
            f"No es JSON válido en UTF-8: falla en la línea {error.lineno}, columna {error.colno}.",
            f"This is not valid JSON in UTF-8: {error}.",
        ) from None
    if not isinstance(value, dict):
        raise bad_request("Se esperaba un objeto JSON.", "A JSON object was expected.")
    return value
