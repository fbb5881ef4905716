"""Making characters and NPCs, and listing the party."""

import re
import secrets
from functools import partial
from typing import Any

from tirada_rules import two_d6
from tirada_rules.text import OR, Text, say, series
from tirada_rules.two_d6 import Attribute, CharacterClass, Sheet
from tirada_rules.two_d6.character.classes import CLASSES
from tirada_rules.two_d6.character.stats import GOLD, HEALTH, LABELS, Stat
from tirada_service.features.chat.amounts import AMOUNT, count_in
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.pages import PARTY, party_page
from tirada_service.features.chat.plans import ActionCall, ReplyLine
from tirada_service.features.chat.prose import as_a_name, trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import AND, WITH, after
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Misworded, Words, missing, word
from tirada_service.games.two_d6.commands.belongings import goods, in_the_catalog, item_names, state_of
from tirada_service.games.two_d6.table import game_of
from tirada_service.model.records import CharacterRecord, GameSystem

_verb = partial(Verb, system=GameSystem.TWO_D6)
_CLASSES = Names.of({each: [rules.name, rules.feminine] for each, rules in CLASSES.items()})
_CLASS = word(*_CLASSES.keys)
_SCORES = r"(?P<scores>(?:[ ,]+-?[0-9]{1,9}\b)+)"
_CHARACTER = re.compile(rf"(?P<name>.+)[ ,](?P<class>{_CLASS}):?{_SCORES}?,?(?P<rest>.*)", re.IGNORECASE)
_NPC = re.compile(
    rf"(?P<name>.+?)(?:,? (?P<class>{_CLASS}))?:?"
    rf"(?P<scores>(?:[ ,]{{1,3}}[0-9]{{1,9}}\b){{6}})(?![ ,]+[0-9])(?P<rest>.*)",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r" (?:el|la|the)$")
"""Of "Roi el cazador"."""
_FIXED = {
    "maxHealth": word("salud", "vida", "health"),
    "defense": word("defensa", "defen[sc]e"),
    "absorption": word("absorci[oó]n", "absorption"),
    "power": word("poder", "power"),
}
_NATURAL_WEAPON = re.compile(
    r"(?:^|, ?| (?:y|e|and) )(?P<name>(?:(?! y | e | and )[^,(0-9])+?) "
    rf"\(?(?=[0-9]*d)(?P<dice>{AMOUNT})\)?",
    re.I,
)
_DRAWS = 30


def _starting_weapons(scene: Scene) -> Names:
    catalog = game_of(scene.seat).catalog
    return item_names(catalog[id] for rules in CLASSES.values() for id in rules.weapon_choices)


@_verb(
    Topic.CHARACTER,
    Text("crea", "create"),
    Text(
        "un personaje: Des, Fue, Res, Agu, Car e Int; sin números, al azar",
        "a character: Dex, Str, End, Per, Cha and Int; with no numbers, at random",
    ),
    Text("Brunilda caballero 2 6 6 2 2 2 hacha", "Brunilda knight 2 6 6 2 2 2 axe"),
    ("crear",),
    offers={r"[^\W\d] ": lambda _: _CLASSES, rf"(?:{_CLASS}|[0-9]|{WITH}) ": _starting_weapons},
    names_no_secret=True,
)
def create(scene: Scene, command: Command) -> list[ActionCall]:
    if not (found := _CHARACTER.fullmatch(command.words)):
        classes = series((rules.name for rules in CLASSES.values()), OR)
        raise missing(say("un nombre y una clase: {it}", "a name and a class: {it}", it=classes))
    character_class, words = CharacterClass(_CLASSES.find(found["class"])), Words(found["rest"].strip())
    words.take(WITH)
    catalog = game_of(scene.seat).catalog
    in_its_kit = words.rest in item_names(catalog[each.item] for each in CLASSES[character_class].kit)
    weapon = _starting_weapons(scene).find(words.rest) if trimmed(words.rest) and not in_its_kit else None
    if found["scores"]:
        attributes = _attributes(found["scores"])
    else:
        drawn = _drawn(scene, character_class, weapon)
        attributes = _scores_of(drawn)
        weapon = weapon or next(
            (id for id in CLASSES[character_class].weapon_choices if id in drawn.inventory), None
        )
    given = {"characterClass": character_class.value, "attributes": attributes, "weapon": weapon}
    return [ActionCall("characterCreate", given | {"name": _name_in(found)})]


