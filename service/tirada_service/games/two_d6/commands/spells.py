"""Writing spells, teaching them and listing them."""

from functools import partial
from typing import Any

from tirada_rules.conditions import described
from tirada_rules.text import Text, say
from tirada_rules.two_d6 import Game, Spell
from tirada_service.features.chat.commands.conditions import DAMAGE, HEALING
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.pages import bullet, page, page_asked
from tirada_service.features.chat.plans import ActionCall, ReplyLine
from tirada_service.features.chat.prose import as_a_name, trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import FIRST, TO, after, everyone, thing_and_target
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Words, word
from tirada_service.games.two_d6.commands.belongings import as_players_know_it
from tirada_service.games.two_d6.table import game_of
from tirada_service.model.records import GameSystem

_verb = partial(Verb, system=GameSystem.TWO_D6)
_SPELLS = Text("conjuros", "spells")
_SPELL = Text("el conjuro", "the spell")
_POWER = rf"{word('poder', 'power')}:? ?(?P<power>[0-9]{{1,9}})\b"


@_verb(Topic.GAME, _SPELLS, Text("los de la campaña", "those of the campaign"), only_replies=True)
def spells(scene: Scene, command: Command) -> list[ReplyLine]:
    def listed(game: Game) -> Text:
        if not game.spells:
            return Text(
                "Aún no hay conjuros. El DJ los crea con /define.",
                "No spells yet. The GM makes them with /define.",
            )
        return page(list(map(_listed, game.spells.values())), page_asked(command.words), _SPELLS)

    return [ReplyLine(listed(game_of(scene.seat)), listed(as_players_know_it(scene)))]


def _listed(spell: Spell) -> Text:
    details = [
        None if spell.power is None else say("poder {it}", "power {it}", it=spell.power),
        say("daño {it}", "damage {it}", it=spell.damage) if spell.damage else None,
        say("cura {it}", "heals {it}", it=spell.healing) if spell.healing else None,
        described(spell.condition) if spell.condition else None,
        Text("retirado", "retired") if spell.retired else None,
        Text("oculto", "hidden") if spell.hidden else None,
    ]
    return bullet(spell.name, details)


@_verb(
    Topic.GM,
    Text("define", "define"),
    Text("un conjuro nuevo; también con cura 1d6", "a new spell; also with healing 1d6"),
    Text("Rayo poder 10 daño 1d6", "Bolt power 10 damage 1d6"),
    ("definir",),
)
def define(_: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, _POWER, DAMAGE, HEALING, r"\b[0-9]*d[0-9]")
    given: dict[str, Any] = {"name": as_a_name(words.required(_SPELL, Names.among(())))}
    while words.more():
        if found := words.take(_POWER):
            given["power"] = int(found["power"])
        elif found := words.take(DAMAGE):
            given["damage"] = found["dice"]
        elif found := words.take(HEALING):
            given["healing"] = found["dice"]
        else:
            raise words.not_understood()
    return [ActionCall("spellDefine", given)]


def _learnable(scene: Scene) -> Names:
    return Names.among(each.name for each in game_of(scene.seat).spells.values() if not each.retired)


@_verb(
    Topic.TOOLS,
    Text("enseña", "teach"),
    Text("un conjurador aprende un conjuro", "a conjurer learns a spell"),
    Text("rayo a Maruxa", "bolt to Maruxa"),
    ("enseñar",),
    offers={FIRST: _learnable, after(TO): everyone},
)
def teach(scene: Scene, command: Command) -> list[ActionCall]:
    spell, pupil = thing_and_target(scene, command.words, _SPELL)
    return [
        ActionCall(
            "spellLearn", {"characterId": pupil.id, "spell": _learnable(scene).completed(trimmed(spell))}
        )
    ]
