"""The upgrade of the data in an API process, which starts whether or not Redis is up."""

import asyncio
import signal

from tirada_service.settings import Settings
from tirada_service.store.redis.outages import Unavailable, is_outage
from tirada_service.store.upgrade import CannotUpgrade, upgrade


class ApiUpgrade:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._attempt: asyncio.Task[None] | None = None
        self.refusal: CannotUpgrade | None = None
        """Why it stopped the process."""

    def try_now(self) -> bool:
        """False if Redis cannot serve yet."""
        try:
            asyncio.run(upgrade(self._settings))
        except Exception as error:
            if not is_outage(error):
                raise
            return False
        return True

    async def before_first_use(self) -> None:
        """A long upgrade outlasts the requests that give up waiting for it."""
        if self._attempt is None or self._attempt.done():
            self._attempt = asyncio.create_task(self._upgrade_or_stop())
        await asyncio.shield(self._attempt)

    async def _upgrade_or_stop(self) -> None:
        try:
            await upgrade(self._settings)
        except CannotUpgrade as refusal:
            self.refusal = refusal
            signal.raise_signal(signal.SIGTERM)
            raise Unavailable("The data cannot be upgraded") from None
