"""A campaign in mid-play, for tests that need real ids of every kind."""

from dataclasses import dataclass
from functools import cached_property

from tests.support.client import Client, faces, new_campaign

FOR_ACCOUNTS = {"account", "memberships", "membership", "accountEdit", "accountDelete", "characterBring"}


@dataclass(frozen=True)
class LaidTable:
    gm: Client
    player: Client
    observer: Client
    hero: str
    """The player's character: a conjurer who knows Rayo, or a mage."""
    foe: str
    """A hidden NPC."""
    event: str

    @cached_property
    def account(self):
        """One more player, who is an account and calls this campaign "mesa"."""
        return Client(self.gm.url).sign_in().join(self.gm.code(), key="mesa")

    def caller_of(self, operation):
        """Its GM, unless it takes an account, or the last GM may not."""
        if operation == "memberLeave":
            return self.player
        return self.account if operation in FOR_ACCOUNTS else self.gm


def laid_table(api, system="TWO_D6"):
    """Its dice are entered, so two tables of one game differ only in ids and times."""
    gm = new_campaign(api, system)
    if system == "D12":
        hero = gm.mage(
            counters=[{"name": "Vida", "value": 20, "maximum": 20}, {"name": "Monedas", "value": 500}]
        )
        made = gm.do("d12NpcCreate", name="Lobo", hidden=True, counters=[{"name": "Vida", "value": 900}])
        foe = made["characters"][0]
    else:
        hero, foe = gm.conjurer(), gm.goblin(hidden=True, maxHealth=900)
        gm.do("spellDefine", name="Rayo", damage="1d6")
        gm.do("spellLearn", characterId=hero["id"], spell="Rayo")
        gm.do("lootGrant", characterId=hero["id"], gold=500)
    event = gm.do("diceRoll", expression="1d6", dice=faces(4))["event"]
    player, observer = gm.invite(characters=[hero]), gm.invite("OBSERVER", "Olalla")
    return LaidTable(gm, player, observer, hero["id"], foe["id"], event["id"])
