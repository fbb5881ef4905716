"""What exports and imports need to know of the 2d6 game."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import TypeVar

from tirada_rules.conditions import MOST_CONDITIONS
from tirada_rules.limits import LARGEST_INT, Limits
from tirada_rules.refusals import Notice, WarningCode, in_field
from tirada_rules.text import Text, say
from tirada_rules.two_d6 import Attributes, Character, Spell
from tirada_rules.two_d6.character import integrity
from tirada_rules.two_d6.character.modifiers import MOST_MODIFIERS, key_of
from tirada_rules.two_d6.character.withheld import still_withheld
from tirada_rules.two_d6.combat.natural_weapons import checked_natural_weapons
from tirada_rules.two_d6.definitions import (
    HEAVIEST_PACK,
    LARGEST_PACK,
    MOST_DEFINITIONS,
    require_room_for_items,
    require_room_for_spells,
)
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG
from tirada_rules.two_d6.equipment.items import Item, Slot, WeaponUse
from tirada_rules.two_d6.magic.spellbook import spell_names
from tirada_service.engine.fields import HIGHEST_SCORE
from tirada_service.engine.table import AnyTable
from tirada_service.features.archives.bounds import (
    HIGHEST_VERSION,
    check_condition,
    require_between,
    require_dice,
    require_effects,
    require_id,
    require_name,
    require_prose,
    require_showable,
    unknown,
)
from tirada_service.features.archives.faults import damaged, too_many
from tirada_service.features.archives.format import CharacterFile
from tirada_service.features.archives.game_archive import GameArchive
from tirada_service.games.two_d6.table import game_of
from tirada_service.model.ids import new_id
from tirada_service.model.records import (
    GameSystem,
)

D = TypeVar("D", Item, Spell)


class TwoD6Archive(GameArchive[Character], system=GameSystem.TWO_D6):
    blank = Character("?", None, Attributes(0, 0, 0, 0, 0, 0), 1)

    def trial_path(self, path: tuple[str, ...]) -> tuple[str, ...]:
        match path:
            case "modifiers", key, "value":  # A folded name may be too long to stand for the name.
                return "modifiers", f"x:{key.rpartition(':')[2]}", "value"
        return path

    def blank_entry(self, path: tuple[str, ...]) -> Mapping[str, object] | None:
        match path:
            case "modifiers", key, "name" | "value":
                name, _, stat = key.rpartition(":")
                return {"name": name, "stat": stat, "value": 0}
            case "spells", _, "source":
                return {}
        return None

    def check_catalog(self) -> None:
        campaign = self.campaign
        for id, price in campaign.prices.items():
            _require_of_the_book(id, "prices")
            require_between(price, 0, self.limits.gold, "prices", id)
        for id, version in campaign.book_versions.items():
            _require_of_the_book(id, "book_versions")
            require_between(version, 1, HIGHEST_VERSION, "book_versions", id)
        shelves: dict[str, Mapping[str, Item | Spell]] = {"items": campaign.items, "spells": campaign.spells}
        for field, defined in shelves.items():
            if len(defined) > MOST_DEFINITIONS:
                raise too_many(MOST_DEFINITIONS, Text("por campaña", "to a campaign"), field)
            for id, definition in defined.items():
                with in_field(field, id):
                    require_id(id)
                    if definition.id != id:
                        raise damaged("No coincide con su clave.", "It differs from its key.", "id")
                    self.check_definition(definition)
        for id, item in campaign.items.items():
            spent = item.ammunition
            if spent is not None and spent not in campaign.items and not BOOK_CATALOG.knows(spent):
                raise unknown(Text("el objeto", "item"), spent, "items", id, "ammunition")

    def check_definition(self, definition: Item | Spell) -> None:
        limits = self.limits
        require_between(definition.version, 1, HIGHEST_VERSION, "version")
        require_dice(definition.damage, limits, "damage")
        require_prose(definition.description, limits, "description")
        if isinstance(definition, Item):
            _check_item(definition, limits)
            return
        require_name(definition.name, limits, "name")
        require_dice(definition.healing, limits, "healing")
        require_between(definition.power, -HIGHEST_SCORE, HIGHEST_SCORE, "power")
        if definition.condition:
            with in_field("condition"):
                check_condition(definition.condition, self.ruleset)

    def check_sheet(self, state: Character) -> None:
        limits, catalog = self.limits, self.campaign.catalog
        for score in fields(state.attributes):
            require_between(getattr(state.attributes, score.name), 0, HIGHEST_SCORE, "attributes", score.name)
        require_between(state.health, 0, LARGEST_INT, "health")
        require_between(state.gold, 0, limits.gold, "gold")
        for id, units in state.inventory.items():
            if not catalog.knows(id) or catalog[id].intangible:
                raise unknown(Text("el objeto", "item"), id, "inventory")
            require_between(units, 1, limits.item_units, "inventory", id)
        for slot, id in state.equipped.items():
            if not catalog.knows(id) or catalog[id].slot != slot:
                raise damaged("Ese objeto no va ahí.", "That item does not go there.", "equipped", slot)
        require_between(len(state.modifiers), 0, MOST_MODIFIERS, "modifiers")
        for key, modifier in state.modifiers.items():
            require_name(modifier.name, limits, "modifiers", key, "name")
            require_between(modifier.value, -HIGHEST_SCORE, HIGHEST_SCORE, "modifiers", key, "value")
            if key != (due := key_of(modifier)):
                raise damaged(f"Su clave debe ser «{due}».", f'Its key must be "{due}".', "modifiers", key)
        for id, lesson in state.spells.items():
            if id not in self.campaign.spells:
                raise unknown(Text("el conjuro", "spell"), id, "spells")
            if lesson.source is not None:
                require_name(lesson.source, limits, "spells", id, "source")
        for stat, value in state.fixed.items():
            require_between(value, 0, HIGHEST_SCORE, "fixed", stat)
        require_between(len(state.withheld), 0, MOST_MODIFIERS + MOST_CONDITIONS, "withheld")
        with in_field("withheld"):
            require_showable(state.withheld)
        for cause, health in state.withheld.items():
            require_between(health, 1, LARGEST_INT, "withheld", cause)
        with in_field("natural_weapons"):
            checked_natural_weapons(state.natural_weapons, limits)
            for index, weapon in enumerate(state.natural_weapons):
                require_name(weapon.name, limits, index, "name")

    def check_whole_sheet(self, state: Character) -> None:
        with in_field("equipped"):
            for slot, id in state.equipped.items():
                if id not in state.inventory:
                    raise damaged("No está en su inventario.", "It is not in its inventory.", slot)
            self.ruleset.settle(state)
        if still_withheld(state).withheld != state.withheld:
            es, en = (
                "Nombra algo que no baja su salud máxima.",
                "It names something that does not lower its maximum health.",
            )
            raise damaged(es, en, "withheld")

    def adopt(
        self, table: AnyTable, state: Character, file: CharacterFile
    ) -> tuple[Character, tuple[Notice, ...]]:
        campaign, seen = self.campaign, game_of(table.seat)
        names, known = seen.catalog.names, spell_names(seen.spells)

        def arriving(definition: D) -> D:
            """As hidden as its sheet. A player's stays out of the shop, and its old id may be a hidden one's here."""
            if table.seat.is_gm:
                return replace(definition, hidden=file.character.hidden)
            return replace(definition, id=new_id(), retired=True, hidden=False)

        items = {
            each.id: names.get(each.id)
            or names.spelled(each.name.es)
            or names.spelled(each.name.en)
            or arriving(each)
            for each in file.items
        }
        spells = {
            each.id: known.get(each.id) or known.spelled(each.name) or arriving(each) for each in file.spells
        }

        def here(id: str) -> str:
            return items[id].id if id in items else id

        brought = [replace(each, ammunition=each.ammunition and here(each.ammunition)) for each in file.items]
        new_items = {
            here(each.id): replace(items[each.id], ammunition=each.ammunition)
            for each in brought
            if not campaign.catalog.knows(here(each.id))
        }
        new_spells = {each.id: each for each in spells.values() if each.id not in campaign.spells}
        require_room_for_items(len(campaign.items), len(new_items))
        require_room_for_spells(len(campaign.spells), len(new_spells))
        if new_items or new_spells:
            campaign = replace(
                campaign, items={**campaign.items, **new_items}, spells={**campaign.spells, **new_spells}
            )
            table.put(campaign)
        inventory: dict[str, int] = {}
        for id, units in state.inventory.items():
            if not campaign.catalog[here(id)].intangible:
                inventory[here(id)] = inventory.get(here(id), 0) + units
        state = replace(
            state,
            inventory=inventory,
            equipped={slot: here(id) for slot, id in state.equipped.items()},
            spells={spells[id].id: lesson for id, lesson in state.spells.items()},
        )
        pairs: list[tuple[Item | Spell, Item | Spell]] = [
            *((each, campaign.catalog[here(each.id)]) for each in brought),
            *((each, spells[each.id]) for each in file.spells),
        ]
        warnings = tuple(
            _differs(theirs)
            for theirs, ours in pairs
            if replace(theirs, id=ours.id, version=ours.version, hidden=ours.hidden, retired=ours.retired)
            != ours
        )
        return integrity.settle(state, campaign.two_d6_game(self.limits)), warnings


def _require_of_the_book(id: str, field: str) -> None:
    if not BOOK_CATALOG.knows(id):
        raise damaged("El libro no tiene ese objeto.", "The book has no such item.", field, id)


def _check_item(item: Item, limits: Limits) -> None:
    require_name(item.name.es, limits, "name", "es")
    require_name(item.name.en, limits, "name", "en")
    require_between(item.price, 0, limits.gold, "price")
    require_between(item.load, 0, HEAVIEST_PACK, "load")
    require_between(item.pack_size, 1, LARGEST_PACK, "pack_size")
    require_effects(item.effects)
    if not item.custom or item.intangible:
        raise damaged(
            "Un objeto propio es custom, y no intangible.",
            "An own item is custom, and not intangible.",
        )
    if len({item.damage is None, item.use is None, item.slot is not Slot.WEAPON}) > 1:
        raise damaged(
            "Un arma tiene damage, use y el slot WEAPON, y lo demás ninguno de los tres.",
            "A weapon has damage, use and the slot WEAPON, and anything else has none of the three.",
        )
    if (item.two_handed and item.use is None) or (item.ammunition and item.use is not WeaponUse.SHOOTING):
        raise damaged(
            "Solo un arma ocupa las dos manos, y solo una de SHOOTING gasta munición.",
            "Only a weapon takes both hands, and only a SHOOTING one spends ammunition.",
        )


def _differs(definition: Item | Spell) -> Notice:
    message = say(
        "La campaña ya tiene «{name}», con otros datos. Se usa el de la campaña.",
        'The campaign already has "{name}", with other figures. The campaign\'s is used.',
        name=definition.name,
    )
    return Notice(WarningCode.UNUSUAL_VALUE, message)
