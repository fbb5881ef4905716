"""`/casa`: the house rules."""

from dataclasses import fields

from pydantic.alias_generators import to_camel

from tirada_rules.house_rules import HEALING_RULES, HouseRules, MagicRule
from tirada_rules.text import OR, Text, say, series
from tirada_service.features.chat.names import Names
from tirada_service.features.chat.plans import ActionCall
from tirada_service.features.chat.prose import trimmed
from tirada_service.features.chat.scene import Scene
from tirada_service.features.chat.targets import FIRST
from tirada_service.features.chat.verbs import Command, Topic, Verb
from tirada_service.features.chat.words import Words, missing

_WORDS = {
    "allow_overload": Text("sobrecarga", "overload"),
    "shot_modifiers_stack": Text("disparo", "shot"),
    "critical_doubles_damage": Text("crítico", "critical"),
    "track_ammunition": Text("munición", "ammunition"),
    "sell_percent": Text("venta", "sale"),
    "magic_rule": Text("magia", "magic"),
    "players_enter_dice": Text("dados", "dice"),
    "rest_healing": Text("descanso", "rest"),
    "herb_healing": Text("hierbas", "herbs"),
    "players_keep_sheets": Text("fichas", "sheets"),
}
_RULES = Names.of(
    {each.name: [_WORDS[each.name], to_camel(each.name)] for each in fields(HouseRules)},
    Text("No existe la regla de la casa", "There is no house rule"),
)
_YES_OR_NO = Names.of({"yes": [Text("sí", "yes"), "on", "true"], "no": ["no", "off", "false"]})
_MAGIC = Names.of({MagicRule.TAGS: [Text("etiquetas", "tags")], MagicRule.BASE_TEN: ["base 10", "10"]})


@Verb(
    Topic.GM,
    Text("casa", "house"),
    Text("fija una regla de la casa; sin nada, dice cuáles hay", "sets a house rule; alone, it names them"),
    Text("fichas sí", "sheets yes"),
    offers={FIRST: lambda _: _RULES},
)
def house(_: Scene, command: Command) -> list[ActionCall]:
    words = Words(command.words, "[ =]")
    which = say("una regla ({it}) y su valor", "a rule ({it}) and its value", it=series(_WORDS.values(), OR))
    rule = _RULES.find(words.required(which, _RULES))
    words.take("=")
    return [ActionCall("campaignEdit", {"houseRules": {to_camel(rule): _value(rule, trimmed(words.rest))}})]


def _value(rule: str, typed: str) -> bool | int | str | None:
    if rule in HEALING_RULES:
        if not typed:
            raise missing(Text("cuánto cura, como 1d4, o «no»", 'how much it heals, such as 1d4, or "no"'))
        return None if typed in _YES_OR_NO and _YES_OR_NO.find(typed) == "no" else typed
    if rule == "sell_percent":
        if not (found := Words(typed).take("([0-9]{1,9}) ?%?$")):
            raise missing(Text("el porcentaje", "the percentage"))
        return int(found[1])
    choices = _MAGIC if rule == "magic_rule" else _YES_OR_NO
    if typed not in choices:
        labels = dict.fromkeys(choices.label(keys[0]) for keys in choices.keys.values())
        raise missing(say("su valor: {it}", "its value: {it}", it=series(labels, OR)))
    return choices.find(typed) if choices is _MAGIC else choices.find(typed) == "yes"
