"""Fair faces by the thousand, from a ChaCha20 keystream.

What a seed gives is a promise for every later release, so nothing here may change: not the key, not the
width of a word, and not the order in which words are used.
"""

import hashlib
from functools import cache
from typing import Any

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.algorithms import ChaCha20
from numpy.typing import NDArray

from tirada_rules.dice.sources import seed_bytes

Integers = NDArray[np.signedinteger[Any]]

_MANY_DICE = 2**17


class Keystream:
    """The dice of one block. Its key is the SHA-256 of the seed, the stream and the block."""

    def __init__(self, seed: str, stream: int, block: int) -> None:
        _keep_freed_memory()
        key = hashlib.sha256(seed_bytes(seed) + stream.to_bytes(8, "big") + block.to_bytes(8, "big"))
        self._cipher = Cipher(ChaCha20(key.digest(), nonce=bytes(16)), mode=None).encryptor()

    def faces(self, faces: range, count: int) -> Integers:
        """Throw dice. Each face has an equal share of a word's values, and the spare ones are redrawn."""
        sides = len(faces)
        # The narrowest word that leaves less than an eighth of its values spare.
        width = 1 if sides <= 2**5 else 2 if sides <= 2**13 else 4
        drawn = self._shares(sides, width, count)
        if 256**width % sides:
            spare = _places_of_few(drawn >= sides)
            while spare.size:
                drawn[spare] = redrawn = self._shares(sides, width, spare.size)
                spare = spare[redrawn >= sides]
        thrown: Integers = drawn.view(f"i{width}")
        thrown += faces.start
        return thrown

    def _shares(self, sides: int, width: int, count: int) -> NDArray[np.unsignedinteger[Any]]:
        words: NDArray[np.unsignedinteger[Any]] = np.empty(count, dtype=f"<u{width}")
        self._cipher.update_into(bytes(words.nbytes), words.data.cast("B"))
        if sides == 1:  # Its share is every value, a number too large for a word.
            return np.zeros(count, dtype=np.uint8)
        words //= 256**width // sides
        return words


def _places_of_few(marks: NDArray[np.bool_]) -> NDArray[np.intp]:
    """As `flatnonzero`, which is slow where marks are sparse. This first finds the runs of eight that have any."""
    if marks.size < _MANY_DICE:
        return marks.nonzero()[0]
    packed = np.packbits(marks)
    [runs] = packed.astype(np.bool_).nonzero()
    [bits] = np.unpackbits(packed.take(runs)).view(np.bool_).nonzero()
    return runs.take(bits >> 3) << 3 | bits & 7


@cache
def _keep_freed_memory() -> None:
    """glibc gives the heap back to the system once twice the largest allocation that it has freed lies idle. The
    arrays of a large pool or a fight pass that at every step, and are then faulted in again. So free a larger one.
    """
    np.empty(2**24, np.uint8)
