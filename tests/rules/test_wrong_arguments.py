import pickle

import pytest

from tirada_rules import EnteredDice, Refusal, SeededDice, ServerDice, d12, odds, roll, two_d6

SCORES = two_d6.Attributes(7, 2, 4, 3, 2, 2)
HUNTER, _ = two_d6.create("Íñigo", "HUNTER", SCORES, dice=SeededDice("oro"))

WRONG = {
    "character_class must be CharacterClass.KNIGHT, ": lambda: two_d6.create("A", "bard", SCORES),
    "attributes must be two_d6.Attributes": lambda: two_d6.create("A", "HUNTER", (7, 2, 4, 3, 2, 2)),
    "attributes.dexterity must be int": lambda: two_d6.create(
        "A", "HUNTER", two_d6.Attributes("7", 2, 4, 3, 2, 2)
    ),
    "attribute must be Attribute.DEXTERITY, ": lambda: two_d6.plan_check(HUNTER, "luck"),
    "character must be two_d6.Character or None": lambda: two_d6.plan_check((HUNTER, _), "DEXTERITY"),
    "character must be d12.Character": lambda: d12.plan_skill(HUNTER, "Fuerza"),
    "^traits.0.tags.0 must be str, and is 3": lambda: d12.fill_in(
        d12.Character("A"), traits=[d12.Trait("Fuego", (3,))]
    ),
    "lines.0 must be two_d6.Line": lambda: two_d6.buy(HUNTER, ["rope"]),
    "skills.0 must be d12.Rating": lambda: d12.fill_in(d12.Character("A"), skills=[("Trepar", 2)]),
    "dice must be ServerDice, SeededDice or EnteredDice": lambda: two_d6.plan_check().roll([3, 4]),
    "dice must be .*, and is <class": lambda: roll("1d6", ServerDice),
    "seed must be str, and is 42": lambda: SeededDice(42),
    "text must be str, and is 20": lambda: roll(20),
    "text must be str, and is None": lambda: odds(None),
    "unicorn": lambda: two_d6.buy(HUNTER, [two_d6.Line("unicorn")]),
}


@pytest.mark.parametrize("message", WRONG)
def test_a_wrong_argument_is_refused_by_name(message):
    with pytest.raises(Refusal, match=message):
        WRONG[message]()


def test_only_the_wrong_argument_is_blamed():
    with pytest.raises(Refusal) as refused:
        two_d6.adjust_health(HUNTER, "3")
    assert str(refused.value) == "amount must be int, and is '3' (str)."


def test_a_call_that_python_itself_rejects_is_still_a_type_error():
    with pytest.raises(TypeError, match="character_class"):
        two_d6.create("A")


def test_public_functions_can_be_sent_to_other_processes():
    for function in (roll, two_d6.create, d12.plan_skill):
        assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize("dice", [ServerDice(), SeededDice("bucle")])
def test_dice_can_be_used_for_ever_but_each_roll_is_bounded(dice):
    assert [len(roll("6000d6", dice).dice) for _ in range(3)] == [6000] * 3
    with pytest.raises(Refusal, match="at most 10000 dice"):
        roll("9900d2!", dice)
    assert roll("1d1", dice).total == 1


def test_a_roll_prints_as_a_line():
    assert str(roll("2d6+3 # trepar", EnteredDice([3, 4]))) == "2d6+3: [3, 4] = 10 # trepar"
