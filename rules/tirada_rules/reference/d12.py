"""The d12 game in brief."""

from tirada_rules.reference.topics import CONDITIONS, Aside, Changeable, Entry, turns
from tirada_rules.text import Text

D12 = (
    Entry(
        Text("Tiradas", "Rolls"),
        "tirada, roll, prueba, check, habilidad, habilidades, skill, skills, dificultad, difficulty",
        Text(
            "Una prueba es 1d12, y sale bien si llega al objetivo. El objetivo es 12, menos los círculos del atributo "
            "y de la habilidad, más la dificultad que ponga el DJ, que suele ir de −4 a +4. Con 5 círculos y +1 hace "
            "falta un 8.",
            "A check is 1d12, and succeeds if it reaches the target. The target is 12, less the circles of the "
            "attribute and the skill, plus the GM's difficulty, which is usually from −4 to +4. With 5 circles at +1, "
            "it takes an 8.",
        ),
    ),
    Entry(
        Text("Personajes", "Characters"),
        "personaje, character, creación, creation, crear, ficha, sheet, atributos, attributes, círculos, circles",
        Text(
            "El libro no tiene reglas de creación. Una ficha son listas que la mesa llena a su gusto: atributos y "
            "habilidades, medidos en círculos; rasgos mágicos con sus etiquetas; dones, armas, objetos y contadores.",
            "The book has no rules of creation. A sheet is lists that the table fills as it likes: attributes and "
            "skills, rated in circles; magic traits with their tags; gifts, weapons, items and counters.",
        ),
    ),
    Entry(
        Text("Magia", "Magic"),
        "conjuro, conjuros, spell, spells, rasgo, trait, etiquetas, tags, crítico, critical, percance, mishap",
        Text(
            "La magia es 1d20 y siempre ocurre: llegar al objetivo da el efecto completo, y quedarse corto, uno "
            "reducido.",
            "Magic is 1d20 and always happens: reaching the target gives the full effect, and falling short a reduced "
            "one.",
        ),
        Changeable(
            "magic_rule",
            Text(
                "El objetivo es 20, menos 1 por el rasgo y 1 por cada etiqueta, más la dificultad.",
                "The target is 20, less 1 for the trait and 1 for each tag, plus the difficulty.",
            ),
            Text(
                "el objetivo es 10 más la dificultad, y las etiquetas no cuentan.",
                "the target is 10 plus the difficulty, and tags do not count.",
            ),
        ),
        Text(
            "Un 20 dobla el daño. Un 1 es un percance, y el DJ dice quién lo sufre.",
            "A 20 doubles the damage. A 1 is a mishap, and the GM says who suffers it.",
        ),
    ),
    Entry(
        Text("Daño", "Damage"),
        "armas, weapons, arma, weapon, combate, combat, heridas, wounds",
        Aside(
            "Cada arma, don o conjuro tiene sus dados de daño: d4, d6, d8 o d10, con algo sumado o restado. El de la "
            "magia va de 1d4−2 a 1d6+3.",
            "Each weapon, gift or spell has its own damage dice: d4, d6, d8 or d10, with something added or taken "
            "away. That of magic runs from 1d4−2 to 1d6+3.",
        ),
        Text(
            "Los dados no se repiten, el daño no baja de 0 y cada blanco lo recibe entero.",
            "No die is thrown again, damage is never below 0, and each target takes all of it.",
        ),
    ),
    Entry(
        Text("Dones", "Gifts"),
        "don, gift",
        Text(
            "Cada don tiene sus propias reglas. Puede tener unos dados y un objetivo al que llegar, y un daño o una "
            "curación que se tira salvo que aquellos fallen.",
            "Each gift has rules of its own. It may have dice and a target to reach, and damage or healing that is "
            "rolled unless those miss.",
        ),
        Aside("También puede ser solo texto.", "It may also be only text."),
    ),
    Entry(
        Text("Contadores", "Counters"),
        "contador, counter, vida, salud, health, life, muerte, death, curación, healing, dinero, money",
        Text(
            "El libro no tiene salud ni dinero, así que la ficha lleva contadores, que van de 0 a su máximo si lo "
            "tienen. El daño y la curación cambian el de salud: el que se llame Vida o Salud, o si no el primero. Con "
            "0 nadie muere: lo que pasa lo dice el DJ.",
            "The book has no health or money, so a sheet keeps counters, which go from 0 to their maximum if they have "
            "one. Damage and healing change the one for health: that called Life or Health, or else the first. Nobody "
            "dies at 0: the GM says what happens.",
        ),
    ),
    turns(Text("1d12", "1d12"), Text("El DJ retira a los caídos.", "The GM takes out the fallen.")),
    CONDITIONS,
)
