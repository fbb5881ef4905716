"""Replacing the key that signs proofs."""

from tirada_cli.failures import Failure
from tirada_service.features.rolls.signing import public_jwk
from tirada_service.store.campaigns.store import Store
from tirada_service.store.signing_keys import replace_signing_key, stored_keys


async def replace_and_withdraw(store: Store, kids: list[str]) -> list[str]:
    """Gives the ids of the keys that it withdrew. An unknown one changes nothing."""
    held = {public_jwk(key)["kid"]: key for key in await stored_keys(store)}
    if unknown := [kid for kid in kids if kid not in (*held, "all")]:
        raise Failure(
            f"There is no key with the kid {unknown[0]!r}. The keys are: {', '.join(held) or 'none'}."
        )
    withdrawn = [kid for kid in held if kid in kids or "all" in kids]
    await replace_signing_key(store, [held[kid] for kid in withdrawn])
    return withdrawn
