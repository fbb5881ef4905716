"""The stored form of records, events and jobs: JSON that starts with its format.

A release drops the fields that it does not know, so one that stores a new field raises `FORMAT`. The field needs
a default, since what was written before stays as it is.
"""

import zlib
from base64 import b64decode, b64encode
from typing import TypeVar

from tirada_service.model.adapters import adapter

T = TypeVar("T")

FORMAT = 3
_START = b'{"format":%d,' % FORMAT
_READABLE = tuple(b'{"format":%d,' % each for each in range(FORMAT, 0, -1))
_COMPRESSED = tuple(start + b'"inflated":' for start in _READABLE)


class UnknownFormat(Exception):
    """Something stored was written by a later release."""


def encode(value: object, *, sparse: bool = False) -> bytes:
    """`sparse` leaves defaults out."""
    return with_format(adapter(type(value)).dump_json(value, exclude_defaults=sparse, by_alias=True))


def decode(kind: type[T], stored: bytes) -> T:
    return adapter(kind).validate_json(plain_json(stored))


def is_old(stored: bytes) -> bool:
    return not stored.startswith(_START)


def with_format(json: bytes) -> bytes:
    """The object may have a field called `format` too, so this one is known by its place."""
    return _START + json[1:]


def plain_json(stored: bytes) -> bytes:
    """The value's own JSON, without its format."""
    stored = inflated(stored)
    if not stored.startswith(_READABLE):
        raise UnknownFormat(f"This release reads formats up to {FORMAT}, and a value starts {stored[:16]!r}")
    return b"{" + stored[len(_START) :]


def compressed(stored: bytes) -> bytes:
    """For JSON that is long and repeats itself: `{"format":3,"inflated":BYTES,"zlib":"BASE64"}`.

    That is still one line, as backups need. Format 2 kept large events so, and could add a field at the end.
    """
    packed = b64encode(zlib.compress(stored[:-1], 3))
    return b'%b"inflated":%d,"zlib":"%b"}' % (_START, len(stored), packed)


def inflated(stored: bytes) -> bytes:
    """What was stored, whether or not it is compressed."""
    if not stored.startswith(_COMPRESSED):
        return stored
    data, _, end = stored.partition(b'"zlib":"')[2].partition(b'"')
    return zlib.decompress(b64decode(data)) + end
