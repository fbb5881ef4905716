"""One roll that falls on several characters, as a spell's or a hazard's does."""

from dataclasses import dataclass, replace

from tirada_rules.conditions import Condition
from tirada_rules.text import Named
from tirada_rules.two_d6.character.conditions import set_condition
from tirada_rules.two_d6.character.health import adjust_health, heal
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.checks import Check
from tirada_rules.two_d6.combat.damage import Damage, DamagePlan
from tirada_rules.two_d6.game import Game


@dataclass(frozen=True, slots=True)
class Hit:
    """What one target got of a spell or a hazard. They come in the order of the ids given."""

    character_id: str
    """The target."""
    name: Named[str]
    """Its name."""
    avoided: bool
    """Whether nothing fell on it: it escaped or resisted, or the spell backfired."""
    wounds: int | None = 0
    """The damage that its armour did not stop. Null where the caller may not see its sheet."""
    lethal: bool = False
    """Whether that killed it."""
    escape: Check | None = None
    """Its roll to escape a hazard."""

    def veiled(self) -> "Hit":
        return replace(self, wounds=None, escape=self.escape and self.escape.veiled(bonus=True))


def hit_on(id: str, character: Character, harm: DamagePlan | None, damage: Damage | None) -> Hit:
    """The damage is the same for all, and each one's armour takes its own part off it."""
    if harm is None or damage is None:
        return Hit(id, character.name, avoided=False)
    _, wounds = harm.split(damage.total)
    return Hit(
        id, character.name, avoided=False, wounds=wounds, lethal=harm.kills(replace(damage, wounds=wounds))
    )


def struck(
    character: Character, wounds: int, healing: int, condition: Condition | None, game: Game
) -> Character:
    """The character once all of it has fallen. The condition comes last, so it does not bear on the wounds."""
    after = heal(adjust_health(character, -wounds, game), healing, game)
    return set_condition(after, condition, game) if condition else after
