"""What one request may still spend, so that every roll and every calculation halts."""

from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.refusals import ErrorCode, Refusal, refused


class Budget:
    """The dice and the work left to one request. All of its rolls and odds share it."""

    __slots__ = ("dice", "limits", "odds_work")

    def __init__(self, limits: Limits = DEFAULT_LIMITS) -> None:
        self.limits = limits
        self.dice = limits.dice
        self.odds_work = limits.odds_work

    def spend_odds(self, steps: int) -> None:
        """Pay for a calculation before it starts. What is refused costs nothing."""
        if steps > self.odds_work:
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"Estas probabilidades necesitan más de los {self.limits.odds_work} pasos de cálculo que tiene una "
                "petición (límite odds_work). Usa menos dados o dados con menos caras, o simula la tirada en masa.",
                f"These odds need more than the {self.limits.odds_work} steps of arithmetic that a request has "
                "(limit odds_work). Use fewer dice or dice with fewer sides, or simulate the roll in bulk.",
            )
        self.odds_work -= steps

    def out_of_dice(self) -> Refusal:
        return refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"Una petición puede tirar como mucho {self.limits.dice} dados, contando repeticiones y explosiones "
            "(límite dice). Tira menos dados.",
            f"A request may throw at most {self.limits.dice} dice, re-rolls and explosions included "
            "(limit dice). Throw fewer dice.",
        )
