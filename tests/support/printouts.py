"""Characters that are ordinary or hard to print, and reading a PDF back."""

from dataclasses import replace
from io import BytesIO

from pypdf import PdfReader

from tirada_rules import d12, two_d6
from tirada_rules.d12.character import Gauge
from tirada_rules.text import verbatim
from tirada_rules.two_d6.character.creation import draft
from tirada_rules.two_d6.character.state import Lesson, Modifier
from tirada_rules.two_d6.character.stats import Stat
from tirada_rules.two_d6.equipment.catalog import Catalog
from tirada_rules.two_d6.equipment.items import Item, ItemCategory

MARKUP = '#panic("x") *a* _b_ $c$ `d` <e> @f [g] \\ // h /* -- ~ = "i"'


def knight(name="Brunilda", **changes):
    drafted = draft(two_d6.CharacterClass.KNIGHT, two_d6.Attributes(3, 6, 5, 2, 2, 2), "sword")
    return replace(drafted, name=name, **{"gold": 21, **changes})


def hoarder(name="Żaneta Łęcka, Ἀριάδνη"):
    """A character with sixty kinds of item, a spell and a modifier, and its game. Its sheet takes two pages."""
    items = [
        Item(f"relic-{n:02}", verbatim(f"Reliquia {n:02} del páramo"), list(ItemCategory)[n % 4], load=1)
        for n in range(60)
    ]
    spell = two_d6.Spell("spark", "Chispa", "Salta de la mano y prende la yesca.", 12, "1d6")
    character = knight(
        name,
        description="Guarda todo lo que encuentra.\n" * 15,
        inventory={**knight().inventory, **{item.id: n + 1 for n, item in enumerate(items)}},
        spells={spell.id: Lesson("Grimorio gris")},
        modifiers={"veneno": Modifier("Veneno", Stat.STRENGTH, -2)},
    )
    return character, two_d6.Game(Catalog(own=items), {spell.id: spell})


def mage(name="Maeve", **changes):
    character = d12.Character(
        name,
        attributes=(d12.Rating("Destreza", 3), d12.Rating("Voluntad", 4)),
        skills=(d12.Rating("Pelea", 2), d12.Rating("Saber arcano", 7)),
        traits=(d12.Trait("Camino del Fuego", ("Llamas", "Humo")),),
        gifts=(d12.Gift("Manos tibias", "Cierra heridas leves.", "1d12", 7, healing="1d4"),),
        weapons=(d12.Weapon("Daga", "1d4+1"),),
        items={"Velas": 3},
        counters={"Vida": Gauge(9, 12), "Monedas": Gauge(30)},
    )
    return replace(character, **changes)


def saying_everywhere(words):
    """A character of each game with these words wherever a user can type, and the 2d6 one's game."""
    item = Item("own", verbatim(words), ItemCategory.OTHER, load=1)
    game = two_d6.Game(Catalog(own=[item]), {"own": two_d6.Spell("own", words, words)})
    first = knight(
        words,
        description=words,
        inventory={"own": 10_000},
        equipped={},
        spells={"own": Lesson(words)},
        modifiers={"own": Modifier(words, Stat.POWER, 1)},
    )
    second = d12.Character(
        words,
        words,
        attributes=(d12.Rating(words, 20),),
        traits=(d12.Trait(words, (words,)),),
        gifts=(d12.Gift(words, words),),
        weapons=(d12.Weapon(words, "1d6"),),
        items={words: 10_000},
        counters={words: Gauge(1_000_000, 1_000_000)},
    )
    return first, game, second


def pages_of(pdf):
    return PdfReader(BytesIO(pdf)).pages


def squeezed(text):
    """Text without what depends on where lines break."""
    return "".join(text.replace("\N{ZERO WIDTH SPACE}", "").split())


def text_of(pdf):
    return squeezed("".join(page.extract_text() for page in pages_of(pdf)))
