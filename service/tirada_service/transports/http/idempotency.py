"""The headers that guard a change: `Idempotency-Key` and `If-Match`."""

import hashlib

from starlette.requests import Request

from tirada_service.engine.errors.request_errors import bad_request
from tirada_service.engine.fields import LONGEST_KEY


def idempotency_key(request: Request) -> str | None:
    """Bare, or quoted as the IETF's draft has it. Read as UTF-8, so that it is the same key as in a body."""
    for name, value in request.scope["headers"]:
        if name == b"idempotency-key":
            key: str = value.decode(errors="backslashreplace")
            return key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key
    return None


def refuse_if_match(request: Request) -> None:
    """For whatever changes something. To ignore it would overwrite what the caller meant to protect."""
    if b"if-match" in dict(request.scope["headers"]):
        raise bad_request(
            "No se admite If-Match. Usa ifVersion, en las operaciones que lo tienen.",
            "If-Match is not supported. Use ifVersion, in the operations that have it.",
        )


def key_of_alias(key: str, alias: str) -> str:
    """For one of several mutations that came with one key."""
    joined = f"{key}:{alias}"
    return joined if len(joined) <= LONGEST_KEY else f"{hashlib.sha256(key.encode()).hexdigest()}:{alias}"
