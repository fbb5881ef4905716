"""What a member may do in its campaign."""

from collections.abc import Sequence
from dataclasses import dataclass

from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.model.audience import Viewpoint
from tirada_service.model.records import CharacterRecord, GameSystem, MemberRecord, Role

_MOST_ISSUERS = 16


@dataclass(frozen=True, slots=True, kw_only=True)
class Seat(Viewpoint):
    """A member whose token has been checked, at its campaign."""

    member: MemberRecord
    token_id: str
    last_event_id: str
    """The end of the history before the request read anything else."""
    delegate: MemberRecord | None = None
    """The member that holds the token, if that is a delegate token. It may be acting for itself."""

    @property
    def through(self) -> str | None:
        """The member whose delegate token acts for this one."""
        return self.delegate.id if self.delegate and self.delegate.id != self.member_id else None

    @property
    def issuers(self) -> tuple[str, ...]:
        """Who may be behind what it issues: those who issued its token and so have seen it, and last itself."""
        holder = self.delegate or self.member
        way_in = holder.token(self.token_id) or holder.account
        others = [id for id in (*(way_in.issuers if way_in else ()), holder.id) if id != self.member_id]
        return (*others, self.member_id)[-_MOST_ISSUERS:]

    def require(self, role: Role | None, system: GameSystem | None = None) -> None:
        if role is Role.GM and not self.is_gm:
            raise forbidden("Solo el DJ puede hacer esto.", "Only the GM may do this.")
        if role is Role.PLAYER and self.member.role is Role.OBSERVER:
            raise forbidden("Un observador solo puede leer.", "An observer may only read.")
        if system not in (None, self.campaign.system):
            plays, needs = self.campaign.system.label, system.label
            raise refused(
                ErrorCode.WRONG_SYSTEM,
                f"Esta campaña es del juego de {plays}, y esto es del de {needs}.",
                f"This campaign plays the {plays} game, and this belongs to the {needs} game.",
            )

    def require_no_delegate(self) -> None:
        if self.delegate:
            raise forbidden(
                "Un token con delegate no gestiona tokens, miembros, invitaciones ni webhooks, ni borra nada.",
                "A delegate token does not manage tokens, members, invitations or webhooks, or erase anything.",
            )

    def require_sheet(self, character: CharacterRecord) -> None:
        if not self.sees_sheet(character):
            raise forbidden(
                f"La ficha de {character.name} está oculta.",
                f"The sheet of {character.name} is hidden.",
            )

    def require_control(self, characters: Sequence[CharacterRecord]) -> None:
        """Of any one of them."""
        if not any(map(self.controls, characters)):
            raise forbidden(
                f"No controlas a {characters[0].name}.", f"You do not control {characters[0].name}."
            )

    def require_gm_to(self, deed: Text) -> None:
        if not self.is_gm:
            raise forbidden(f"Solo el DJ puede {deed.es}.", f"Only the GM may {deed.en}.")
