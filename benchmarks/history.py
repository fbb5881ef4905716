"""What Redis keeps for each event of real fights: python -m benchmarks.history

Four heroes fight goblins, three at a time, through the API. Every call has a UUID as its idempotency key, and one in
four a reason. All the keys that never expire are then weighed, so the figure includes indexes and characters.
"""

import random
import uuid
from collections.abc import Iterator

from benchmarks.api import AS_SHIPPED
from benchmarks.measure import exit_code
from tests.support.client import Client, new_campaign, scores
from tests.support.processes.servers import Api, RedisServer

EVENTS, MOST_BYTES = 3_000, 700
REASONS = (
    "por la espalda",
    "con todas sus fuerzas",
    "desde lo alto de la escalera",
    "para cubrir la retirada",
)
GOBLINS = {"name": "Trasgo", "attributes": scores(3, 3, 4, 2, 1, 1), "items": [{"item": "knife"}], "count": 3}


class Brawl:
    def __init__(self, gm: Client) -> None:
        self.gm, self.events, self.choose = gm, 0, random.Random(0)
        heroes = [gm.knight(), gm.hunter(), gm.conjurer(), gm.knight(name="Roi de Andrade")]
        self.players = {each["id"]: gm.invite(label=each["name"][:3], characters=[each]) for each in heroes}

    def do(self, member: Client, operation: str, select: str = "", **given: object) -> dict:
        if self.choose.random() < 1 / 4:
            given["reason"] = self.choose.choice(REASONS)
        self.events += 1
        select += " userErrors { message }"
        return member.do(operation, select=select, idempotencyKey=str(uuid.uuid4()), **given)

    def fight(self) -> None:
        gm, turn = self.gm, "encounter { current { characterId } }"
        goblins = [
            each["id"] for each in self.do(gm, "npcCreate", "characters { id }", **GOBLINS)["characters"]
        ]
        sides = [list(self.players), list(goblins)]
        step = self.do(
            gm,
            "encounterStart",
            turn,
            characterIds=[*self.players, *goblins],
            order="ROLLED",
            reveal="ON_STAGE",
        )
        while True:
            attacker = step["encounter"]["current"]["characterId"]
            member, foes = self.players.get(attacker, gm), sides[attacker in self.players]
            self.do(member, "meleeRoll", attackerId=attacker, targetId=(target := self.choose.choice(foes)))
            if gm.call("character", "dead", id=target)["dead"]:
                foes.remove(target)
            if not foes:
                break
            step = self.do(gm, "encounterNext", turn)
        self.do(gm, "encounterEnd")
        self.do(gm, "npcArchive", characterIds=goblins)
        for hero in self.players:
            self.do(gm, "healthAdjust", characterId=hero, amount=99)


def verdicts() -> Iterator[bool]:
    with RedisServer() as server, Api(server.url, **AS_SHIPPED) as api, server.client() as redis:
        brawl = Brawl(new_campaign(api))
        while brawl.events < EVENTS:
            brawl.fight()
        kept = sum(
            redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter() if redis.ttl(key) == -1
        )
        met = (each := kept / brawl.events) <= MOST_BYTES
        print(
            f"Kept for good after {brawl.events:,} events of fights: {each:,.0f} bytes an event; "
            f"at most {MOST_BYTES}: {'met' if met else 'MISSED'}"
        )
        yield met


def main() -> int:
    return exit_code(verdicts())


if __name__ == "__main__":
    raise SystemExit(main())
