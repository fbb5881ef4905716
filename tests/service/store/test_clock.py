"""A clock that jumps misdates only what happens while it is wrong."""

import struct
from datetime import UTC, datetime, timedelta

from tests.support.campaigns.sagas import exported, imported


def test_events_after_the_clock_is_put_right_have_the_right_time_in_exports_too(gm, api, redis_server):
    gm.do("diceRoll", expression="1")
    prefix, ahead = f"tirada:c:{gm.token.split('_')[1]}:", 4 * 10**15  # The year 2096.
    with redis_server.client() as redis:
        entry = redis.zrange(prefix + "history", 0, 0)[0]
        redis.zadd(prefix + "history", {struct.pack(">d", ahead) + entry[8:]: ahead})
        redis.hset(prefix + "stamps", "history", ahead)
    for _ in range(5):
        gm.do("diceRoll", expression="2")

    for table in (gm, imported(api, exported(gm))):
        later = table.history()[2:]
        assert len(later) == 5
        assert all(
            abs(datetime.fromisoformat(e["at"]) - datetime.now(UTC)) < timedelta(hours=1) for e in later
        )
        assert int(later[-1]["id"]) > ahead + 5  # Ids that counted would show where a secret roll lies.
