"""The wiring of what the requests of a process share."""

from tirada_service.settings import Settings
from tirada_service.store.campaigns.feed import Feed
from tirada_service.store.campaigns.store import Store


class Service:
    """All that the requests of one process share."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.feed = Feed(self.store, settings.max_feed_backlog)
