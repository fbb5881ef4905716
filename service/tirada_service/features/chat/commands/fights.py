"""How a GM starts and ends a fight, and puts NPCs before the players."""

from functools import partial

from tirada_rules.names import fold
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text
from tirada_service.features.chat.amounts import count_in
from tirada_service.features.chat.commands.turns import encounter_meant, encounter_of, running
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.prose import trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import (
    FIRST,
    SEVERAL,
    cast_of,
    everyone,
    group,
    numbered,
    target,
)
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Words
from tirada_service.features.encounters.stepping import running_in
from tirada_service.model.records import Visibility

_verb = partial(Verb, Topic.GM)
_GOBLINS = Text("trasgos", "goblins")
_END = Text("fin", "end")


@_verb(
    Text("combate", "fight"),
    Text(
        "empieza un combate, o les suma al que hay", "starts a fight, or adds them to the one that is running"
    ),
    Text("grupo, trasgos", "party, goblins"),
    offers=SEVERAL,
)
def fight(scene: Scene, command: Command) -> list[ActionCall]:
    """Those who are off stage come on it, with their sheets still hidden."""
    words, fighting = Words(command.words), running_in(scene.reads)
    ids = [each.id for each in cast_of(scene, words, scene.is_alive)]
    words.require_end()
    given = {"reveal": Visibility.ON_STAGE.value}
    if not scene.encounters:
        return [ActionCall("encounterStart", given | {"characterIds": ids, "order": "ROLLED"})]
    theirs = {fighting.encounter_of(id) for id in ids} - {None} or set(scene.encounters)
    if len(theirs) > 1:
        es = "Hay varios encuentros. Nombra también a alguien que ya esté en el que quieres, y solo de ese."
        en = "Several encounters are running. Also name someone who is in the one that you mean, and in no other."
        raise refused(ErrorCode.INVALID_INPUT, es, en)
    if not (joining := [id for id in ids if not fighting.encounter_of(id)]):
        raise refused(ErrorCode.INVALID_INPUT, "Ya están todos en el combate.", "They are all in the fight.")
    return [ActionCall("encounterEdit", given | {"encounterId": theirs.pop(), "add": joining})]


@_verb(
    Text("retira", "withdraw"),
    Text("saca a alguien del combate", "takes someone out of the fight"),
    Text("trasgo 2", "goblin 2"),
    ("retirar",),
    offers=SEVERAL,
)
def withdraw(scene: Scene, command: Command) -> list[ActionCall]:
    words, fighting = Words(command.words), running_in(scene.reads)
    leaving = cast_of(scene, words, lambda each: bool(fighting.encounter_of(each.id)))
    words.require_end()
    given = {"encounterId": encounter_of(scene, leaving[0]), "remove": [each.id for each in leaving]}
    return [ActionCall("encounterEdit", given)]


@_verb(_END, Text("termina el combate", "ends the fight"), offers={FIRST: running})
def end(scene: Scene, command: Command) -> list[ActionCall]:
    return [ActionCall("encounterEnd", {"encounterId": encounter_meant(scene, command.words, _END)})]


@_verb(
    Text("copia", "copy"),
    Text("PNJ ocultos con la ficha de otro", "hidden NPCs with another's sheet"),
    Text("2 trasgo", "2 goblin"),
    ("copiar",),
    offers={FIRST: everyone},
)
def copy(scene: Scene, command: Command) -> list[ActionCall]:
    """Of Trasgo 1 and Trasgo 2, "trasgo" is the first."""
    words = Words(command.words)
    count = 1 if command.words in scene.everyone else count_in(words)
    name = fold(trimmed(words.rest))
    if words.rest not in scene.everyone and (alike := numbered(scene, name) or group(scene, name)):
        original = scene.involve(alike[0])
    else:
        original = target(scene, words)
        words.require_end()
    return [ActionCall("characterCopy", {"characterId": original.id, "count": count})]


def _npcs(scene: Scene, command: Command) -> dict[str, list[str]]:
    words = Words(command.words)
    ids = [each.id for each in cast_of(scene, words)]
    words.require_end()
    return {"characterIds": ids}


@_verb(
    Text("presenta", "introduce"),
    Text("los saca a escena, con la ficha oculta", "brings them on stage, with their sheets hidden"),
    _GOBLINS,
    ("presentar",),
    offers=SEVERAL,
)
def introduce(scene: Scene, command: Command) -> list[ActionCall]:
    return [ActionCall("npcReveal", {**_npcs(scene, command), "visibility": Visibility.ON_STAGE.value})]


@_verb(
    Text("revela", "reveal"),
    Text("muestra sus fichas a todos", "shows their sheets to everyone"),
    _GOBLINS,
    ("revelar",),
    offers=SEVERAL,
)
def reveal(scene: Scene, command: Command) -> list[ActionCall]:
    return [ActionCall("npcReveal", _npcs(scene, command))]


@_verb(
    Text("archiva", "archive"),
    Text("guarda los PNJ que ya no hacen falta", "puts away NPCs that are no longer needed"),
    _GOBLINS,
    ("archivar",),
    offers=SEVERAL,
)
def archive(scene: Scene, command: Command) -> list[ActionCall]:
    return [ActionCall("npcArchive", _npcs(scene, command))]