@_verb(
    Topic.GM,
    Text("pnj", "npc"),
    Text(
        "PNJ ocultos; también con salud 9, defensa 12, 5 oro o mordisco 1d6, o una clase en vez de números",
        "hidden NPCs; also with health 9, defense 12, 5 gold or bite 1d6, or a class in place of numbers",
    ),
    Text("3 Trasgo 3 2 2 2 1 1 con cuchillo", "3 Goblin 3 2 2 2 1 1 with knife"),
    offers={after(WITH, AND): in_the_catalog},
)
def npc(scene: Scene, command: Command) -> list[ActionCall]:
    """With a class and no numbers, they get a drawn build and its kit."""
    words = Words(command.words)
    given: dict[str, Any] = {"count": count_in(words), "continueNumbers": True}
    if not (found := _NPC.fullmatch(words.rest) or _CHARACTER.fullmatch(words.rest)):
        raise missing(Text("un nombre, y seis números o una clase", "a name, and six numbers or a class"))
    given |= {
        "name": _name_in(found),
        "characterClass": found["class"] and _CLASSES.find(found["class"]),
    }
    given |= _npc_details(scene, found["rest"])
    if found["scores"]:
        return [ActionCall("npcCreate", given | {"attributes": _attributes(found["scores"])})]
    drawn = _drawn(scene, CharacterClass(given["characterClass"]), None)
    kit = [{"item": id, "quantity": units} for id, units in drawn.inventory.items()]
    return [
        ActionCall(
            "npcCreate", given | {"attributes": _scores_of(drawn), "items": given.get("items", []) + kit}
        )
    ]


def _name_in(found: re.Match[str]) -> str:
    return as_a_name(_ARTICLE.sub("", found["name"]) if found["class"] else found["name"])


def _npc_details(scene: Scene, text: str) -> dict[str, Any]:
    """What follows its numbers: fixed values, natural weapons, items and gold, in any order."""
    given: dict[str, Any] = {}
    for field, label in _FIXED.items():
        if found := re.search(rf"(?:(?:{AND}) ?)?{label}:? ?([0-9]{{1,9}})\b", text, re.IGNORECASE):
            given[field], text = int(found[1]), text[: found.start()].rstrip() + text[found.end() :]
    words = Words(trimmed(text))
    words.take(rf"(?:{AND})? ?{WITH}")
    if weapons := [{"name": it["name"], "damage": it["dice"]} for it in _NATURAL_WEAPON.finditer(words.rest)]:
        given["naturalWeapons"] = weapons
    rest = _NATURAL_WEAPON.sub("", words.rest)
    return given | (goods(scene, rest, in_the_catalog) if trimmed(rest) else {})


def _attributes(typed: str) -> dict[str, int]:
    scores = list(map(int, re.findall("-?[0-9]+", typed)))
    if len(scores) != len(Attribute):
        raise Misworded(
            say(
                "Van seis números, y hay {n}. El orden es {it}.",
                "It takes six numbers, and has {n}. The order is {it}.",
                n=len(scores),
                it=series(LABELS[Stat(each)] for each in Attribute),
            )
        )
    return dict(zip(map(str.lower, Attribute), scores, strict=True))


def _scores_of(character: two_d6.Character) -> dict[str, int]:
    return {each.lower(): character.attributes[each] for each in Attribute}


def _drawn(scene: Scene, character_class: CharacterClass, weapon: str | None) -> two_d6.Character:
    """A build that can carry its kit. The plan keeps it, so a retry draws no other."""
    seed = secrets.token_hex() if scene.dice is None or scene.dice.seed is None else scene.dice.seed
    builds = two_d6.generate(_DRAWS, seed, character_class=character_class, game=game_of(scene.seat))
    return next((each for each in builds if weapon is None or weapon in each.inventory), builds[0])


@_verb(Topic.CHARACTER, PARTY, Text("cómo está cada uno", "how everyone is"), only_replies=True)
def party(scene: Scene, command: Command) -> list[ReplyLine]:
    def state(character: CharacterRecord) -> list[Text]:
        sheet = Sheet(state_of(character), game_of(scene.seat))
        health = HEALTH + f" {sheet.health}/{sheet.max_health}" + ("" if sheet.health else " †")
        return [*filter(None, [sheet.class_name]), health, GOLD + f" {sheet.gold}"]

    return party_page(scene, command.words, state)
