"""The table page: static files, read once, under a policy that lets them load nothing from elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.transports.http.gateway import Handler

_FOLDER = Path(__file__).with_name("static")
# Not `mimetypes`, which believes the host: some call a script plain text, and browsers then refuse the module.
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # Asked for again each time, so that an upgrade never mixes two releases.
}
_MISSING = Text("La mesa no tiene ese archivo.", "The table has no such file.")


@dataclass(frozen=True, slots=True)
class _File:
    content: bytes
    media_type: str
    etag: str


@cache
def _files() -> Mapping[str, _File]:
    """By their path in the URL. A request only ever picks from these, and never names a path on disk."""
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(_FOLDER).as_posix(): _read(path) for path in paths}


def _read(path: Path) -> _File:
    content = path.read_bytes()
    return _File(content, _MEDIA_TYPES[path.suffix], f'"{blake2b(content, digest_size=12).hexdigest()}"')


async def _serve(caller: Caller, request: Request) -> Response:
    file = _files().get(request.path_params.get("file", "index.html"))
    if file is None:
        return PlainTextResponse(_MISSING[caller.language], 404, _HEADERS)
    headers = _HEADERS | {"ETag": file.etag}
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(file.content, headers=headers, media_type=file.media_type)


PAGES: dict[str, Handler] = {"/": _serve, "/table/{file:path}": _serve}
