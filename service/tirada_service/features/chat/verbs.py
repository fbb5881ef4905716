"""The commands: what each is called, and how it is typed."""

from dataclasses import dataclass, field
from enum import Enum

from tirada_rules.text import Text, say
from tirada_service.model.records import GameSystem


@dataclass(frozen=True, eq=False)
class Usage:
    word: Text
    does: Text
    example: Text = field(default=Text("", ""))
    other_words: tuple[str, ...] = ()
    in_d12: Text | None = None
    """Its example in the d12 game, where that differs."""


class Verb(Enum):
    ROLL = Usage(
        Text("tira", "roll"),
        Text("dados; varios, con 3#2d6 o 1d20; 1d8", "dice; several, with 3#2d6 or 1d20; 1d8"),
        Text("2d6+3 >= 12 # derribar la puerta", "2d6+3 >= 12 # force the door"),
        ("r", "tirar", "tirada"),
    )
    CHECK = Usage(
        Text("prueba", "check"),
        Text("una prueba", "a check"),
        Text("fuerza difícil +1", "strength hard +1"),
        in_d12=Text("destreza pelea +2", "dexterity brawl +2"),
    )
    STRIKE = Usage(
        Text("pega", "strike"),
        Text("un golpe", "a blow"),
        Text("trasgo 2 con hacha", "goblin 2 with axe"),
        ("pegar", "ataca", "attack"),
    )
    SHOOT = Usage(
        Text("dispara", "shoot"),
        Text("un disparo", "a shot"),
        Text("trasgo 2 a 20 m", "goblin 2 at 20 m"),
        ("disparar",),
    )
    CAST = Usage(
        Text("conjura", "cast"),
        Text("magia", "magic"),
        Text("rayo a trasgo 2", "bolt at goblin 2"),
        ("conjurar",),
        in_d12=Text("fuego 1d6+3 a trasgo 2", "fire 1d6+3 at goblin 2"),
    )
    BUY = Usage(
        Text("compra", "buy"),
        Text("una compra", "a purchase"),
        Text("escudo, 2 antorchas", "shield, 2 torches"),
        ("comprar",),
    )
    ODDS = Usage(
        Text("prob", "odds"),
        Text("la probabilidad de unos dados o de una orden", "the odds of dice or of a command"),
        Text("2d6+3 >= 10", "2d6+3 >= 10"),
        ("probabilidad", "probabilidades"),
    )
    SECRET = Usage(
        Text("secreto", "secret"),
        Text("una tirada o una prueba en secreto", "a roll or a check in secret"),
        Text("tira 1d20", "roll 1d20"),
        ("secreta",),
    )
    AS = Usage(
        Text("soy", "as"), Text("elige tu personaje", "chooses your character"), Text("Brunilda", "Brunilda")
    )
    MACRO = Usage(
        Text("macro", "macro"),
        Text("guarda una orden, que luego es /ini", "saves a command, which is then /ini"),
        Text("ini = tira 2d6+@destreza", "ini = roll 2d6+@dexterity"),
        ("macros",),
    )
    SHEET = Usage(
        Text("ficha", "sheet"), Text("tu ficha, o la que nombres", "your sheet, or one that you name")
    )
    TURN = Usage(Text("turno", "turn"), Text("a quién le toca", "whose turn it is"))
    NEXT = Usage(Text("siguiente", "next"), Text("termina el turno", "ends the turn"))
    HELP = Usage(Text("ayuda", "help"), Text("esta lista", "this list"))

    def example(self, system: GameSystem | None) -> Text:
        usage = self.value
        words = usage.in_d12 if usage.in_d12 and system is GameSystem.D12 else usage.example
        return say("/{it}", "/{it}", it=usage.word + " " + words if words.es else usage.word)


WITHOUT_A_CAMPAIGN = (Verb.ROLL, Verb.ODDS, Verb.HELP)
ONLY_TWO_D6 = (Verb.STRIKE, Verb.SHOOT, Verb.BUY)
