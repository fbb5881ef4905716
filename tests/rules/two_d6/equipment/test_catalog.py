import re
from dataclasses import asdict

from tests.support.manual import text_of
from tirada_rules.two_d6 import HouseRules
from tirada_rules.two_d6.equipment.catalog import BOOK_ITEMS
from tirada_rules.two_d6.equipment.items import WeaponUse


def table(heading):
    """The rows of the first table under a heading of the rules page."""
    section = text_of("docs/reference/2d6.md").split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("| `")]
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in rows]


def effect(item):
    parts = [
        item.damage,
        item.two_handed and "two hands",
        item.use is WeaponUse.SHOOTING and f"shoots {item.ammunition}",
        item.use is WeaponUse.THROWABLE and "can be thrown",
        *(f"{each.value:+} {each.stat.lower()}" for each in item.effects),
        item.armor and item.armor.lower(),
        item.consumable and "used up",
        item.heals and "heals",
        item.intangible and "never carried",
    ]
    return ", ".join(part for part in parts if part)


def test_the_rules_page_lists_the_catalog_as_it_is():
    assert table("Equipment") == [
        [
            item.id,
            item.name.es,
            str(item.pack_size),
            "" if item.price is None else str(item.price),
            str(item.load),
            (item.slot or "").lower(),
            effect(item),
        ]
        for item in BOOK_ITEMS
    ]


def test_the_rules_page_lists_this_games_house_rules_with_their_defaults():
    listed = {re.sub("[A-Z]", r"_\g<0>", name).lower(): default for name, default, _ in table("House rules")}
    defaults = {name: str(value).lower() for name, value in asdict(HouseRules()).items()}
    assert listed | {"magic_rule": "tags"} == defaults
