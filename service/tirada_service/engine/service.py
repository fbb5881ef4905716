"""The wiring of what the requests of a process share."""

from tirada_service.engine.access.identities import IdentityProvider
from tirada_service.engine.access.rate_limit import RateLimit
from tirada_service.settings import Settings
from tirada_service.store.campaigns.feed import Feed
from tirada_service.store.campaigns.store import Store
from tirada_service.store.erasures.eraser import Eraser
from tirada_service.work import Shares


class Service:
    """All that the requests of one process share."""

    def __init__(self, settings: Settings, store: Store | None = None) -> None:
        self.settings = settings
        self.store = store or Store(settings)
        self.feed = Feed(self.store, settings.max_feed_backlog)
        self.rate_limit = RateLimit(settings.rate_limit)
        self.identities = IdentityProvider(settings.oidc_issuer, settings.oidc_audience)
        self.shares = Shares()
        self.eraser = Eraser(self.store, self.shares)
