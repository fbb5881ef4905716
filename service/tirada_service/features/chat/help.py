"""`/ayuda`."""

from tirada_rules.text import Text, join
from tirada_service.features.chat.plans import ReplyLine
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.verbs import Command, Topic, Verb, all_verbs


@Verb(Topic.HELP, Text("ayuda", "help"), Text("esta lista", "this list"), only_replies=True, tokenless=True)
def help(scene: Scene, _: Command) -> list[ReplyLine]:
    usable = (
        each
        for each in all_verbs()
        if each.tokenless or (scene.system and each.system in (None, scene.system))
    )
    return [ReplyLine.of(join(" — ", [verb.usage, verb.does])) for verb in usable]
