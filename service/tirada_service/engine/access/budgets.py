"""What one request may still spend."""

from tirada_rules.dice import Budget
from tirada_rules.text import Text
from tirada_service import work
from tirada_service.engine.errors.request_errors import over_limit
from tirada_service.settings import Settings

_HISTORY_BYTES_PER_NODE = 1000
_SECONDS_PER_STEP = 60e-9


class RequestBudget(Budget):
    """Its dice and its odds, as the rules count them, and what it may ask of storage."""

    __slots__ = ("_history_bytes", "_searches", "_settings", "storage_left")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.limits)
        self.storage_left = settings.max_event_bytes
        """The bytes that its events may still add to its campaign."""
        self._settings = settings
        self._searches = self._history_bytes = 0

    def spend_odds(self, steps: int) -> None:
        """Odds that prove long are worked out in a thread."""
        if steps <= self.odds_work:
            work.expect(steps * _SECONDS_PER_STEP)
        super().spend_odds(steps)

    def spend_search(self) -> None:
        self._searches += 1
        if self._searches > (limit := self._settings.max_searches):
            raise over_limit(Text("búsquedas", "searches"), limit, "max_searches")

    def spend_history(self, size: int) -> None:
        self._history_bytes += size
        if self._history_bytes > (limit := self._settings.max_graphql_nodes * _HISTORY_BYTES_PER_NODE):
            what = Text(
                "bytes de eventos leídos, mil por nodo", "bytes of events read, a thousand for each node"
            )
            raise over_limit(what, limit, "max_graphql_nodes")
