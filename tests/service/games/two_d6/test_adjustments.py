from tests.support.play import carried, equipped, lines, numbers, refused_unchanged

LARGEST = 2**31 - 1


def test_health_stops_at_its_bounds(gm):
    id = gm.knight()["id"]
    answers = [gm.do("healthAdjust", characterId=id, amount=amount) for amount in (-LARGEST, LARGEST)]
    assert [each["summary"] for each in answers] == [
        "Brunilda: health −17 (17 → 0). Brunilda dies.",
        "Brunilda: health +17 (0 → 17).",
    ]


def test_loot_arrives_stowed_and_is_taken_even_from_the_dead(gm):
    id = gm.knight()["id"]
    sheet = gm.do("lootGrant", characterId=id, gold=100, items=lines("shield", arrows=13))["character"][
        "sheet"
    ]
    assert (sheet["load"], "shield" in equipped(sheet)) == (15, False)
    gm.do("healthAdjust", characterId=id, amount=-17)
    sheet = gm.do("lootTake", characterId=id, gold=121, items=lines(arrows=13))["character"]["sheet"]
    assert (sheet["gold"], "arrows" in carried(sheet)) == (0, False)


def test_loot_is_held_to_the_limits_of_gold_and_units(gm):
    id = gm.knight()["id"]
    for loot in ({"gold": 1_000_000}, {"items": lines(knife=10_001)}):
        assert refused_unchanged(gm, "lootGrant", characterId=id, **loot)["code"] == "LIMIT_EXCEEDED"


def test_a_maximum_that_falls_takes_health_with_it_and_one_that_rises_heals_nothing(gm):
    id = gm.knight()["id"]
    sheets = [
        gm.do("attributesSet", characterId=id, strength=score)["character"]["sheet"] for score in (1, 12)
    ]
    assert [numbers(each, "health maxHealth melee") for each in sheets] == [(12, 12, 3), (12, 23, 14)]


def test_a_modifier_shows_among_the_terms_until_it_is_lifted(gm):
    knight = gm.knight()
    gm.do("modifierSet", characterId=knight["id"], name="Veneno", stat="DEXTERITY", value=-2)
    check = gm.do("checkRoll", characterId=knight["id"], attribute="DEXTERITY")["check"]
    assert [(term["label"], term["value"]) for term in check["terms"]] == [("Dexterity", 2), ("Veneno", -2)]
    assert gm.sheet(knight)["defense"] == 7
    assert (
        gm.do("modifierLift", characterId=knight["id"], name="veneno")["character"]["sheet"]
        == knight["sheet"]
    )
    assert gm.refusal("modifierLift", characterId=knight["id"], name="veneno")["code"] == "NOT_FOUND"
