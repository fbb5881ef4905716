from dataclasses import fields, replace

import pytest

from tests.support.jobs import files, pages, run, succeeded
from tests.support.printouts import knight, mage, pages_of, squeezed, text_of
from tirada_rules import d12
from tirada_rules.house_rules import HouseRules, MagicRule
from tirada_rules.printing import Paper
from tirada_rules.text import Language
from tirada_rules.two_d6 import BY_THE_BOOK, Attributes, CharacterClass, Game, Spell, create_npc, generate
from tirada_worker.sheets.d12 import blank_d12_printout, d12_printout
from tirada_worker.sheets.two_d6 import blank_two_d6_printout, two_d6_printout

CHANGED = {
    "allow_overload": (True, "the maximum may be passed", "Nobody can buy"),
    "shot_modifiers_stack": (False, "only once", "2 each"),
    "critical_doubles_damage": (True, "a critical doubles damage", None),
    "track_ammunition": (False, "ammunition is not counted", "spends an arrow"),
    "sell_percent": (75, "75% of the price", "half price"),
    "rest_healing": ("1d6+1", "an inn heal 1d6+1", "an inn heal what"),
    "herb_healing": ("2", "herbs heal 2", "Herbs heal what"),
    "magic_rule": (MagicRule.BASE_TEN, "is 10 plus the difficulty", "is 20"),
}
HOUSE = HouseRules(**{name: value for name, (value, *_) in CHANGED.items()})
SPELLS = {
    name: Spell(name, name, "Salta de la mano y quema lo primero que toca. " * 2, 10, "1d6") for name in "ABC"
}


def titles(printout):
    return [title for title, _ in printout.reminders]


def test_a_sheet_has_only_the_rules_that_its_character_uses():
    def of(character):
        return set(titles(two_d6_printout(character, BY_THE_BOOK, Language.EN)))

    wolf = of(create_npc("Lobo", Attributes(4, 5, 3, 4, 1, 1)))
    assert wolf == {"Rolls", "Combat", "Damage", "Turns", "Healing"}
    extra = [
        of(generate(1, "s", character_class=each)[0]) - wolf - {"Load", "Equipment"}
        for each in CharacterClass
    ]
    assert extra == [set(), {"Shooting"}, {"Spells"}]
    assert titles(d12_printout(d12.Character("Roi"), Language.EN)) == ["Rolls", "Damage", "Turns"]
    assert titles(d12_printout(mage(), Language.EN)) == ["Rolls", "Magic", "Gifts", "Damage", "Turns"]


def test_a_house_rule_takes_the_place_of_what_it_changes():
    def said(house):
        blank = (
            blank_two_d6_printout(Language.EN, Game(house_rules=house)),
            blank_d12_printout(Language.EN, house),
        )
        return " ".join(text for each in blank for _, text in each.reminders)

    usual = said(HouseRules())
    for name, (value, new, old) in CHANGED.items():
        changed = said(HouseRules(**{name: value}))
        assert (new in usual, new in changed, changed.count("In this campaign")) == (False, True, 1), name
        assert old is None or (old in usual, old in changed) == (True, False), name
    # These two say what players may do in the service, and mean nothing on paper.
    assert {each.name for each in fields(HouseRules)} - CHANGED.keys() == {
        "players_enter_dice",
        "players_keep_sheets",
    }


@pytest.mark.parametrize("language", Language)
def test_new_characters_take_one_page_of_the_shorter_paper_with_all_their_rules(renderer, language):
    game = Game(spells=SPELLS, house_rules=HOUSE)
    made = generate(
        3, "s", mix=dict.fromkeys(CharacterClass, 1), shopping=True, spells=list(SPELLS), game=game
    )
    sheets = [two_d6_printout(each, game, language) for each in made]
    sheets += [
        d12_printout(mage(), language, HOUSE),
        blank_d12_printout(language),
        blank_two_d6_printout(language),
    ]
    for sheet, page in zip(sheets, pages_of(renderer.pdf(sheets, Paper.LETTER)), strict=True):
        assert squeezed(sheet.reminders[-1][1]) in squeezed(page.extract_text())


def test_a_crowded_sheet_loses_its_last_rules_and_never_gains_a_page(renderer):
    shown = set()
    for lines in range(8, 28, 3):
        sheet = two_d6_printout(knight(description="Verso\n" * lines), BY_THE_BOOK, Language.EN)
        pdf = renderer.pdf([sheet])
        assert len(pages_of(pdf)) == len(pages_of(renderer.pdf([replace(sheet, reminders=())])))
        printed = [squeezed(text) in text_of(pdf) for _, text in sheet.reminders]
        assert printed == sorted(printed, reverse=True)
        shown.add(sum(printed))
    assert len(shown) > 2


@pytest.mark.usefixtures("worker")
def test_a_d12_sheet_is_printed_with_its_counters_in_order_and_its_campaigns_magic(d12_gm):
    d12_gm.do("campaignEdit", houseRules={"magicRule": "BASE_TEN"})
    roster = "name;attributes;skills;counters;health counter\nRoi;;;Suerte 3, Vida 2/4, Aguante 5/5;Aguante\n"
    job = succeeded(d12_gm, d12_gm.http("POST", "/v1/rosters", content=roster).json())
    [page] = pages(files(run(d12_gm, "sheetsStart", jobId=job["id"]))["sheets.pdf"])
    assert squeezed("Suerte 3 Vida 2 / 4 Aguante 5 / 5 takes the damage") in squeezed(page)
    assert squeezed("In this campaign: the target is 10") in squeezed(page)
