"""What exports and imports need to know of the d12 game."""

from collections.abc import Mapping

from tirada_rules.d12 import Character, Counter, Possession, fill_in
from tirada_rules.d12.character import MOST_ENTRIES
from tirada_service.engine.fields import LARGEST_ADDEND
from tirada_service.features.archives.bounds import require_between, require_name, require_prose
from tirada_service.features.archives.game_archive import GameArchive
from tirada_service.model.records import GameSystem


class D12Archive(GameArchive[Character], system=GameSystem.D12):
    blank = Character("?")

    def blank_entry(self, path: tuple[str, ...]) -> Mapping[str, object] | None:
        match path:
            case "counters", _, "value" | "maximum":
                return {"value": 0}
        return None

    def check_sheet(self, state: Character) -> None:
        limits = self.limits
        items = [Possession(name, units) for name, units in state.items.items()]
        counters = [Counter(name, gauge.value, gauge.maximum) for name, gauge in state.counters.items()]
        lists = {
            name: getattr(state, name) for name in ("attributes", "skills", "traits", "gifts", "weapons")
        }
        lists |= {"items": items, "counters": counters}
        # An undo can leave a skill with the name of an attribute, so each list is judged by itself.
        for field, entries in lists.items():
            fill_in(Character(state.name), **{field: entries}, limits=limits)
            for index, entry in enumerate(entries):
                require_name(entry.name, limits, field, index, "name")
        require_between(len(state.counter_order or ()), 0, MOST_ENTRIES, "counter_order")
        for index, name in enumerate(state.counter_order or ()):
            require_name(name, limits, "counter_order", index)
        if state.health_counter is not None:
            require_name(state.health_counter, limits, "health_counter")
        for index, trait in enumerate(state.traits):
            for place, tag in enumerate(trait.tags):
                require_name(tag, limits, "traits", index, "tags", place)
        for index, gift in enumerate(state.gifts):
            require_prose(gift.description, limits, "gifts", index, "description")
            require_between(gift.target, -LARGEST_ADDEND, LARGEST_ADDEND, "gifts", index, "target")
