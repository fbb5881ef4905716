"""A sheet as a chat message."""

from tirada_rules.conditions import CONDITIONS, described
from tirada_rules.markdown import Section, message
from tirada_rules.text import Language, Text, number, signed
from tirada_rules.two_d6.character.sheet import InventoryLine, Sheet
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.character.stats import GOLD, HEALTH, LABELS, Attribute, Stat
from tirada_rules.two_d6.combat.natural_weapons import NATURAL_WEAPONS
from tirada_rules.two_d6.equipment.items import CATEGORY_LABELS
from tirada_rules.two_d6.game import BY_THE_BOOK, Game

_FIGHTING = (Stat.MELEE, Stat.SHOOTING, Stat.CASTING, Stat.DEFENSE, Stat.ABSORPTION, Stat.POWER)


def markdown(character: Character, language: Language, game: Game = BY_THE_BOOK) -> str:
    sheet = Sheet(character, game)

    def value(stat: Stat) -> str:
        return f"{LABELS[stat][language]} {number(sheet.value(stat))}"

    state = [
        f"{HEALTH[language]} {sheet.health}/{sheet.max_health}",
        f"{value(Stat.LOAD)}/{sheet.max_load}",
        value(Stat.MOVEMENT),
        f"{GOLD[language]} {sheet.gold}",
    ]
    modifiers = [f"{m.name} {signed(m.value)} ({LABELS[m.stat][language]})" for m in sheet.modifiers]
    inventory = sorted(sheet.inventory, key=lambda line: not line.equipped)
    sections = [
        Section(Text("Estado", "State"), state, essential=True),
        Section(Text("Atributos", "Attributes"), [value(Stat(each)) for each in Attribute], essential=True),
        Section(Text("Combate", "Combat"), [value(stat) for stat in _FIGHTING], essential=True),
        Section(CONDITIONS, [described(condition)[language] for condition in sheet.conditions]),
        Section(Text("Modificadores", "Modifiers"), modifiers),
        Section(NATURAL_WEAPONS, [f"{each.name} {each.damage}" for each in sheet.natural_weapons]),
        *(
            Section(label, [_entry(line, language) for line in inventory if line.item.category is category])
            for category, label in CATEGORY_LABELS.items()
        ),
        Section(Text("Conjuros", "Spells"), [known.spell.name for known in sheet.spells]),
    ]
    subtitle = (sheet.class_name[language] if sheet.class_name else "") + (" †" if character.dead else "")
    return message(character.name, subtitle.strip(), sections, character.description, language)


def _entry(line: InventoryLine, language: Language) -> str:
    parts = (
        line.item.name[language],
        line.item.damage,
        f"×{line.quantity}" if max(line.quantity, line.item.pack_size) > 1 else None,
        Text("(en uso)", "(equipped)")[language] if line.equipped else None,
    )
    return " ".join(part for part in parts if part)
