"""What an action of the d12 game has before it."""

from tirada_rules import d12
from tirada_service.engine.table import Table
from tirada_service.model.records import GameSystem


class D12Table(Table[d12.Character]):
    SYSTEM = GameSystem.D12
