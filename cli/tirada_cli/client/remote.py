"""Talking to a running server: the options that name it, and a client whose errors are one clear line."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from tirada_cli.failures import Failure

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")

DEFAULT_URL = "http://127.0.0.1:8000"

Url = Annotated[str, typer.Option(envvar="TIRADA_URL", help="The address of the server.")]
TokenOption = Annotated[str | None, typer.Option(envvar="TIRADA_TOKEN", help="A campaign's token.")]

CAMPAIGN_HEADER = "Tirada-Campaign"
_NOT_TIRADA = "What answered is not a Tirada server. Check --url."
_WORTH_A_RETRY = ("RATE_LIMITED", "UNAVAILABLE", "INTERNAL")


class ServerRefusal(Failure):
    """The server answered with problem details."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem["detail"])
        self.problem = problem

    def naming(self, options: Mapping[str, str]) -> str:
        """Its detail, with a command's options in place of the fields that they fill. They go by snake_case."""
        detail = str(self)
        for path in filter(None, (fault.get("field") for fault in self.problem.get("errors", ()))):
            if option := options.get(re.sub("[A-Z]", r"_\g<0>", path[0]).lower()):
                place = "".join(f", no. {int(step) + 1}" for step in path[1:2] if step.isdigit())
                detail = detail.replace(f"{'.'.join(path)}: ", f"{option}{place}: ", 1)
        return detail


class Unreachable(Failure):
    """No answer came, or one that says to try again. The request may or may not have had its effect."""


def retrying(attempt: Callable[[], T], pauses: Iterable[float]) -> T:
    """While it is `Unreachable`, try again after each of these pauses, in seconds."""
    left = iter(pauses)
    while True:
        try:
            return attempt()
        except Unreachable:
            if (pause := next(left, None)) is None:
                raise
        time.sleep(pause)


class Remote:
    def __init__(self, client: "httpx.Client", *, proxied: bool) -> None:
        self._client, self._way = client, " through the proxy" * proxied

    def request(self, method: str, path: str, **options: Any) -> "httpx.Response":
        """A successful answer, read whole. `options` are those of httpx."""
        with self.stream(method, path, **options) as response:
            response.read()
            return response

    def ask(self, method: str, path: str, expected: str, **options: Any) -> dict[str, Any]:
        """An answer in JSON. `expected` is a field that the right one has."""
        with suppress(ValueError):
            answer = self.request(method, path, **options).json()
            if isinstance(answer, dict) and expected in answer:
                return answer
        raise Failure(_NOT_TIRADA)

    def graphql(
        self, document: str, variables: dict[str, Any] | None = None, **options: Any
    ) -> dict[str, Any]:
        """The `data` of an answer with no error of the request."""
        asked = {"query": document, "variables": variables}
        response = self.request("POST", "/graphql", json=asked, **options)
        with suppress(ValueError, LookupError, TypeError):
            if "errors" in (answer := response.json()):
                raise _graphql_failure(answer)
            return dict(answer["data"])
        raise Failure(_NOT_TIRADA)

    @contextmanager
    def stream(self, method: str, path: str, **options: Any) -> Iterator["httpx.Response"]:
        import httpx

        try:
            with self._client.stream(method, path, **options) as response:
                if not response.is_success:
                    response.read()
                    raise self._failure(response)
                yield response
        except httpx.RequestError as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise Unreachable(f"No answer from {self._address}{self._way}: {cause}. Check --url.") from None

    def download(self, path: str, target: Path, **options: Any) -> None:
        """The target appears only once it is whole."""
        partial = target.with_name(f".{target.name}.part")
        try:
            with self.stream("GET", path, **options) as response, partial.open("wb") as file:
                file.writelines(response.iter_bytes())
            partial.replace(target)
        except OSError as error:
            raise Failure(f"Cannot write {target}: {error.strerror}.") from None
        finally:
            partial.unlink(missing_ok=True)

    @property
    def _address(self) -> str:
        return str(self._client.base_url.copy_with(username=None, password=None)).rstrip("/")

    def _failure(self, response: "httpx.Response") -> Failure:
        status = response.status_code
        told = response.headers.get("content-type", "").startswith("application/problem+json")
        if told and status not in (429, 503):
            return ServerRefusal(response.json())
        with suppress(ValueError, LookupError, TypeError):
            return _graphql_failure(response.json())
        said = response.json()["detail"] if told else f"{self._address} answered {status}. Check --url."
        return Unreachable(said) if status in (429, 502, 503, 504) else Failure(said)


def _graphql_failure(answer: dict[str, Any]) -> Failure:
    code, message = answer["errors"][0]["extensions"]["code"], answer["errors"][0]["message"]
    return (
        Unreachable(message) if code in _WORTH_A_RETRY else ServerRefusal({"code": code, "detail": message})
    )


@contextmanager
def connected(
    url: str,
    token: str | None,
    *,
    tokenless: bool = False,
    timeout: float = 120,
    headers: dict[str, str] | None = None,
) -> Iterator[Remote]:
    """The server's messages come in English, like the rest of the command line, unless `headers` say otherwise."""
    import httpx

    from tirada_cli.client.proxies import proxy_for, transport_to

    token = (token or "").strip()
    if not token and not tokenless:
        raise Failure("This needs a token. Give --token, or set TIRADA_TOKEN.")
    if not (token.isascii() and token.isprintable()):
        raise Failure("The token has characters that no token has. Copy it again.")
    try:
        address = httpx.URL(url.strip() if "://" in url else f"http://{url.strip()}")
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise Failure(f"--url must be an address such as {DEFAULT_URL}.")
    bearer = {"Authorization": f"Bearer {token}"} if token else {}
    headers = {"Accept-Language": "en"} | bearer | (headers or {})
    with httpx.Client(
        base_url=address, headers=headers, timeout=timeout, transport=transport_to(address)
    ) as client:
        yield Remote(client, proxied=bool(proxy_for(address)))
