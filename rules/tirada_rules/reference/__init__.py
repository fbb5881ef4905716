"""Each game's rules in brief, a paragraph for each topic, for people at the table."""

from tirada_rules.reference.d12 import D12
from tirada_rules.reference.topics import Entry, RuleTopic, find
from tirada_rules.reference.two_d6 import TWO_D6

__all__ = ["D12", "TWO_D6", "Entry", "RuleTopic", "find"]
