"""The wiring of what the requests of a process share."""

from tirada_service.engine.access.identities import IdentityProvider
from tirada_service.engine.access.rate_limit import RateLimit
from tirada_service.settings import Settings
from tirada_service.store.campaigns.feed import Feed
from tirada_service.store.campaigns.store import Store


class Service:
    """All that the requests of one process share."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.feed = Feed(self.store, settings.max_feed_backlog)
        self.rate_limit = RateLimit(settings.rate_limit)
        self.identities = IdentityProvider(settings.oidc_issuer, settings.oidc_audience)
