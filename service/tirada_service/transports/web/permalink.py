"""The page of one roll, for whoever has its link, and the public keys that check its proof."""

from collections.abc import Sequence
from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from tirada_rules.dice import Die
from tirada_rules.text import Language, Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.views.events import Event
from tirada_service.features.rolls.proofs import linked_roll
from tirada_service.features.rolls.signing import key_set
from tirada_service.store.signing_keys import signing_keys
from tirada_service.transports.http.gateway import Handler

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",  # The roll may be undone later.
}
_ROOT = "../../.."
"""From a roll's page, wherever a proxy has put the server."""
_MOST_DICE = 60
_MOST_THROWS = 12

_MISSING = Text("No hay ninguna tirada con ese enlace.", "There is no roll with that link.")
_UNDONE = Text("Esta tirada se deshizo después.", "This roll was undone later.")
_REDACTED = Text(
    "Se han tachado las palabras de esta tirada, y ya no tiene comprobante.",
    "This roll's words were redacted, and it no longer has a proof.",
)
_DRAWN = Text("Estos dados los tiró el servidor", "The server drew these dice")
_CHECKING = Text(
    "Nadie pudo elegirlos. Este comprobante se verifica con «tirada verify» y las claves públicas del servidor:",
    'Nobody could choose them. This proof can be checked with "tirada verify" and the server\'s public keys:',
)
_DAMAGE, _HEALING = Text("de daño", "damage"), Text("de curación", "healing")
_DROPPED, _MORE = Text(", descartado", ", dropped"), Text("y más", "and more")
_VERDICTS = (
    ("critical", True, "gold", Text("Crítico", "Critical")),
    ("fumble", True, "bad", Text("Pifia", "Fumble")),
    ("success", True, "good", Text("Éxito", "Success")),
    ("success", False, "", Text("Fallo", "Failure")),
)
"""A field that a roll may have, its value, and the tone and the word for that."""


async def _roll_page(caller: Caller, request: Request) -> Response:
    language, asked = caller.language, request.path_params
    roll = await linked_roll(caller, asked["campaignId"], asked["eventId"], asked["secret"])
    if roll is None:
        return _page(language, _MISSING[language], f'<h1 class="empty">{_MISSING[language]}</h1>', 404)
    event = roll.event
    summary, at = event.summary[language], event.at
    marks = [mark[language] for mark, due in ((_UNDONE, event.undone), (_REDACTED, event.redacted)) if due]
    body = f"""{"".join(f'<p class="caution">{escape(mark)}</p>' for mark in marks)}
<div class="outcome">
{_throws(event, language)}
<h1>{escape(summary)}</h1>
<small><bdi>{escape(event.actor)}</bdi> ·
<time datetime="{at:%Y-%m-%dT%H:%M:%SZ}">{at:%Y-%m-%d %H:%M} UTC</time></small>
</div>"""
    if proof := roll.proof(caller):
        body += f"""<details><summary>{_DRAWN[language]}</summary>
<p>{escape(_CHECKING[language])} <a href="{_ROOT}/.well-known/jwks.json">jwks.json</a></p>
<code>{proof}</code></details>"""
    return _page(language, " ".join([*marks, summary]), body)


def _page(language: Language, title: str, body: str, status: int = 200) -> Response:
    """The title is also what a chat shows of the link."""
    page = f"""<!doctype html>
<html lang="{language.lower()}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><meta name="theme-color" content="#17332c">
<title>{escape(title)}</title>
<meta property="og:site_name" content="Tirada"><meta property="og:title" content="{escape(title)}">
<link rel="icon" href="{_ROOT}/table/icon.svg"><link rel="stylesheet" href="{_ROOT}/table/styles/permalink.css">
</head><body><main>
<header><img src="{_ROOT}/table/icon.svg" alt="" width="30" height="30">Tirada</header>
{body}
</main></body></html>
"""
    return HTMLResponse(page, status, _HEADERS)


def _throws(event: Event, language: Language) -> str:
    """A line for each roll within the event. One of the d12 game's has a `face`, which is the event's first die."""
    result = event.result
    rolls = [
        (part, getattr(part, "dice", None) or event.dice[:1])
        for part in result.parts()
        if part is not result
        and (getattr(part, "dice", None) or hasattr(part, "face"))
        and type(part) is not Die
    ] or [(result, event.dice)]
    damage = result.damage or result.d12_damage or (result.d12_magic and result.d12_magic.damage)
    lines: list[str] = []
    for part, dice in rolls[:_MOST_THROWS]:
        judged = result if part is result.roll else part
        verdicts = [
            (tone, word) for name, value, tone, word in _VERDICTS if getattr(judged, name, None) is value
        ]
        label = _DAMAGE if part is damage else _HEALING if part is result.healing else None
        lines.append(
            f'<div class="thrown{" first" * (not lines)}" data-tone="{verdicts[0][0] if verdicts else ""}">'
            f'<span class="dice">{_dice(dice, language)}</span>'
            f'<b class="total">{getattr(part, "total", getattr(part, "face", ""))}</b>'
            + (f"<small>{label[language]}</small>" if label else "")
            + '<span class="verdicts">'
            + "".join(f'<span class="badge {tone}">{word[language]}</span>' for tone, word in verdicts)
            + "</span></div>"
        )
    return "".join(lines) + f"<small>{_MORE[language]}</small>" * (len(rolls) > _MOST_THROWS)


def _dice(dice: Sequence[Die], language: Language) -> str:
    drawn = (
        f'<span class="die{" dropped" * (not die.kept)}" data-sides="{die.sides}" data-face="{die.face}" role="img" '
        f'aria-label="d{die.sides}: {die.face}{_DROPPED[language] * (not die.kept)}">'
        f"{'' if die.sides == 6 else die.face}</span>"
        for die in dice[:_MOST_DICE]
    )
    return "".join(drawn) + _MORE[language] * (len(dice) > _MOST_DICE)


async def _public_keys(caller: Caller, request: Request) -> Response:
    return JSONResponse(key_set(await signing_keys(caller.store)), headers={"Cache-Control": "no-cache"})


PAGES: dict[str, Handler] = {
    "/rolls/{campaignId}/{eventId}/{secret}": _roll_page,
    "/.well-known/jwks.json": _public_keys,
}
