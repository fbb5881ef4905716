"""`/ayuda` and `/reglas`. No line of theirs starts with a slash, so a bot that hears them back does nothing."""

from itertools import groupby

from tirada_rules.text import Text, join, say
from tirada_service.features.campaigns.rules import rule_topics
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.pages import bullet
from tirada_service.features.chat.plans import ReplyLine
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import FIRST
from tirada_service.features.chat.verbs import Command, Topic, Verb, all_verbs

_HEADING = Text(
    "Para ver ejemplos, escribe /ayuda y una orden o un tema.",
    "For examples, type /help and a command or a topic.",
)


def _verbs(scene: Scene) -> list[Verb]:
    return [each for each in all_verbs() if each.serves(scene)]


def _subjects(scene: Scene) -> Names:
    """The verbs by their English words, and the topics by their names in capitals."""
    verbs = _verbs(scene)
    labels: dict[str, list[Text | str]] = {each.word.en: [each.word, *each.other_words] for each in verbs}
    labels |= {each.topic.name: [each.topic.value] for each in verbs}
    return Names.of(labels, Text("No hay ninguna orden ni tema", "There is no command or topic"))


@Verb(
    Topic.TABLE,
    Text("ayuda", "help"),
    Text(
        "las órdenes; con una orden o un tema, ejemplos", "the commands; with a command or a topic, examples"
    ),
    offers={FIRST: _subjects},
    basic=True,
    only_replies=True,
    tokenless=True,
)
def help(scene: Scene, command: Command) -> list[ReplyLine]:
    verbs = _verbs(scene)
    if asked := _subjects(scene).fitting(command.words.lstrip("/!")):
        verbs = [each for each in verbs if each.word.en in asked or each.topic.name in asked]
    if asked or scene.system is None:
        return [ReplyLine.of(bullet(each.usage, [each.does])) for each in verbs]
    topics = (
        bullet(topic.value, [join(", ", (Text("/", "/") + each.word for each in its))])
        for topic, its in groupby(verbs, key=lambda verb: verb.topic)
    )
    return list(map(ReplyLine.of, [_HEADING, *topics]))


def _rules(scene: Scene) -> Names:
    return Names.of({each.id: [each.title] for each in rule_topics(scene.seat.campaign)})


@Verb(
    Topic.TABLE,
    Text("reglas", "rules"),
    Text("una regla; sin tema, la lista de temas", "a rule; with no topic, the list of topics"),
    Text("tiradas", "rolls"),
    ("regla", "rule"),
    offers={FIRST: _rules},
    only_replies=True,
)
def rules(scene: Scene, command: Command) -> list[ReplyLine]:
    topics = rule_topics(scene.seat.campaign, command.words or None)
    if command.words:
        return [ReplyLine.of(bullet(each.title, [each.text])) for each in topics]
    titles = join(", ", (each.title for each in topics))
    return [
        ReplyLine.of(say("Escribe /reglas y un tema — {it}.", "Type /rules and a topic — {it}.", it=titles))
    ]
