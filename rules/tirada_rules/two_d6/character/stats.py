"""The numbers on a sheet, and their names."""

from dataclasses import dataclass

from tirada_rules.effects import LABELS, Attribute, Effect, Stat
from tirada_rules.text import Text

__all__ = ["GOLD", "HEALTH", "LABELS", "Attribute", "Attributes", "Effect", "Stat"]


HEALTH = Text("Salud", "Health")
GOLD = Text("Oro", "Gold")


@dataclass(frozen=True, slots=True)
class Attributes:
    """A score in each of the six attributes."""

    dexterity: int
    """Destreza: agility and aim."""
    strength: int
    """Fuerza: muscle."""
    endurance: int
    """Resistencia: toughness."""
    perception: int
    """Agudeza: sharp senses."""
    charisma: int
    """Carisma: a way with people."""
    intelligence: int
    """Inteligencia: wits and learning."""

    def __getitem__(self, attribute: Attribute | Stat) -> int:
        score: int = getattr(self, attribute.lower())
        return score
