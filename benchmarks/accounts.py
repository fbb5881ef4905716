"""A roll with an account's token, beside one with a member's: python -m benchmarks.accounts"""

from collections.abc import Iterator

from benchmarks.api import A_TOTAL, AS_SHIPPED, ROUNDS, load, require_wrk
from benchmarks.measure import exit_code, speed_up, take_turns
from tests.support.client import Client, new_campaign
from tests.support.processes.servers import Api, RedisServer

CAMPAIGNS, DEVICES = 20, 3


def verdicts() -> Iterator[bool]:
    """The cheapest roll that is committed, in which the token counts for most. Both are players of one campaign."""
    with RedisServer() as redis, Api(redis.url, **AS_SHIPPED) as api:
        account = Client(api.url).sign_in()
        for _ in range(DEVICES):
            account.token = account.do("tokenCreate")["token"]
        for _ in range(CAMPAIGNS):
            gm = new_campaign(api)
            seated = account.join(gm.code())
        url = f"{api.url}/v1/rolls"
        roll: list[object] = [{"expression": "2d6+3"}]
        by_member, by_account = take_turns(
            {
                "a member's": load(url, A_TOTAL, roll, gm.invite().token),
                "an account's": load(url, A_TOTAL, roll, seated.token, seated.campaign_id),
            },
            rounds=2 * ROUNDS,
        )
    yield speed_up("POST /v1/rolls, committed", by_account, by_member, must_reach=0.9)


if __name__ == "__main__":
    require_wrk()
    raise SystemExit(exit_code(verdicts()))
