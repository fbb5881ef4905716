"""The payloads that this game's actions share."""

from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.games.d12.views import D12Character


class D12CharacterPayload(EventMutationPayload):
    """The answer of a mutation of one character of the d12 game."""

    @property
    def character(self) -> D12Character:
        """The character as it now is."""
        return self._all(D12Character)[0]


class D12CharactersPayload(EventMutationPayload):
    """The answer of a mutation of several characters of the d12 game."""

    @property
    def characters(self) -> list[D12Character]:
        """The characters as they now are."""
        return self._all(D12Character)
