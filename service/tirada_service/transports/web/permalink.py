"""The page of one roll, for whoever has its link, and the public keys that check its proof."""

from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response

from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.features.rolls.proofs import linked_roll
from tirada_service.features.rolls.signing import key_set
from tirada_service.store.signing_keys import signing_keys
from tirada_service.transports.http.gateway import Handler

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",  # The roll may be undone later.
}
_STYLE = (
    ":root{color-scheme:light dark}body{font:1.1rem/1.5 system-ui,sans-serif;max-width:40rem;margin:2rem auto;"
    "padding:0 1rem;overflow-wrap:anywhere}h1{font-size:1.5rem}dt{font-weight:600}dd{margin:0 0 .8rem}"
    "code{font-size:.8rem}strong{border:2px solid;padding:.3rem .6rem;display:inline-block}"
)
_MISSING = Text("No hay ninguna tirada con ese enlace.", "There is no roll with that link.")
_UNDONE = Text("Esta tirada se deshizo después.", "This roll was undone later.")
_LABELS = Text("Quién|Cuándo|Motivo|Comprobante", "Who|When|Reason|Proof")
_MEANING = Text(
    "Este servidor tiró estos dados. El comprobante se verifica con «tirada verify» y sus claves públicas:",
    'This server drew these dice. The proof can be checked with "tirada verify" and its public keys:',
)


async def _roll_page(caller: Caller, request: Request) -> Response:
    language, asked = caller.language, request.path_params
    roll = await linked_roll(caller, asked["campaignId"], asked["eventId"], asked["secret"])
    if roll is None:
        return PlainTextResponse(_MISSING[language], 404, _HEADERS)
    event, (*labels, proof) = roll.event, _LABELS[language].split("|")
    summary = escape(event.summary[language])
    facts = zip(labels, (event.actor, f"{event.at:%Y-%m-%d %H:%M:%S} UTC", event.reason), strict=True)
    page = f"""<!doctype html>
<html lang="{language.lower()}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Tirada</title><meta property="og:title" content="{summary}"><link rel="icon" href="data:,">
<style>{_STYLE}</style></head><body><main>
<h1>{summary}</h1>{f"<p><strong>{_UNDONE[language]}</strong></p>" * event.undone}
<dl>{"".join(f"<dt>{label}</dt><dd><bdi>{escape(value)}</bdi></dd>" for label, value in facts if value)}
<dt>{proof}</dt><dd><code>{roll.proof(caller)}</code></dd></dl>
<p>{escape(_MEANING[language])} <a href="../../../.well-known/jwks.json">jwks.json</a></p>
</main></body></html>
"""
    return HTMLResponse(page, headers=_HEADERS)


async def _public_keys(caller: Caller, request: Request) -> Response:
    return JSONResponse(key_set(await signing_keys(caller.store)), headers={"Cache-Control": "no-cache"})


PAGES: dict[str, Handler] = {
    "/rolls/{campaignId}/{eventId}/{secret}": _roll_page,
    "/.well-known/jwks.json": _public_keys,
}
