"""Reading what follows `NdS`: re-rolls, explosions, bounds, keeping, dropping and counting."""

from dataclasses import replace

from tirada_rules.dice.faults import invalid, too_large
from tirada_rules.dice.reach import can_stand, can_stop
from tirada_rules.dice.reader import Reader
from tirada_rules.dice.tokens import NUMBER, Lexeme
from tirada_rules.dice.tree import RELATIONS, Comparison, Pool, Reroll, Selection
from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import Refusal
from tirada_rules.text import OR, Text, say, series

_SELECTIONS = ("kh", "kl", "dh", "dl")
_EXPLOSIONS = ("!", "x", "e")
_REROLLS = ("ro", "rr")

# What each ambiguous form could mean, by the spelling that says so. {} is what was typed after the letter.
_CHOICES = {
    "k": {
        "kh{}": Text("conservar los más altos", "keep the highest"),
        "kl{}": Text("conservar los más bajos", "keep the lowest"),
    },
    "d": {
        "dl{}": Text("descartar los más bajos", "drop the lowest"),
        "dh{}": Text("descartar los más altos", "drop the highest"),
    },
    "r": {
        "ro{}": Text("repetir una vez", "re-roll once"),
        "rr{}": Text("repetir hasta que no salga", "re-roll until it no longer matches"),
    },
    "x": {
        "*{}": Text("multiplicar", "multiply"),
        "e{}": Text("explotar con esa cara", "explode on that face"),
    },
}


def modified(pool: Pool, reader: Reader) -> Pool:
    """The pool with the modifiers that come next, in whatever order they were typed."""
    while True:
        if token := reader.take(*_SELECTIONS):
            pool = replace(pool, selections=(*pool.selections, _selection(pool, token, reader)))
        elif token := reader.take(*_EXPLOSIONS):
            _refuse_second(pool.explode, token)
            pool = replace(pool, explode=_explosion(pool, token, reader))
        elif token := reader.take(*_REROLLS):
            _refuse_second(pool.reroll, token)
            pool = replace(pool, reroll=Reroll(_comparison(reader), once=token.kind == "ro"))
        elif token := reader.take("mi", "min", "ma", "max"):
            pool = _bounded(pool, token, reader)
        elif token := reader.take("cs"):
            _refuse_second(pool.success, token)
            pool = replace(pool, success=_comparison(reader))
        elif token := reader.take("k", "d", "r"):
            raise _ambiguous(pool, token, reader)
        elif reader.next.kind in RELATIONS:
            raise _bare_comparison(pool, reader)
        else:
            _refuse_endless(pool)
            return pool


def _comparison(reader: Reader) -> Comparison:
    relation = reader.take(*RELATIONS)
    # Only after a relation can a minus be a sign: 1d6ro-1 is not a way to subtract.
    sign = -1 if relation and reader.take("-") else 1
    if (target := reader.number()) is None:
        if relation:
            raise reader.expected("un número", "a number")
        raise reader.expected(
            "una cara o una comparación, como 1 o >=5", "a face or a comparison, like 1 or >=5"
        )
    return Comparison(relation.kind if relation else "=", sign * target)


def _selection(pool: Pool, token: Lexeme, reader: Reader) -> Selection:
    count = reader.number()
    selection = Selection(token.kind[0] == "k", token.kind[1] == "h", 1 if count is None else count)
    if selection.count > len(pool.kept):
        raise invalid(
            token.position,
            f"{selection} pide más dados de los que hay en {pool}. Se esperaba un número de 0 a {len(pool.kept)}.",
            f"{selection} asks for more dice than {pool} has. Expected a number from 0 to {len(pool.kept)}.",
        )
    return selection


def _bounded(pool: Pool, token: Lexeme, reader: Reader) -> Pool:
    if (bound := reader.number()) is None:
        raise reader.expected("un número", "a number")
    if bound * pool.count > LARGEST_INT:
        raise too_large(token.position)
    least = token.kind.startswith("mi")
    if (pool.minimum if least else pool.maximum) is not None:
        raise invalid(
            token.position,
            f"estos dados ya tienen «{token.text}».",
            f'these dice already have "{token.text}".',
        )
    pool = replace(pool, minimum=bound) if least else replace(pool, maximum=bound)
    if pool.minimum is not None and pool.maximum is not None and pool.minimum > pool.maximum:
        raise invalid(
            token.position,
            f"el mínimo de {pool} es mayor que su máximo.",
            f"the minimum of {pool} is above its maximum.",
        )
    return pool


def _explosion(pool: Pool, token: Lexeme, reader: Reader) -> Comparison:
    if pool.fate:
        raise invalid(
            token.position,
            f"los dados Fate no explotan. Quita «{token.text}» o usa dados numerados.",
            f'Fate dice do not explode. Remove "{token.text}" or use numbered dice.',
        )
    numbered = reader.next.kind == NUMBER
    if token.kind == "x" and numbered:
        raise _ambiguous(pool, token, reader)
    if token.kind == "e" or reader.next.kind in RELATIONS or (numbered and not reader.next.spaced):
        return _comparison(reader)
    return Comparison("=", pool.sides)


def _refuse_second(first: object, token: Lexeme) -> None:
    if first is not None:
        raise invalid(
            token.position,
            f"estos dados ya tienen una regla como «{token.text}». Escribe solo una, con una comparación como <3.",
            f'these dice already have a rule like "{token.text}". Write only one, with a comparison such as <3.',
        )


def _refuse_endless(pool: Pool) -> None:
    if not can_stand(pool):
        why = Text("se repite con todas sus caras", "is re-rolled on every face")
    elif not can_stop(pool):
        why = Text("explota con todas las caras que puede sacar", "explodes on every face that it can show")
    else:
        return
    raise invalid(
        pool.position,
        f"{pool} no terminaría nunca: {why.es}. Deja al menos una cara con la que se detenga.",
        f"{pool} would never end: it {why.en}. Leave at least one face on which it stops.",
    )


def _ambiguous(pool: Pool, token: Lexeme, reader: Reader) -> Refusal:
    given = reader.next.kind == NUMBER or (token.kind == "r" and reader.next.kind in RELATIONS)
    rest = _comparison(reader) if given else 1
    choices = {
        f"{pool}{spelling.format(rest)}": meaning for spelling, meaning in _CHOICES[token.kind].items()
    }
    return _choose(token, choices)


def _bare_comparison(pool: Pool, reader: Reader) -> Refusal:
    token = reader.next
    comparison = _comparison(reader)
    # Some rollers read > as "or more", so both readings are offered.
    relations = (token.kind, token.kind + "=") if token.kind in ("<", ">") else (token.kind,)
    choices = {
        f"{pool}cs{relation}{comparison.target}": say(
            "contar los dados {test}", "count the dice {test}", test=f"{relation} {comparison.target}"
        )
        for relation in relations
    }
    return _choose(token, choices | {str(pool): Text("sumarlos", "add them up")})


def _choose(token: Lexeme, choices: dict[str, Text]) -> Refusal:
    offers = series((Text(f"{how} para {to.es}", f"{how} to {to.en}") for how, to in choices.items()), OR)
    return invalid(
        token.position,
        f"«{token.text}» significa cosas distintas según el programa de dados. Escribe {offers.es}.",
        f'"{token.text}" means different things in different dice rollers. Write {offers.en}.',
    )
