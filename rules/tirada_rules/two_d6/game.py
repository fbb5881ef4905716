"""The 2d6 game as one campaign plays it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tirada_rules.house_rules import HouseRules
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG, Catalog
from tirada_rules.two_d6.magic.spellbook import Spell


@dataclass(frozen=True, slots=True)
class Game:
    """All that a rule needs to know beyond the characters."""

    catalog: Catalog = BOOK_CATALOG
    spells: Mapping[str, Spell] = field(default_factory=dict)
    house_rules: HouseRules = field(default_factory=HouseRules)
    limits: Limits = DEFAULT_LIMITS


BY_THE_BOOK = Game()
