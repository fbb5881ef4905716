"""Rosters that are read and written with no server."""

from datetime import UTC, datetime

import tirada_service.app  # noqa: F401 (the games declare their rosters)
from tirada_rules import EnteredDice
from tirada_rules.house_rules import HouseRules
from tirada_rules.limits import DEFAULT_LIMITS
from tirada_rules.two_d6 import Attributes, CharacterClass, create
from tirada_service.features.rosters.layouts import LAYOUTS
from tirada_service.features.rosters.reading import examine_roster
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records import CampaignRecord, GameSystem


def rules_of(system=GameSystem.TWO_D6, limits=DEFAULT_LIMITS, house_rules=None, **campaign):
    created = datetime(2026, 1, 1, tzinfo=UTC)
    return CampaignRules(
        CampaignRecord("c", "n", system, created, house_rules or HouseRules(), **campaign), limits
    )


TWO_D6_RULES, D12_RULES = rules_of(), rules_of(GameSystem.D12)
TWO_D6, D12 = LAYOUTS[GameSystem.TWO_D6], LAYOUTS[GameSystem.D12]


def read_roster(body, rules, max_rows):
    return examine_roster(body, rules, max_rows).accepted()


HEADER = "Nombre;Clase;Destreza;Fuerza;Resistencia;Agudeza;Carisma;Inteligencia;Arma;Descripción;Oro;Objetos"
BRUNILDA, _ = create(
    "Brunilda",
    CharacterClass.KNIGHT,
    Attributes(2, 6, 6, 2, 2, 2),
    "axe",
    description="Alta",
    dice=EnteredDice([3, 4, 2, 6, 5, 1]),
)


def read(file, rules=TWO_D6_RULES, max_rows=100):
    return read_roster(file.encode() if isinstance(file, str) else file, rules, max_rows)


def knight(name="Brunilda", gold="21", items=""):
    return f'{HEADER}\n"{name}";Caballero;2;6;6;2;2;2;Hacha;Alta;{gold};"{items}"\n'
