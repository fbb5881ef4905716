"""The limits on a process's open subscriptions, whatever carries them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.tokens import AccountCredential
from tirada_service.engine.errors.request_errors import over_limit


class Subscriptions:
    def __init__(self) -> None:
        self._open: Counter[str | None] = Counter()
        """By token or account, by campaign's id, and in all under None."""

    @contextmanager
    def counted(self, caller: Caller) -> Iterator[None]:
        """Hold a place for a caller whose token has proved good."""
        settings, credential, held = caller.settings, caller.credential(), self._open
        owner = credential.account_id if isinstance(credential, AccountCredential) else caller.token
        campaign_id = credential.campaign_id
        if held[owner] >= settings.max_token_subscriptions:
            what = Text("suscripciones por token", "subscriptions for a token")
            raise over_limit(what, settings.max_token_subscriptions, "max_token_subscriptions")
        if (free := settings.max_subscriptions - held[None]) <= 0:
            what = Text("suscripciones por proceso", "subscriptions for a process")
            raise over_limit(what, settings.max_subscriptions, "max_subscriptions")
        # So each campaign that takes all that it can leaves half of what there was.
        if held[campaign_id] >= max(free, settings.max_token_subscriptions):
            what = Text(
                "suscripciones de una campaña, que no puede tener más de las que deja libres",
                "subscriptions for a campaign, which may not have more than it leaves free",
            )
            raise over_limit(what, held[campaign_id], "max_subscriptions")
        holders = owner, campaign_id, None
        held.update(holders)
        try:
            yield
        finally:
            for holder in holders:
                held[holder] -= 1
                if not held[holder]:
                    del held[holder]
