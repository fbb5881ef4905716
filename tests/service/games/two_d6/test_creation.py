import pytest

from tests.support.client import faces, scores
from tests.support.play import carried, codes, equipped, numbers, refused_unchanged

VALUES = "health load maxLoad movement defense absorption power melee shooting casting gold"
KNIGHT = {"characterClass": "KNIGHT", "weapon": "axe", "attributes": scores(2, 6, 6, 2, 2, 2)}


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("knight", (17, 10, 12, 7, 9, 3, 9, 8, 2, 2, 21)),
        ("hunter", (6, 7, 8, 6, 15, 1, 9, 7, 9, 2, 18)),
        ("conjurer", (5, 6, 6, 5, 9, 0, 18, 2, 2, 12, 21)),
        ("goblin", (4, 0, 4, 9, 10, 0, 7, 2, 3, 1, 0)),
    ],
)
def test_the_worked_characters_have_their_values_and_each_explains_itself(gm, who, expected):
    sheet = gm.sheet(getattr(gm, who)())
    assert numbers(sheet, VALUES) == expected
    explained = {each["stat"]: sum(term["value"] for term in each["terms"]) for each in sheet["explanations"]}
    assert (explained["DEFENSE"], explained["MOVEMENT"]) == numbers(sheet, "defense movement")


def test_a_knight_too_weak_for_the_kit_is_created_with_a_warning(gm):
    draft = KNIGHT | {"weapon": "ESPADÓN", "attributes": scores(2, 10, 2, 2, 2, 2)}
    made = gm.do("characterCreate", name="Sansón", **draft, dice=faces(*[1] * 6))
    assert codes(made["warnings"]) == ["OVERLOADED"]
    assert numbers(made["character"]["sheet"], "load maxLoad movement gold") == (10, 4, 0, 6)


def test_all_faults_of_a_draft_are_reported_together(gm):
    faults = gm.refusals(
        "characterCreate", name=" ", characterClass="KNIGHT", attributes=scores(1, 11, 2, 2, 2, 3)
    )
    assert [(fault["code"], fault["field"]) for fault in faults] == [
        ("INVALID_INPUT", ["name"]),
        ("ATTRIBUTE_OUT_OF_RANGE", ["attributes", "dexterity"]),
        ("ATTRIBUTE_OUT_OF_RANGE", ["attributes", "strength"]),
        ("WRONG_POINT_TOTAL", ["attributes"]),
        ("INVALID_INPUT", ["weapon"]),
    ]
    assert gm.campaign("characters")["totalCount"] == 0


def test_a_preview_is_the_sheet_with_no_gold_and_needs_no_token(gm, stranger):
    preview, made = stranger.do("characterPreview", **KNIGHT)["sheet"], gm.knight()["sheet"]
    assert preview == made | {"gold": 0}


def test_the_classes_give_a_form_all_that_it_needs_to_make_each(gm, stranger):
    classes = stranger.call("classes")
    assert [each["name"] for each in classes] == ["Knight", "Hunter", "Conjurer"]
    assert {numbers(each, "points lowest highest startingGold") for each in classes} == {(20, 2, 10, "6d6")}
    for each in classes:
        weapon = [item["id"] for item in each["weaponChoices"][:1]]
        draft = KNIGHT | {"characterClass": each["characterClass"], "weapon": "".join(weapon)}
        sheet = gm.do("characterCreate", name="Nadie", **draft)["character"]["sheet"]
        assert carried(sheet) == carried({"inventory": each["kit"]}) | dict.fromkeys(weapon, 1)


def test_npcs_made_together_are_numbered_and_wear_what_they_can(gm):
    items = [{"item": "greatsword"}, {"item": "shield"}, {"item": "helmet"}]
    made = gm.do(
        "npcCreate", name="Ogro", attributes=scores(1, 30, 30, 1, 0, 0), items=items, count=12, defense=4
    )
    assert [each["name"] for each in made["characters"]] == [f"Ogro {n}" for n in range(1, 13)]
    sheet = made["characters"][-1]["sheet"]
    assert (numbers(sheet, "health defense"), equipped(sheet)) == ((60, 4), {"greatsword", "helmet"})


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"count": 0}, "INVALID_INPUT"),
        ({"count": 101}, "INVALID_INPUT"),
        ({"attributes": scores(-1, 2, 2, 2, 2, 2)}, "ATTRIBUTE_OUT_OF_RANGE"),
        ({"items": [{"item": "bazooka"}]}, "UNKNOWN_ITEM"),
        ({"maxHealth": 0}, "INVALID_INPUT"),
        ({"name": "x" * 199, "count": 2}, "LIMIT_EXCEEDED"),
        ({"name": "Tras\x00go"}, "INVALID_INPUT"),
    ],
)
def test_a_faulty_npc_is_refused(gm, changes, code):
    draft = {"name": "Trasgo", "attributes": scores(3, 2, 2, 2, 1, 1)} | changes
    assert refused_unchanged(gm, "npcCreate", **draft)["code"] == code


def test_an_edit_changes_only_what_it_gives_and_tidies_it(gm):
    knight = gm.knight(description="Alta.\r\nRubia. ")
    renamed = gm.do("characterEdit", characterId=knight["id"], name="  Don\u0303a \n Bruna ")
    assert renamed["summary"] == "Brunilda is now called Doña Bruna."
    assert (renamed["character"]["description"], renamed["character"]["version"]) == ("Alta.\nRubia.", 2)
    assert (
        gm.do("characterEdit", characterId=knight["id"], description="")["character"]["description"] is None
    )


def test_a_sheet_comes_as_a_chat_message_in_the_callers_language(gm):
    knight = gm.knight(description="Muy larga. " * 1000)
    for language, word in (("es", "Coraza"), ("en", "Cuirass")):
        text = gm.speaking(language).call("character", id=knight["id"])["markdown"]
        assert word in text
        assert len(text) <= 2000
