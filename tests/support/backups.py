"""Backing up and restoring in this process, which is quicker than the commands."""

import asyncio
from io import BytesIO

from tirada_service.settings import Settings
from tirada_service.store.archives.backups import campaigns_in, restore_backup, write_backup
from tirada_service.store.campaigns.store import Store


def with_store(url, work):
    async def run():
        store = Store(Settings(redis_url=url))
        try:
            return await work(store)
        finally:
            await store.close()

    return asyncio.run(run())


def backup_of(redis):
    file = BytesIO()
    with_store(redis.url, lambda store: write_backup(store, file))
    return file


def restore(redis, file, *, replace=False):
    async def work(store):
        ids = [each.id for each in campaigns_in(file)]
        return [id async for id in restore_backup(store, file, ids, replace=replace)]

    return with_store(redis.url, work)


def empty(redis):
    with redis.client() as client:
        client.flushall()


def lose_all_and_restore(redis, file=None):
    file = file or backup_of(redis)
    empty(redis)
    restore(redis, file)
