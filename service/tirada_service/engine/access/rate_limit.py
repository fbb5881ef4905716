"""So many requests a second for each token or account, or for each address without one.

It is kept in each process, so that it costs no round trip and holds while Redis is down.
"""

import time
from collections.abc import Callable

from tirada_service.engine.access.tokens import AccountCredential, read_token
from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode

_MOST_KNOWN_TOKENS = 50_000
_PEOPLE_AT_FULL_RATE = 10
"""How many times the limit a delegate token has, for all the people that it acts for."""


class RateLimit:
    """A bucket for each caller, which holds one second's worth of requests and refills steadily. 0 is no limit."""

    def __init__(self, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_second, self._clock = per_second, clock
        self._full_at: dict[str, float] = {}
        self._next_sweep = 0.0
        self._known: dict[str | tuple[str, str], tuple[str, str]] = {}
        """Its bucket and its campaign, for each token that has proved good, alone or in a campaign that it named."""

    def charge(self, token: str | None, address: str, person: str | None = None) -> None:
        """A token counts against its address until it has proved good, or inventing tokens would be free."""
        if token is None or not (known := self._known.get(token)):
            self._take(f"@{address}", self._per_second)
        elif person is None:
            self._take(known[0], self._per_second)
        else:
            self._take(f"{known[0]} {person[:200]}", self._per_second)
            self._take(f"{known[0]} for all", self._per_second * _PEOPLE_AT_FULL_RATE)

    def charge_sign_in(self, address: str) -> None:
        """Each one, whatever token it comes with and however many a request holds, since it gives a new bucket."""
        self._take(f"signing in @{address}", self._per_second)

    def _take(self, key: str, limit: int) -> None:
        if not limit:
            return
        if (now := self._clock()) > self._next_sweep:
            self._full_at = {key: moment for key, moment in self._full_at.items() if moment > now}
            self._next_sweep = now + 10
        full_at = max(now, self._full_at.get(key, now)) + 1 / limit
        if full_at - now > 1.000001:
            raise RequestError(
                RequestErrorCode.RATE_LIMITED,
                f"El límite es de {limit} peticiones por segundo (TIRADA_RATE_LIMIT). Espera un segundo.",
                f"The limit is {limit} requests a second (TIRADA_RATE_LIMIT). Wait a second.",
            )
        self._full_at[key] = full_at

    def campaign_of(self, token: str | None, named: str | None = None) -> str | None:
        """An account works for its home until it has proved to be in the campaign that it names."""
        if token is None or not (known := self._known.get(token)):
            return None
        return self._known.get((token, named or ""), known)[1]

    def require_short_queue(self, waiting: int) -> None:
        """Of requests that have not started, since the work of earlier ones is still being waited out."""
        if self._per_second and waiting >= (limit := 2 * self._per_second):
            raise RequestError(
                RequestErrorCode.RATE_LIMITED,
                f"Ya esperan su turno {limit} peticiones, el doble de TIRADA_RATE_LIMIT. Aguarda sus respuestas.",
                f"{limit} requests already await their turn, twice TIRADA_RATE_LIMIT. Wait for their answers.",
            )

    def vouch_for(self, token: str, named: str | None = None) -> None:
        if token not in self._known:
            credential = read_token(token)
            bucket = credential.account_id if isinstance(credential, AccountCredential) else token
            self._known[token] = bucket, credential.campaign_id
        if named:
            self._known[token, named] = self._known[token][0], named
        while len(self._known) > _MOST_KNOWN_TOKENS:
            del self._known[next(iter(self._known))]

    def forget(self, token: str, named: str | None = None) -> None:
        """Or whoever has lost its access could go on spending the account's requests, or the campaign's time."""
        self._known.pop((token, named) if named else token, None)
