"""The private keys that sign proofs. All processes share them, and a backup holds them.

tirada:signing-keys     zset  each key's 32 bytes in hex, by the microsecond at which it was made
tirada:withdrawn-keys   zset  likewise, the SHA-1 of each that has leaked, so that no restore brings it back

The newest signs. The others stay until they are withdrawn, so that what they signed can still be checked.
"""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Any, NamedTuple

from tirada_service.store import keys
from tirada_service.store.campaigns.store import Store
from tirada_service.store.redis.scripts import Script

_CHANGE = Script("signing_keys", when_full=True)


class SigningKey(NamedTuple):
    private: str
    made_at: int


async def stored_keys(store: Store) -> list[SigningKey]:
    """Oldest first."""
    return [SigningKey(*each) for each in await _members(store, keys.SIGNING_KEYS)]


async def withdrawn_keys(store: Store) -> list[tuple[str, int]]:
    """The digest of each, and when it was made."""
    return await _members(store, keys.WITHDRAWN_KEYS)


async def signing_keys(store: Store) -> list[SigningKey]:
    """Oldest first, and never none: the first is made when it is needed."""
    if found := await stored_keys(store):
        return found
    await _change(store, private=secrets.token_hex(32), only_first=True)
    return await stored_keys(store)


async def replace_signing_key(store: Store, withdrawing: Iterable[SigningKey] = ()) -> None:
    digests = [
        (hashlib.sha1(key.private.encode(), usedforsecurity=False).hexdigest(), str(key.made_at))
        for key in withdrawing
    ]
    await _change(store, private=secrets.token_hex(32), withdrawing=digests)


async def restore_signing_key(store: Store, key: SigningKey) -> None:
    await _change(store, private=key.private, made_at=str(key.made_at))


async def restore_withdrawal(store: Store, digest: str, made_at: int) -> None:
    await _change(store, withdrawing=[(digest, str(made_at))])


async def _members(store: Store, key: str) -> list[tuple[str, int]]:
    found: Any = await store.redis.zrange(key, 0, -1, withscores=True)
    return [(member.decode(), int(made_at)) for member, made_at in found]


async def _change(store: Store, **fields: object) -> None:
    await store.connection.call_acknowledged(
        _CHANGE, keys=keys.SIGNING_KEYS, withdrawn=keys.WITHDRAWN_KEYS, **fields
    )
