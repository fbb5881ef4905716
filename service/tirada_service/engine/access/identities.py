"""Checking the identity tokens of an OpenID Connect provider, whose keys are fetched when they are needed."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

import httpx
import jwt
import orjson

from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode, unauthenticated
from tirada_service.settings import MIB, require_private_transport

logger = logging.getLogger(__name__)

_ALGORITHMS = [f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)] + ["EdDSA"]
_LEEWAY_SECONDS = 60
_FETCH_SECONDS = 5.0
_FRESH_SECONDS, _RENEWAL_WAIT_SECONDS = 600.0, 1.0
"""After the first, a known key waits the second to learn whether the provider has withdrawn it."""
_PAUSE_SECONDS = 5.0
"""After a fetch in vain, so that neither an outage nor invented keys make a fetch of each request."""


class IdentityProvider:
    def __init__(self, issuer: str | None, audiences: Sequence[str]) -> None:
        self.issuer, self._audiences = issuer, audiences
        self._keys: list[jwt.PyJWK] = []
        self._fresh_until = self._paused_until = -inf
        self._down = False
        self._fetching: asyncio.Task[None] | None = None

    async def subject_of(self, id_token: str) -> str:
        """Whom it names, once it has passed every check."""
        if self.issuer is None:
            raise unauthenticated(
                "Este servidor no tiene proveedor de identidad (TIRADA_OIDC_ISSUER).",
                "This server has no identity provider (TIRADA_OIDC_ISSUER).",
            )
        try:
            header = jwt.get_unverified_header(id_token)
            keys = await self._keys_for(header.get("kid")) if header.get("alg") in _ALGORITHMS else []
            for key in keys:
                # A key of another type than the algorithm's is one of the last two.
                with suppress(jwt.InvalidSignatureError, jwt.InvalidKeyError, TypeError):
                    claims = jwt.decode(
                        id_token,
                        key.key,
                        _ALGORITHMS,
                        {"require": ["exp", "sub"]},
                        audience=self._audiences,
                        issuer=self.issuer,
                        leeway=_LEEWAY_SECONDS,
                    )
                    if not claims["sub"]:
                        raise jwt.MissingRequiredClaimError("sub")
                    return str(claims["sub"])
        except jwt.ExpiredSignatureError:
            raise _refused("ha caducado", "has expired") from None
        except (jwt.InvalidAudienceError, jwt.InvalidIssuerError):
            raise _refused(
                "es de otro emisor o de otra app (TIRADA_OIDC_ISSUER, TIRADA_OIDC_AUDIENCE)",
                "is of another issuer or for another app (TIRADA_OIDC_ISSUER, TIRADA_OIDC_AUDIENCE)",
            ) from None
        except (jwt.PyJWTError, ValueError, OverflowError):
            raise _refused("está mal formado, o aún no es válido", "is malformed, or not valid yet") from None
        raise _refused(
            "no lleva la firma del proveedor, o no nombra a nadie",
            "lacks the provider's signature, or names nobody",
        )

    async def _keys_for(self, id: str | None) -> list[jwt.PyJWK]:
        def known() -> list[jwt.PyJWK]:
            return [each for each in self._keys if id in (None, each.key_id)]

        now = time.monotonic()
        if now > self._paused_until and (now > self._fresh_until or not known()):
            if self._fetching is None or self._fetching.done():
                self._fetching = asyncio.create_task(self._fetch())
            await asyncio.wait([self._fetching], timeout=_RENEWAL_WAIT_SECONDS if known() else None)
            if not known():
                self._paused_until = time.monotonic() + _PAUSE_SECONDS
        if self._down and not known():
            raise RequestError(
                RequestErrorCode.UNAVAILABLE,
                "El proveedor de identidad no responde. Reintenta en unos segundos.",
                "The identity provider does not answer. Try again in a few seconds.",
            )
        return known()

    async def _fetch(self) -> None:
        assert self.issuer
        try:
            # Making a client reads the system's certificates. A proxy could not reach this machine's loopback.
            client = await asyncio.to_thread(httpx.AsyncClient, trust_env=self.issuer.startswith("https"))
            async with asyncio.timeout(_FETCH_SECONDS), client:
                about = await _json_at(client, f"{self.issuer.rstrip('/')}/.well-known/openid-configuration")
                if about["issuer"] != self.issuer:
                    raise ValueError(
                        f"it calls itself {about['issuer']!r}, and TIRADA_OIDC_ISSUER must be that"
                    )
                listed = await _json_at(client, require_private_transport(about["jwks_uri"]))
            keys = jwt.PyJWKSet.from_dict(listed).keys
        except Exception as error:  # Whatever it sends, or fails to.
            logger.warning("The identity provider's keys cannot be fetched: %r", error)
            self._down, self._paused_until = True, time.monotonic() + _PAUSE_SECONDS
        else:
            self._keys = [each for each in keys if each.key_type != "oct" and each.public_key_use != "enc"]
            self._down, self._fresh_until = False, time.monotonic() + _FRESH_SECONDS


async def _json_at(client: httpx.AsyncClient, url: str) -> Any:
    body = bytearray()
    async with client.stream("GET", url) as response:
        async for piece in response.raise_for_status().aiter_bytes():
            if len(body := body + piece) > MIB:
                raise ValueError("its answer is over 1 MiB")
    return orjson.loads(body)


def _refused(es: str, en: str) -> RequestError:
    return unauthenticated(f"El token de identidad {es}.", f"The identity token {en}.")
