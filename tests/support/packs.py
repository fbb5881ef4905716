"""Some NPCs of either game to fight with, known by their names."""

from tests.support.client import scores

FULL = 10


class Pack:
    def __init__(self, gm, names="Lobo Ogro Rata", *, hidden=False):
        self.gm, self.is_d12 = gm, gm.campaign("system") == "D12"
        operation, sheet = "npcCreate", {"attributes": scores(3, 5, 5, 2, 1, 1)}
        if self.is_d12:
            counters = [{"name": "Monedas", "value": 5}, {"name": "Vida", "value": FULL, "maximum": FULL}]
            operation, sheet = "d12NpcCreate", {"counters": counters}
        self.by_name = {
            name: gm.do(operation, name=name, hidden=hidden, select="characters { id }", **sheet)[
                "characters"
            ][0]["id"]
            for name in names.split()
        }

    def ids(self, names):
        return [self.by_name[name] for name in names.split()]

    def start(self, names="Lobo Ogro Rata", **given):
        return self.gm.do("encounterStart", characterIds=self.ids(names), **given)

    def edit(self, **lists):
        return self.gm.do("encounterEdit", **{field: self.ids(names) for field, names in lists.items()})

    def turns(self, count):
        """Passes so many. Gives the round and the combatant of each that begins."""
        passes = [
            self.gm.do("encounterNext", select="encounter { round current { name } }") for _ in range(count)
        ]
        return [(each["encounter"]["round"], each["encounter"]["current"]["name"]) for each in passes]

    def combatants(self, field, reader=None):
        (encounter,) = (reader or self.gm).campaign("encounters", select=f"combatants {{ name {field} }}")
        return {each["name"]: each[field] for each in encounter["combatants"]}

    def listed(self, field, reader=None):
        """A field of each character that the reader knows of."""
        listing = "d12Characters" if self.is_d12 else "characters"
        found = (reader or self.gm).campaign(listing, select=f"nodes {{ name {field} }}")["nodes"]
        return {each["name"]: each[field] for each in found}
