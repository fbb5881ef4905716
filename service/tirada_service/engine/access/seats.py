"""What a member may see and do in its campaign."""

from dataclasses import dataclass

from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Language, Text
from tirada_rules.two_d6 import Game
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.model.events import Difference, EventContent, EventRecord
from tirada_service.model.records import CampaignRecord, CharacterRecord, GameSystem, MemberRecord, Role

GAME_NAMES = {GameSystem.TWO_D6: "2d6", GameSystem.D12: "d12"}


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """How someone sees a campaign."""

    language: Language
    game: Game
    member_id: str
    is_gm: bool

    def sees_sheet(self, character: CharacterRecord) -> bool:
        return self.is_gm or not character.hidden

    def require_sheet(self, character: CharacterRecord) -> None:
        if not self.sees_sheet(character):
            raise forbidden(
                f"La ficha de {character.name} está oculta.",
                f"The sheet of {character.name} is hidden.",
            )

    def sees_event(self, event: EventRecord) -> bool:
        return self.is_gm or event.secret_for in (None, self.member_id)

    def sees_change(self, difference: Difference) -> bool:
        return self.is_gm or not difference.for_gms_only

    def content_of(self, event: EventRecord) -> EventContent:
        return event.content if self.is_gm else event.public or event.content

    def character_ids_of(self, event: EventRecord) -> tuple[str, ...]:
        """Those that took part, as far as it may know."""
        if self.is_gm or not event.offstage_ids:
            return event.character_ids
        return tuple([id for id in event.character_ids if id not in event.offstage_ids])

    def controls(self, character: CharacterRecord) -> bool:
        return self.is_gm or self.member_id in character.controllers


@dataclass(frozen=True, slots=True)
class Seat(Viewpoint):
    """A member whose token has been checked, at its campaign."""

    campaign: CampaignRecord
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

    def require(self, role: Role | None, system: GameSystem | None = None) -> None:
        if role is Role.GM and not self.is_gm:
            raise forbidden("Solo el DJ puede hacer esto.", "Only the GM may do this.")
        if role is Role.PLAYER and self.member.role is Role.OBSERVER:
            raise forbidden("Un observador solo puede leer.", "An observer may only read.")
        if system not in (None, self.campaign.system):
            plays, needs = GAME_NAMES[self.campaign.system], GAME_NAMES[system]
            raise refused(
                ErrorCode.WRONG_SYSTEM,
                f"Esta campaña es del juego de {plays}, y esto es del de {needs}.",
                f"This campaign plays the {plays} game, and this belongs to the {needs} game.",
            )

    def require_gm_to(self, deed: Text) -> None:
        if not self.is_gm:
            raise forbidden(f"Solo el DJ puede {deed.es}.", f"Only the GM may {deed.en}.")
