from tests.support.client import ATTRIBUTES, scores


def attacks(member, character):
    choices = member.do("attackChoices", characterId=character["id"])["choices"]
    return [(each["kind"], each["stat"], each["item"]["id"]) for each in choices]


def test_stats_are_named_and_ordered_as_on_a_sheet(gm, stranger):
    stats, explanations = stranger.call("stats"), gm.knight()["sheet"]["explanations"]
    assert [(each["stat"], each["label"]) for each in stats] == [
        (each["stat"], each["label"]) for each in explanations
    ]
    assert tuple(each["attribute"].lower() for each in stats if each["attribute"]) == ATTRIBUTES


def test_the_named_difficulties_say_which_is_usual(stranger):
    assert [tuple(each.values()) for each in stranger.call("difficulties")] == [
        ("Easy", 5, False),
        ("Normal", 10, True),
        ("Hard", 15, False),
    ]


def test_the_sketch_of_a_finished_draft_is_its_preview(stranger):
    draft = {"characterClass": "KNIGHT", "weapon": "Hacha", "attributes": scores(6, 6, 2, 2, 2, 2)}
    assert stranger.do("characterSketch", **draft) == stranger.do("characterPreview", **draft)


def test_an_unfinished_draft_has_a_sketch_with_its_warnings(stranger):
    sketch = stranger.do("characterSketch", characterClass="KNIGHT", attributes=scores(2, 2, 2, 2, 2, 2))
    assert sketch["sheet"]["maxHealth"] == 9
    assert [warning["code"] for warning in sketch["warnings"]] == ["OVERLOADED"]


def test_a_sketch_refuses_scores_and_weapons_that_mean_nothing(stranger):
    draft = {"characterClass": "KNIGHT", "attributes": scores(2, 2, 2, 2, 2, 2)}
    assert stranger.refusal("characterSketch", **draft, weapon="ladle")["field"] == ["weapon"]
    for score in (-1, 2**31 - 1):
        refusal = stranger.refusal("characterSketch", **draft | {"attributes": scores(2, score, 2, 2, 2, 2)})
        assert refusal["field"] == ["attributes", "strength"]


def test_attacks_come_with_the_weapon_in_hand_first_and_fists_last(gm):
    assert attacks(gm, gm.hunter()) == [
        ("SHOT", "SHOOTING", "bow"),
        ("MELEE", "MELEE", "knife"),
        ("SHOT", "SHOOTING", "knife"),
        ("MELEE", "MELEE", "fists"),
    ]


def test_only_a_caster_attacks_through_a_staff(gm):
    knight = gm.knight()
    gm.do("lootGrant", characterId=knight["id"], items=[{"item": "staff"}])
    assert ("STAFF", "CASTING", "staff") in attacks(gm, gm.conjurer())
    assert {kind for kind, _, _ in attacks(gm, knight)} == {"MELEE"}


def test_the_dead_have_no_attack(gm):
    knight = gm.knight()
    gm.do("healthAdjust", characterId=knight["id"], amount=-100)
    assert attacks(gm, knight) == []


def test_the_attacks_of_a_hidden_sheet_are_not_told(gm):
    goblin = gm.goblin()
    gm.do("npcReveal", characterIds=[goblin["id"]], visibility="ON_STAGE")
    assert gm.invite().denial("attackChoices", characterId=goblin["id"]) == "FORBIDDEN"


def test_a_character_tells_its_attacks_to_those_who_may_act_with_it(gm):
    player = gm.invite()
    knight, select = player.knight(dice=None)["id"], "{ kind stat item { id } }"
    choices = player.do("attackChoices", characterId=knight, select=f"choices {select}")["choices"]
    told = [each.call("character", f"attacks {select}", id=knight) for each in (player, gm, gm.invite())]
    assert choices
    assert [each["attacks"] for each in told] == [choices, choices, None]
