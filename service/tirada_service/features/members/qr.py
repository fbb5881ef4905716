"""QR codes, so that a page with no libraries can show an invitation to the phones at the table."""

from typing import Annotated

from pydantic import Field

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import MEMBER, Route, query
from tirada_service.engine.inputs import Input

# About what drawing the largest code costs, in the steps of the budget that a request's calculations share.
_STEPS = 1_000_000


class QrCodeArguments(Input):
    """What to draw."""

    text: Annotated[str, Field(min_length=1, max_length=500)]
    """What it says, such as an invitation's link. Up to 500 characters."""


@query(MEMBER, Route("POST /v1/qr-codes", {"text": "Bienvenida a la mesa"}))
async def qr_code(caller: Caller, input: QrCodeArguments) -> list[str]:
    """A QR code as rows of `1` for dark and `0` for light, without its margin. Nothing is stored or logged."""
    import segno  # Few requests need it.

    caller.budget.spend_odds(_STEPS)
    return ["".join(map(str, row)) for row in segno.make_qr(input.text, encoding="utf-8").matrix]
