"""What tests of accounts share."""

import re
import secrets

from tirada_service.store import keys


def expire(redis_server, campaign_id, name):
    """Move every expiry in a record to the past, as time would."""
    with redis_server.client() as redis:
        body = redis.hget(keys.records(campaign_id), name).decode()
        redis.hset(keys.records(campaign_id), name, re.sub(r'(?<="expires_at":")\d{4}', "2001", body))
        redis.hset(f"{keys.prefix(campaign_id)}stamps", name, secrets.token_hex(8))


def memberships(account, select="role"):
    query = f"{{ account {{ memberships {{ nodes {{ {select} }} }} }} }}"
    return account.graphql(query)["account"]["memberships"]["nodes"]
