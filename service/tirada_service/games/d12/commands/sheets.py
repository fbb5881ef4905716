"""Making and editing sheets, whose lists are typed as in a roster, and listing the party."""

import re
from dataclasses import asdict
from functools import partial
from typing import Any

from tirada_rules.d12 import sheet
from tirada_rules.text import Text, say, series, verbatim
from tirada_service.features.chat.amounts import count_in
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.pages import PARTY, party_page
from tirada_service.features.chat.plans import ActionCall, ReplyLine
from tirada_service.features.chat.prose import as_a_name, without_emoji
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import FIRST, playable
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Misworded, Words, missing
from tirada_service.games.d12.commands.rolls import state_of
from tirada_service.games.d12.roster_lists import FIELDS, ListReader
from tirada_service.model.records import CharacterRecord, GameSystem

_verb = partial(Verb, system=GameSystem.D12)
_COLUMNS = {field: column for column, field in FIELDS.items()}
_TITLES = Names.of({field: [column, field, column.es.split()[0]] for field, column in _COLUMNS.items()})
_UNTITLED = ("attributes", "skills", "counters")
_LIST = re.compile(r'(?:^|;)((?:\([^()]*\)|"[^"]*"|[^;])*)')
_TITLED = re.compile(r"(?P<title>[^:,]+): ?(?![0-9 ]+(?:$|[,/]))(?P<cell>.*)")
"""In "Armas: 3", Armas is a skill."""
_MOST_COUNTERS_SHOWN = 4


def _lists(scene: Scene, text: str) -> dict[str, Any]:
    """Attributes, skills and counters, and any list that starts with its title and a colon."""
    lists: dict[str, Any] = {}
    untitled = iter(_UNTITLED)
    for cell in _LIST.findall(without_emoji(text).rstrip(" .!;")):
        if (found := _TITLED.fullmatch(cell.strip())) and found["title"] in _TITLES:
            field, cell = _TITLES.find(found["title"]), found["cell"]
        elif not (field := next(untitled, "")):
            raise Misworded(
                say(
                    "Tras la tercera lista, cada una empieza por su título y dos puntos. Son {it}.",
                    "After the third list, each starts with its title and a colon. They are {it}.",
                    it=series(FIELDS),
                )
            )
        entries = ListReader(_COLUMNS[field], cell.strip(), scene.caller.budget.limits).entries()
        typed = [{name: it for name, it in asdict(each).items() if it is not None} for each in entries]
        lists[field] = lists.get(field, []) + typed
    return lists


def _new_sheet(scene: Scene, text: str) -> dict[str, Any]:
    name, colon, lists = text.partition(":")
    if not as_a_name(name) or (not colon and re.search("[,;]|[^\\W\\d] .* [0-9]", name)):
        raise missing(
            Text("un nombre, y dos puntos antes de sus listas", "a name, and a colon before its lists")
        )
    return {"name": as_a_name(name), **_lists(scene, lists)}


@_verb(
    Topic.CHARACTER,
    Text("crea", "create"),
    Text(
        "un personaje: atributos; habilidades; contadores; y otras listas, con su título",
        "a character: attributes; skills; counters; and other lists, with their titles",
    ),
    Text(
        "Uxía: Destreza 3, Fuerza 2; Pelea 3; Vida 10/10; armas: Espada (1d8)",
        "Uxía: Dexterity 3, Strength 2; Brawl 3; Life 10/10; weapons: Sword (1d8)",
    ),
    ("crear",),
    names_no_secret=True,
)
def create(scene: Scene, command: Command) -> list[ActionCall]:
    return [ActionCall("d12CharacterCreate", _new_sheet(scene, command.words))]


@_verb(
    Topic.GM,
    Text("pnj", "npc"),
    Text("PNJ ocultos, escritos como en /crea", "hidden NPCs, written as in /create"),
    Text(
        "2 Lobo: Fuerza 2; Pelea 2; Vida 6/6; armas: Mordisco (1d6)",
        "2 Wolf: Strength 2; Brawl 2; Life 6/6; weapons: Bite (1d6)",
    ),
)
def npc(scene: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words)
    given = {"count": count_in(words), "continueNumbers": True}
    return [ActionCall("d12NpcCreate", given | _new_sheet(scene, words.rest))]


@_verb(
    Topic.CHARACTER,
    Text("edita", "edit"),
    Text("añade o cambia entradas, escritas como en /crea", "adds or changes entries, written as in /create"),
    Text("Uxía: dones: Sanar (curación: 1d6)", "Uxía: gifts: Mend (healing: 1d6)"),
    ("editar",),
    offers={FIRST: playable},
)
def edit(scene: Scene, command: Command) -> list[ActionCall]:
    name, _, lists = command.words.partition(":")
    if name in _TITLES and name not in scene.everyone:
        name, lists = "", command.words
    character = scene.act_as(name) if name else scene.actor()
    if not any((entries := _lists(scene, lists)).values()):
        raise missing(Text("qué cambiar", "what to change"))
    return [ActionCall("d12CharacterEdit", {"characterId": character.id, "set": entries})]


@_verb(Topic.CHARACTER, PARTY, Text("cómo está cada uno", "how everyone is"), only_replies=True)
def party(scene: Scene, command: Command) -> list[ReplyLine]:
    def state(character: CharacterRecord) -> list[Text]:
        counters = sheet.sheet_of(state_of(character)).counters[:_MOST_COUNTERS_SHOWN]
        return [
            verbatim(f"{each.name} {each.value}" + ("" if each.maximum is None else f"/{each.maximum}"))
            for each in counters
        ]

    return party_page(scene, command.words, state)
