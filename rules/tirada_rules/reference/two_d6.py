"""The 2d6 game in brief."""

from tirada_rules.reference.topics import CONDITIONS, Aside, Changeable, Entry, turns
from tirada_rules.text import Text

TWO_D6 = (
    Entry(
        Text("Tiradas", "Rolls"),
        "tirada, roll, prueba, check, dificultad, difficulty, crítico, critical, pifia, fumble, enfrentada, opposed",
        Text(
            "Una prueba es 2d6 más un atributo, y sale bien si llega a la dificultad: 5 si es fácil, 10 de ordinario y "
            "15 si es difícil. Un total de 20 o más es un crítico, y uno por debajo de 5, una pifia; ninguno decide "
            "el éxito. Cuando varios se enfrentan, vence el total mayor, y con empate no vence nadie.",
            "A check is 2d6 plus an attribute, and succeeds if it reaches the difficulty: 5 if easy, 10 as a rule and "
            "15 if hard. A total of 20 or more is a critical, and one below 5 a fumble; neither decides success. In an "
            "opposed roll the highest total wins, and nobody wins a tie.",
        ),
    ),
    Entry(
        Text("Personajes", "Characters"),
        "personaje, character, creación, creation, crear, atributos, attributes, puntos, points",
        Text(
            "Elige una clase y gasta 20 puntos, de 2 a 10 en cada atributo: Destreza, Fuerza, Resistencia, Agudeza, "
            "Carisma e Inteligencia. Todos salen con el equipo de su clase, el de aventurero, 5 raciones y 6d6 de oro.",
            "Choose a class and spend 20 points, from 2 to 10 on each attribute: Dexterity, Strength, Endurance, "
            "Perception, Charisma and Intelligence. Everyone starts with the class's kit, an adventurer's kit, 5 "
            "rations and 6d6 gold.",
        ),
    ),
    Entry(
        Text("Clases", "Classes"),
        "clase, class, caballero, knight, cazador, hunter, conjurador, conjurer",
        Text(
            "El caballero suma 5 a Salud y 2 a Pegar, y lleva yelmo, coraza y una espada, un hacha o un espadón. El "
            "cazador suma 2 a Disparar, pega con Destreza si le conviene y solo viste armadura ligera; lleva arco, 12 "
            "flechas, cuchillo y peto. El conjurador suma 2 a Conjurar, es el único con conjuros y no viste armadura; "
            "lleva bastón, túnica, grimorio y 2 hierbas.",
            "A knight adds 5 to Health and 2 to Melee, and has a helmet, a cuirass and a sword, an axe or a "
            "greatsword. A hunter adds 2 to Shooting, strikes with Dexterity if that is better and wears only light "
            "armour; it has a bow, 12 arrows, a knife and leather armour. A conjurer adds 2 to Casting, is the only "
            "one with spells and wears no armour; it has a staff, a robe, a grimoire and 2 herbs.",
        ),
    ),
    Entry(
        Text("Combate", "Combat"),
        "pegar, melee, strike, golpe, ataque, attack, defensa, defense, defence",
        Text(
            "Un golpe es 2d6 más Pegar contra la Defensa del blanco.",
            "A blow is 2d6 plus Melee against the target's Defense.",
        ),
        Aside(
            "Pegar parte de la Fuerza, y la Defensa es 5 + Destreza + Agudeza.",
            "Melee starts from Strength, and Defense is 5 + Dexterity + Perception.",
        ),
        Text(
            "Si acierta, se tira el daño del arma, o 1d3 con los puños.",
            "A hit rolls the weapon's damage, or 1d3 for fists.",
        ),
    ),
    Entry(
        Text("Disparos", "Shooting"),
        "disparar, disparo, shoot, shot, distancia, distance, cobertura, cover, arco, bow, flechas, arrows",
        Text(
            "Un disparo es 2d6 más Disparar. La dificultad es 1 por cada 2 metros, redondeando hacia arriba, y baja 2 "
            "si el blanco es grande.",
            "A shot is 2d6 plus Shooting. The difficulty is 1 for every 2 metres, rounded up, and falls by 2 for a "
            "large target.",
        ),
        Changeable(
            "shot_modifiers_stack",
            Text(
                "Sube 2 por ser pequeño, 2 por moverse y 2 por estar a cubierto.",
                "It rises by 2 each for one that is small, moving or in cover.",
            ),
            Text(
                "sube 2, una sola vez, si es pequeño, se mueve o está a cubierto.",
                "it rises by 2, only once, for one that is small, moving or in cover.",
            ),
        ),
        Aside(
            "Disparar parte de la Destreza, y la Defensa no cuenta.",
            "Shooting starts from Dexterity, and Defense plays no part.",
        ),
        Changeable(
            "track_ammunition",
            Text("Acierte o no, un arco gasta una flecha.", "Hit or miss, a bow spends an arrow."),
            Text("no se cuenta la munición.", "ammunition is not counted."),
        ),
    ),
    Entry(
        Text("Daño", "Damage"),
        "heridas, wounds, absorción, absorption, armadura, armour, armor, salud, health, muerte, death",
        Text(
            "Cada dado de daño que saca su cara más alta se repite y se suma. Lo que pasa de la Absorción de la "
            "armadura son heridas, que bajan la Salud. Con 0 se muere.",
            "Each damage die that shows its highest face is thrown again and added. Whatever exceeds the armour's "
            "Absorption is wounds, which come off Health. At 0, one dies.",
        ),
        Aside("La Salud máxima es Fuerza + Resistencia.", "Maximum Health is Strength + Endurance."),
        Changeable(
            "critical_doubles_damage",
            None,
            Text(
                "un crítico dobla el daño, antes de la Absorción.",
                "a critical doubles damage, before Absorption.",
            ),
        ),
    ),
    Entry(
        Text("Conjuros", "Spells"),
        "conjuro, spell, conjurar, casting, cast, magia, magic, poder, power, bastón, staff",
        Aside(
            "El DJ inventa los conjuros, y solo se lanzan los aprendidos.",
            "The GM invents the spells, and only those that were learned can be cast.",
        ),
        Text(
            "Se tira 2d6 más Conjurar contra el poder del conjuro. Si no tiene, vale el del blanco que se resista o, "
            "sin él, el propio. Si no llega, el efecto cae sobre quien lo lanza. Si llega, pero no al Poder de un "
            "blanco que se resiste, no pasa nada. Un ataque con el bastón es la misma tirada contra el Poder del "
            "blanco, y fallarlo no hace daño.",
            "Roll 2d6 plus Casting against the spell's power. If it has none, use an unwilling target's or else the "
            "caster's own. Short of that, the effect falls on the caster. If it reaches that but not the Power of an "
            "unwilling target, nothing happens. An attack through a staff is the same roll against the target's Power, "
            "and a miss does no harm.",
        ),
        Aside(
            "Conjurar parte de la Inteligencia, y el Poder es 5 + Carisma + Inteligencia.",
            "Casting starts from Intelligence, and Power is 5 + Charisma + Intelligence.",
        ),
    ),
    Entry(
        Text("Carga", "Load"),
        "peso, weight, sobrecarga, overload, movimiento, movement, viaje, travel",
        Aside("La Carga máxima es 2 × Resistencia.", "Maximum load is 2 × Endurance."),
        Text(
            "Pesa todo lo que se lleva, esté en uso o guardado, y cada 50 monedas pesan 1.",
            "Everything carried weighs, in use or stowed, and every 50 coins weigh 1.",
        ),
        Changeable(
            "allow_overload",
            Text(
                "No se puede comprar ni aceptar lo que pase del máximo.",
                "Nobody can buy or accept what would pass the maximum.",
            ),
            Text("se puede pasar del máximo.", "the maximum may be passed."),
        ),
        Text(
            "El Movimiento es 5 + Carga máxima − Carga, en metros por asalto y en kilómetros por día.",
            "Movement is 5 + maximum load − load, in metres a round and kilometres a day.",
        ),
        Aside(
            "Un grupo va al paso del más lento, y cada uno come una ración al día.",
            "A party goes at the pace of its slowest, and each eats a ration a day.",
        ),
    ),
    Entry(
        Text("Equipo", "Equipment"),
        "tienda, shop, comprar, buy, vender, sell, oro, gold, armas, weapons, escudo, shield, botín, loot, saqueo",
        Text(
            "Un arma o una armadura solo cuenta mientras está en uso, y un arma de dos manos no deja usar escudo.",
            "A weapon or armour counts only while it is equipped, and a two-handed weapon rules out a shield.",
        ),
        Changeable(
            "sell_percent",
            Text("La tienda compra por la mitad.", "The shop buys at half price."),
            Text("la tienda compra por el {it} % del precio.", "the shop buys at {it}% of the price."),
        ),
        Aside(
            "Solo vende paquetes enteros. Las gemas y el grimorio no tienen precio hasta que el DJ lo pone. Un jugador "
            "saquea a un PNJ muerto cuando el DJ ha mostrado su ficha.",
            "It sells only whole packs. Gems and a grimoire have no price until the GM sets one. A player can loot a "
            "dead NPC once the GM has shown its sheet.",
        ),
    ),
    Entry(
        Text("Curación", "Healing"),
        "curar, heal, descanso, rest, hierbas, herbs, posada, inn",
        Aside("El libro no da cantidades.", "The book gives no amounts."),
        Changeable(
            "rest_healing",
            Text(
                "El descanso y la posada curan lo que diga la mesa.",
                "Rest and an inn heal what the table says.",
            ),
            Text("el descanso y la posada curan {it}.", "rest and an inn heal {it}."),
        ),
        Changeable(
            "herb_healing",
            Text("Las hierbas curan lo que diga la mesa.", "Herbs heal what the table says."),
            Text("las hierbas curan {it}.", "herbs heal {it}."),
        ),
        Aside(
            "Nada cura por encima del máximo, y solo el DJ devuelve la vida a un muerto.",
            "Nothing heals past the maximum, and only the GM brings back the dead.",
        ),
    ),
    turns(
        Text("2d6 más Destreza", "2d6 plus Dexterity"),
        Text("A los muertos se les salta.", "The dead are skipped."),
    ),
    CONDITIONS,
)
