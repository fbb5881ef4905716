"""Who may call an action."""

from dataclasses import dataclass

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.model.records import GameSystem, Role


@dataclass(frozen=True, slots=True)
class Access:
    role: Role | None
    """The least role that a token must have."""
    tokenless: bool = False
    """Whether it also serves callers with no token."""
    system: GameSystem | None = None
    manages: bool = False
    """Whether it is about tokens, members, webhooks or the campaign's end, which no delegate token touches."""

    async def admit(self, caller: Caller) -> None:
        if caller.token is not None or not self.tokenless:
            seat = await caller.seat()
            seat.require(self.role, self.system)
            if self.manages and seat.delegate:
                raise forbidden(
                    "Un token con delegate no gestiona tokens, miembros ni webhooks, ni borra la campaña.",
                    "A delegate token does not manage tokens, members or webhooks, or delete the campaign.",
                )


ANYONE = Access(None, tokenless=True)
MEMBER = Access(Role.OBSERVER)
PLAYER = Access(Role.PLAYER)
ROLLER = Access(Role.PLAYER, tokenless=True)
GM = Access(Role.GM)
MANAGER = Access(Role.GM, manages=True)
TOKEN_HOLDER = Access(Role.OBSERVER, manages=True)
