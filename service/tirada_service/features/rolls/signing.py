"""Proofs: a roll as a compact JWS, signed with Ed25519, and the set of public keys that checks one."""

import base64
import hashlib
import hmac
from collections.abc import Mapping, Sequence
from typing import Any

import jwt
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from jwt.algorithms import OKPAlgorithm

from tirada_service.store.signing_keys import SigningKey

_ALGORITHM = "EdDSA"


def signed(claims: Mapping[str, Any], key: SigningKey) -> str:
    return jwt.encode(dict(claims), _private(key), _ALGORITHM, {"kid": public_jwk(key)["kid"]})


def verified(proof: str, key_set: Mapping[str, Any]) -> dict[str, Any]:
    """A proof's claims. Raises `jwt.PyJWTError`, or `KeyError` if the set lacks the key that it names."""
    key = jwt.PyJWKSet.from_dict(dict(key_set))[jwt.get_unverified_header(proof).get("kid", "")]
    return jwt.decode(proof, key, [_ALGORITHM])


def key_set(keys: Sequence[SigningKey]) -> dict[str, Any]:
    """As a JWK Set, the newest first."""
    return {"keys": [public_jwk(key) for key in reversed(keys)]}


def public_jwk(key: SigningKey) -> dict[str, str]:
    """Its id is its thumbprint, as RFC 7638 has it."""
    jwk = OKPAlgorithm.to_jwk(_private(key).public_key(), as_dict=True)
    digest = hashlib.sha256(b'{"crv":"Ed25519","kty":"OKP","x":"%b"}' % jwk["x"].encode()).digest()
    return {
        **jwk,
        "kid": base64.urlsafe_b64encode(digest).decode().rstrip("="),
        "alg": _ALGORITHM,
        "use": "sig",
    }


def link_secret(campaign_id: str, event_id: str, key: SigningKey) -> str:
    """What makes one roll's permalink impossible to guess, and of no use for another."""
    digest = hmac.digest(key.private.encode(), f"{campaign_id}/{event_id}".encode(), "sha256")
    return digest[:16].hex()


def _private(key: SigningKey) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(key.private))
