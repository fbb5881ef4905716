"""Effects, and the numbers of a 2d6 sheet that they change. They stand here for conditions and hazards."""

from dataclasses import dataclass
from enum import StrEnum

from tirada_rules.text import Text

LARGEST_EFFECT = 1_000


class Attribute(StrEnum):
    """One of the six things that a character is born with."""

    DEXTERITY = "DEXTERITY"
    STRENGTH = "STRENGTH"
    ENDURANCE = "ENDURANCE"
    PERCEPTION = "PERCEPTION"
    CHARISMA = "CHARISMA"
    INTELLIGENCE = "INTELLIGENCE"


class Stat(StrEnum):
    """Any number on a sheet that an item or a modifier can change: an attribute or a derived value."""

    DEXTERITY = "DEXTERITY"
    STRENGTH = "STRENGTH"
    ENDURANCE = "ENDURANCE"
    PERCEPTION = "PERCEPTION"
    CHARISMA = "CHARISMA"
    INTELLIGENCE = "INTELLIGENCE"
    MELEE = "MELEE"
    SHOOTING = "SHOOTING"
    CASTING = "CASTING"
    DEFENSE = "DEFENSE"
    ABSORPTION = "ABSORPTION"
    POWER = "POWER"
    MAX_HEALTH = "MAX_HEALTH"
    LOAD = "LOAD"
    MAX_LOAD = "MAX_LOAD"
    MOVEMENT = "MOVEMENT"


LABELS = {
    Stat.DEXTERITY: Text("Destreza", "Dexterity"),
    Stat.STRENGTH: Text("Fuerza", "Strength"),
    Stat.ENDURANCE: Text("Resistencia", "Endurance"),
    Stat.PERCEPTION: Text("Agudeza", "Perception"),
    Stat.CHARISMA: Text("Carisma", "Charisma"),
    Stat.INTELLIGENCE: Text("Inteligencia", "Intelligence"),
    Stat.MELEE: Text("Pegar", "Melee"),
    Stat.SHOOTING: Text("Disparar", "Shooting"),
    Stat.CASTING: Text("Conjurar", "Casting"),
    Stat.DEFENSE: Text("Defensa", "Defense"),
    Stat.ABSORPTION: Text("Absorción", "Absorption"),
    Stat.POWER: Text("Poder", "Power"),
    Stat.MAX_HEALTH: Text("Salud máxima", "Maximum health"),
    Stat.LOAD: Text("Carga", "Load"),
    Stat.MAX_LOAD: Text("Carga máxima", "Maximum load"),
    Stat.MOVEMENT: Text("Movimiento", "Movement"),
}


@dataclass(frozen=True, slots=True)
class Effect:
    """What an item, a class or a condition adds to one number of a sheet."""

    stat: Stat
    """The number that changes."""
    value: int
    """What is added to it."""
