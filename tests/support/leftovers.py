"""Searching all that a Redis holds, with whatever is compressed opened."""

import re
import zlib
from base64 import b64decode

from tests.support.campaigns.sagas import contents
from tests.support.waiting import wait_until
from tirada_service.store.campaigns.entries import opened


def holding(server, word):
    """Each key whose name or contents have the word, with the text around it. Erasures under way end first."""
    found = {}
    with server.client() as redis:
        wait_until(lambda: not redis.exists("tirada:erasing"))
        for key in redis.scan_iter(count=10_000):
            for text in _texts(key, contents(redis, key)[1]):
                if (at := text.decode(errors="replace").lower().find(word.lower())) >= 0:
                    found[key.decode().split(":", 3)[-1]] = text[max(0, at - 150) : at + 50]
    return found


def _texts(key, held):
    yield key
    for each in _flat(held):
        yield each
        if key.endswith(b":history"):
            yield opened(each)[1]
        elif key.endswith(b":pieces") and each.startswith(b"x"):
            yield zlib.decompress(each)
        for packed in re.findall(rb'"zlib":"([^"]*)', each):
            yield zlib.decompress(b64decode(packed))


def _flat(held):
    if isinstance(held, bytes):
        yield held
    elif isinstance(held, dict | list | tuple):
        for each in held.items() if isinstance(held, dict) else held:
            yield from _flat(each)
