"""The 2d6 game in brief."""

from tirada_rules.reference.topics import CONDITIONS, Entry, turns
from tirada_rules.text import Text

TWO_D6 = (
    Entry(
        Text("Tiradas", "Rolls"),
        "tirada, roll, prueba, check, dificultad, difficulty, crítico, critical, pifia, fumble, enfrentada, opposed",
        "Una prueba es 2d6 más un atributo, y sale bien si llega a la dificultad: 5 si es fácil, 10 de ordinario y 15 "
        "si es difícil. Un total de 20 o más es un crítico, y uno por debajo de 5, una pifia; ninguno decide el éxito. "
        "Cuando varios se enfrentan, vence el total mayor, y con empate no vence nadie.",
        "A check is 2d6 plus an attribute, and succeeds if it reaches the difficulty: 5 if easy, 10 as a rule and 15 "
        "if hard. A total of 20 or more is a critical, and one below 5 a fumble; neither decides success. In an "
        "opposed roll the highest total wins, and nobody wins a tie.",
    ),
    Entry(
        Text("Personajes", "Characters"),
        "personaje, character, creación, creation, crear, atributos, attributes, puntos, points",
        "Elige una clase y gasta 20 puntos, de 2 a 10 en cada atributo: Destreza, Fuerza, Resistencia, Agudeza, "
        "Carisma e Inteligencia. Todos salen con el equipo de su clase, el de aventurero, 5 raciones y 6d6 de oro.",
        "Choose a class and spend 20 points, from 2 to 10 on each attribute: Dexterity, Strength, Endurance, "
        "Perception, Charisma and Intelligence. Everyone starts with the class's kit, an adventurer's kit, 5 rations "
        "and 6d6 gold.",
    ),
    Entry(
        Text("Clases", "Classes"),
        "clase, class, caballero, knight, cazador, hunter, conjurador, conjurer",
        "El caballero suma 5 a Salud y 2 a Pegar, y lleva yelmo, coraza y una espada, un hacha o un espadón. El "
        "cazador suma 2 a Disparar, pega con Destreza si le conviene y solo viste armadura ligera; lleva arco, 12 "
        "flechas, cuchillo y peto. El conjurador suma 2 a Conjurar, es el único con conjuros y no viste armadura; "
        "lleva bastón, túnica, grimorio y 2 hierbas.",
        "A knight adds 5 to Health and 2 to Melee, and has a helmet, a cuirass and a sword, an axe or a greatsword. A "
        "hunter adds 2 to Shooting, strikes with Dexterity if that is better and wears only light armour; it has a "
        "bow, 12 arrows, a knife and leather armour. A conjurer adds 2 to Casting, is the only one with spells and "
        "wears no armour; it has a staff, a robe, a grimoire and 2 herbs.",
    ),
    Entry(
        Text("Combate", "Combat"),
        "pegar, melee, strike, golpe, ataque, attack, defensa, defense, defence, bastón, staff",
        "Un golpe es 2d6 más Pegar, que parte de la Fuerza, contra la Defensa del blanco: 5 + Destreza + Agudeza. "
        "Un ataque con el bastón de un conjurador es 2d6 más Conjurar contra su Poder. Si acierta, se tira el "
        "daño del arma.",
        "A blow is 2d6 plus Melee, which starts from Strength, against the target's Defense: 5 + Dexterity + "
        "Perception. An attack through a conjurer's staff is 2d6 plus Casting against its Power. A hit rolls the "
        "weapon's damage.",
    ),
    Entry(
        Text("Disparos", "Shooting"),
        "disparar, disparo, shoot, shot, distancia, distance, cobertura, cover, arco, bow, flechas, arrows",
        "Un disparo es 2d6 más Disparar, que parte de la Destreza. La dificultad es 1 por cada 2 metros, redondeando "
        "hacia arriba, y la Defensa no cuenta. Baja 2 si el blanco es grande, y sube 2 por ser pequeño, 2 por moverse "
        "y 2 por estar a cubierto. Acierte o no, gasta una flecha.",
        "A shot is 2d6 plus Shooting, which starts from Dexterity. The difficulty is 1 for every 2 metres, rounded "
        "up, and Defense plays no part. It falls by 2 for a large target, and rises by 2 each for one that is small, "
        "moving or in cover. Hit or miss, it spends an arrow.",
        ("shot_modifiers_stack", "track_ammunition"),
    ),
    Entry(
        Text("Daño", "Damage"),
        "heridas, wounds, absorción, absorption, armadura, armour, armor, salud, health, muerte, death",
        "Cada dado de daño que saca su cara más alta se repite y se suma. Lo que pasa de la Absorción de la armadura "
        "son heridas, que bajan la Salud. La Salud máxima es Fuerza + Resistencia, y con 0 se muere.",
        "Each damage die that shows its highest face is thrown again and added. Whatever exceeds the armour's "
        "Absorption is wounds, which come off Health. Maximum Health is Strength + Endurance, and 0 is death.",
        ("critical_doubles_damage",),
    ),
    Entry(
        Text("Conjuros", "Spells"),
        "conjuro, spell, conjurar, casting, cast, magia, magic, poder, power",
        "El DJ inventa los conjuros, y solo se lanzan los aprendidos. Se tira 2d6 más Conjurar, que parte de la "
        "Inteligencia, contra el poder del conjuro o, si no tiene, el del blanco. Si no llega, el efecto cae "
        "sobre quien lo lanza. Si llega, pero no al Poder de un blanco que se resiste (5 + Carisma + "
        "Inteligencia), no pasa nada.",
        "The GM invents the spells, and only those that were learned can be cast. Roll 2d6 plus Casting, which "
        "starts from Intelligence, against the spell's power or, if it has none, the target's. Short of that, the "
        "effect falls on the caster. If it reaches that but not the Power of an unwilling target (5 + Charisma + "
        "Intelligence), nothing happens.",
    ),
    Entry(
        Text("Carga", "Load"),
        "peso, weight, sobrecarga, overload, movimiento, movement, viaje, travel",
        "La Carga máxima es 2 × Resistencia. Pesa todo lo que se lleva, esté en uso o guardado, y cada 50 monedas "
        "pesan 1. No se puede comprar ni aceptar lo que pase del máximo. El Movimiento es 5 + Carga máxima − "
        "Carga, en metros por asalto y en kilómetros por día. Un grupo va al paso del más lento, y cada uno come "
        "una ración al día.",
        "Maximum load is 2 × Endurance. Everything carried weighs, in use or stowed, and every 50 coins weigh 1. "
        "Nobody can buy or accept what would pass the maximum. Movement is 5 + maximum load − load, in metres a round "
        "and kilometres a day. A party goes at the pace of its slowest, and each eats a ration a day.",
        ("allow_overload",),
    ),
    Entry(
        Text("Equipo", "Equipment"),
        "tienda, shop, comprar, buy, vender, sell, oro, gold, armas, weapons, escudo, shield, botín, loot, saqueo",
        "Un arma o una armadura solo cuenta mientras está en uso, y un arma de dos manos no deja usar escudo. La "
        "tienda vende paquetes enteros, y compra por la mitad. Las gemas y el grimorio no tienen precio hasta que "
        "el DJ lo pone. Un jugador saquea a un PNJ muerto cuando el DJ ha mostrado su ficha.",
        "A weapon or armour counts only while it is equipped, and a two-handed weapon rules out a shield. The shop "
        "sells whole packs, and buys at half price. Gems and a grimoire have no price until the GM sets one. A player "
        "can loot a dead NPC once the GM has shown its sheet.",
        ("sell_percent",),
    ),
    Entry(
        Text("Curación", "Healing"),
        "curar, heal, descanso, rest, hierbas, herbs, posada, inn",
        "El libro no dice cuánto curan las hierbas, el descanso ni la posada, así que lo dice la mesa: un número o "
        "unos dados. Nada cura por encima del máximo, y solo el DJ devuelve la vida a un muerto.",
        "The book does not say how much herbs, rest or an inn heal, so the table does: a number or some dice. Nothing "
        "heals past the maximum, and only the GM brings back the dead.",
        ("rest_healing", "herb_healing"),
    ),
    turns(
        Text("2d6 más Destreza", "2d6 plus Dexterity"),
        Text("A los muertos se les salta.", "The dead are skipped."),
    ),
    CONDITIONS,
)
