"""`/soy`, `/macro` and `/ficha`, which are about the sender and make no event."""

import re
from dataclasses import replace

from tirada_rules.names import namesake, spelling
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text, say, verbatim
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.pages import PAGE_NUMBER, page, page_asked
from tirada_service.features.chat.plans import ReplyLine
from tirada_service.features.chat.reading import read_macro
from tirada_service.features.chat.scene import NOBODY, Scene
from tirada_service.features.chat.targets import FIRST, everyone, playable
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.vocabulary import Vocabulary, is_taken
from tirada_service.features.chat.words import Misworded
from tirada_service.model.records import Role

_MARKDOWN = re.compile(r"\\(.)|\*\*")
_DEFINITION = re.compile(r"[/!]?(?P<name>[^\W\d_][\w-]*) ?(?:= ?(?P<line>.*))?")


@Verb(
    Topic.CHARACTER,
    Text("soy", "as"),
    Text("elige tu personaje", "chooses your character"),
    Text("Brunilda", "Brunilda"),
    offers={FIRST: playable},
    basic=True,
    only_replies=True,
)
def choose(scene: Scene, command: Command) -> list[ReplyLine]:
    """With no name, it says who was chosen."""
    if typed := command.words:
        scene.seat.require(Role.PLAYER)
        chosen = replace(scene.preferences, turn=scene.npc_turns()[1])
        if scene.seat.is_gm:  # Acting as before after a slip would tell it from a name that is off stage.
            scene.kept = replace(chosen, character_id=NOBODY)
        record = scene.act_as(typed)
        scene.kept = replace(chosen, character_id=record.id)
    else:
        record = scene.actor()
    return [
        ReplyLine.of(say("Juegas con {who}.", "You play {who}.", who=record.name), private=scene.discreet)
    ]


@Verb(
    Topic.TABLE,
    Text("macro", "macro"),
    Text("guarda una orden, que luego es /ini", "saves a command, which is then /ini"),
    Text("ini = tira 2d6+@destreza", "ini = roll 2d6+@dexterity"),
    ("macros",),
    offers={FIRST: lambda scene: Names.among(scene.preferences.macros)},
    basic=True,
    raw=True,
    only_replies=True,
)
def macro(scene: Scene, command: Command) -> list[ReplyLine]:
    """`name = command` saves one, `name =` deletes it, `name` shows it, and nothing or a page lists them."""
    seat, macros = scene.seat, scene.preferences.macros
    if not command.words or PAGE_NUMBER.fullmatch(command.words):
        listed = page(
            [verbatim(f"/{name}") for name in macros], page_asked(command.words), verbatim("macro"), ", "
        )
        none = Text("No tienes macros.", "You have no macros.")
        return [ReplyLine.of(listed, private=True) if macros else ReplyLine.of(none)]
    if not (found := _DEFINITION.fullmatch(command.words)):
        raise Misworded(
            Text("Una macro es una palabra, «=» y una orden.", 'A macro is a word, "=" and a command.')
        )
    name, line = found["name"], found["line"]
    saved = replace(
        Names.among(macros, Text("No tienes la macro", "You have no macro")), is_public=lambda _: False
    )
    if line is None:
        name = saved.find(name)
        return [ReplyLine.of(verbatim(f"/{name} = {macros[name]}"), private=True)]

    seat.require(Role.PLAYER)
    meant = name if line else namesake(name, macros) or name
    others = {each: it for each, it in macros.items() if spelling(each) != spelling(meant)}
    if not line:
        if others == macros:
            raise refused(
                ErrorCode.NOT_FOUND, f"No tienes la macro «{name}».", f'You have no macro "{name}".'
            )
        scene.kept = replace(scene.preferences, macros=others)
        return [ReplyLine.of(say("Macro borrada: /{it}", "Macro deleted: /{it}", it=name))]
    if is_taken(name):
        raise refused(
            ErrorCode.INVALID_INPUT,
            f"«{name}» ya es una orden o una tirada. Dale otro nombre a la macro.",
            f'"{name}" is a command or a roll already. Give the macro another name.',
        )
    read_macro(line, Vocabulary({**macros, name: line}, scene.system))
    changed = replace(scene.preferences, macros=others | {name: line})
    changed.require_sound([("macros",)])
    scene.kept = changed
    done = say("Macro guardada: /{it}", "Macro saved: /{it}", it=name)
    if name in Vocabulary({}):
        done += Text(". Para ti, sustituye a esa orden.", ". For you, it takes the place of that command.")
    return [ReplyLine.of(done)]


@Verb(
    Topic.CHARACTER,
    Text("ficha", "sheet"),
    Text("tu ficha, o la que nombres", "your sheet, or one that you name"),
    offers={FIRST: everyone},
    basic=True,
    only_replies=True,
)
def sheet(scene: Scene, command: Command) -> list[ReplyLine]:
    record = scene.named(command.words) if command.words else scene.actor()
    scene.seat.require_sheet(record)
    markdown = scene.seat.ruleset.markdown(record.state, scene.seat.language)
    return [ReplyLine.of(verbatim(_MARKDOWN.sub(r"\1", markdown)), private=record.hidden)]
