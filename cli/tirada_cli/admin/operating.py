"""Doing an operator's work beside Redis, and telling in a line how it failed."""

import asyncio
import os
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

import typer
from redis.exceptions import RedisError

from tirada_cli.admin.storage import storage
from tirada_cli.environment import load_settings
from tirada_cli.failures import Failure
from tirada_cli.serve.data_folder import DataFolder
from tirada_service.model.records import CampaignRecord
from tirada_service.settings import Settings
from tirada_service.store.archives.directory import find_campaign
from tirada_service.store.archives.snapshots import CampaignGone
from tirada_service.store.campaigns.store import Store
from tirada_service.store.redis.outages import Unavailable, is_full
from tirada_service.store.upgrade import CannotUpgrade, upgrade

T = TypeVar("T")

_PATIENCE_SECONDS = 20.0
"""Longer than a request waits for Redis: there is more to lose by giving up."""
_FULL = (
    "Storage is full, and the campaign at hand is as it was. Give it more memory or disk, or delete a campaign. "
    "To replace one takes room for both copies."
)


def operate(
    data_dir: Path | None, work: Callable[[Store, Settings], Awaitable[T]], *, may_start_empty: bool = False
) -> T:
    """Do the work beside Redis, whether or not a server is running."""
    settings, folder = load_settings(), DataFolder.at(data_dir)
    if not (settings.redis_url or may_start_empty or os.path.exists(folder.storage)):  # noqa: PTH110
        raise Failure(f"There is no data in {folder.path}. Give --data-dir, or set TIRADA_REDIS_URL.")

    async def run(url: str) -> T:
        timeout = max(settings.redis_timeout, _PATIENCE_SECONDS)
        patient = settings.model_copy(update={"redis_url": url, "redis_timeout": timeout})
        await upgrade(patient)
        store = Store(patient)
        try:
            return await work(store, settings)
        finally:
            await store.close()

    with storage(settings, data_dir) as url:
        try:
            return asyncio.run(run(url))
        except CannotUpgrade as refusal:
            raise Failure(str(refusal)) from None
        except CampaignGone as gone:
            raise Failure(f"Campaign {gone} was deleted meanwhile.") from None
        except (Unavailable, RedisError) as error:
            if is_full(error):
                raise Failure(_FULL) from None
            raise Failure(f"Storage is unavailable: {str(error).rstrip('.')}.") from None
        except (OSError, sqlite3.OperationalError) as error:
            raise Failure(
                f"Cannot read or write a file: {error}. Temporary ones go where TMPDIR says."
            ) from None


def require_consent(deed: str, *, yes: bool) -> None:
    if not (yes or sys.stdin.isatty()):
        raise Failure(f"This would {deed} for good. Give --yes to go ahead.")
    if not (yes or typer.confirm(f"{deed[0].upper()}{deed[1:]} for good?")):
        raise Failure("Nothing was deleted.")


async def campaign_with_id(store: Store, id: str) -> CampaignRecord:
    if campaign := await find_campaign(store, id.strip().lower()):
        return campaign
    raise Failure(f"There is no campaign with the id {id!r}. `tirada campaigns list` shows them.")
