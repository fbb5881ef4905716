"""The commands that make characters and change their sheets, in the ways that they are typed."""

import pytest

from tests.support.chat import done, refused, typed
from tests.support.client import new_campaign

SCENES = {
    "TWO_D6": "/crea Roi cazador 7 2 5 2 2 2\n/crea Brunilda caballero 2 5 7 2 2 2 hacha\n/soy Roi\n"
    "/concede 9 oro, 3 hierbas a Roi\n/hiere Roi 5\n/pnj 2 Trasgo 3 2 2 2 1 1 con cuchillo, 4 oro\n/revela trasgos\n"
    "/hiere trasgo 2 9",
    "D12": "/crea Uxía: Destreza 3; Pelea 3; Vida 5/10, Maná 4/9; armas: Espada (1d8); dones: Sanar (curación: 1d4);"
    " objetos: Vela x3\n/pnj 2 Lobo: ;; Vida 9, Aguante 9\n/revela lobos",
}


@pytest.fixture(scope="module")
def gms(api):
    gms = {system: new_campaign(api, system) for system in SCENES}
    for system, text in SCENES.items():
        done(gms[system], text)
    return gms


CASES = {
    "TWO_D6": [
        ("Roi sells Healing herbs ×2", "/vende 2 hierbas", "/sell herbs x2.", "/vend 2 hierb"),
        (
            "Roi drops Rations ×2 and 3 gold",
            "/suelta 3 monedas de oro y 2 raciones",
            "/drop 2 rations, 3 gold",
        ),
        (
            "Roi gives Knife and 5 gold to Brunilda",
            "/da 5 oro y un cuchillo a bru",
            "/give a knife, 5 gp to Brunilda",
        ),
        ("Roi gives 5 gold to Brunilda", "/da a Brunilda 5 de oro", "/give Brunilda 5 gold"),
        ("Trasgo 1 receives Leather armour", "/concede peto de cuero al trasgo 1", "/grant trasgo 1 peto"),
        ("Roi regains 2 health", "/usa hierbas 2", "/use herbs on me healing 2", "/usa 2 hierbas 2 en Roi"),
        ("Healing herbs ×2", "/usa 2 hierbas 2", "/usa hierbas x2 cura 2"),
        (
            "Trasgo 1: health −3",
            "/hiere trasgo 1 3",
            "/wound 3 to trasgo 1",
            "/hiere al trasgo 1 por 3 puntos",
        ),
        ("Roi: health +3 (2 → 5)", "/cura Roi 1d6+1", "/heal me 1d4 + 1"),
        ("A rest. Roi regains 2 health", "/descansa Roi 1d6", "/Roi: rest 2", "/rest 1d6 roi"),
        ("2 nights at the inn for Roi and Brunilda", "/posada 2 noches", "/inn party 2 nights"),
        (
            "Roi loots Trasgo 2 and takes Knife and 4 gold",
            "/saquea trasgo 2",
            "/loot trasgos",
            "/saquea al trasgo2",
        ),
        ("Roi loots Trasgo 2 and takes 3 gold", "/saquea trasgo 2: 3 oro"),
        (
            "Mal de ojo (2 rounds, Maximum health −1, damage 1d4 a turn) falls on Roi and Trasgo 1",
            "/estado Roi y trasgo 1 Mal de ojo 2 asaltos, daño 1d4, salud máxima -1",
            "/condition Roi, trasgo 1 Mal de ojo maximum health -1 damage 1d4 for 2 rounds",
        ),
        ("veneno (2 rounds) falls on Roi", "/estado Roi veneno 2 asaltos", "/estado a roi veneno 2"),
        (
            "Roi [2, 2] + Strength 2 + Modifier 1 = 7; Trasgo 1 [2, 2] + Dexterity 3 − Modifier 2 = 5",
            "/enfrenta fuerza +1 contra trasgo 1 con destreza -2",
            "/opposed str+1 vs trasgo 1 -2 with dex",
        ),
        ("The GM copies Trasgo 1", "/copia 2 Trasgo", "/copy 2 trasgos", "/copia trasgo 1"),
        (
            "Iria la Cazadora the knight arrives",
            "/crea «Iria la Cazadora», Caballera: 2, 6, 6, 2, 2, 2 con espadón",
        ),
    ],
    "D12": [
        (
            "Lobo 1: Vida −2",
            "/daño espada a lobo 1",
            "/damage at lobo 1",
            "/dano con la esp al lobo 1",
            "/daño 1d6 a lobo 1",
        ),
        ("Lobo 2: Aguante −2", "/daño espada a lobo 1 y lobo 2 en aguante"),
        ("Uxía: Vida +2", "/don sanar a Uxía", "/gift san on me", "/cura Uxía 1d4", "/heal uxia 2"),
        (
            "Uxía: Maná −3",
            "/hiere Uxía 3 maná",
            "/wound Uxía 3 in mana",
            "/usa 3 de maná",
            "/quita 3 maná a Uxía",
        ),
        ("Uxía: Vela −2", "/suelta 2 velas", "/use 2 vel", "/drop vela x2"),
        ("Uxía: Vela +3", "/concede 3 velas a Uxía", "/grant Vela x3 to Uxía"),
        ("Uxía buys Vela ×2 for 3 Maná", "/compra 2 velas por 3 de maná", "/buy 2 velas for 3 mana."),
    ],
}


@pytest.mark.parametrize(
    ("system", "case"),
    [pytest.param(system, case, id=case[1]) for system, cases in CASES.items() for case in cases],
)
def test_a_command_does_the_same_however_it_is_typed(gms, system, case):
    gm, (expected, *spellings) = gms[system], case
    for text in spellings:
        answer = done(gm, text, *[2] * 6)
        gm.do("eventUndo", eventId=answer["events"][-1]["id"], select="event { id }")
        assert expected in answer["events"][-1]["summary"], text


def test_an_npc_has_what_follows_its_numbers(gm):
    done(gm, "/pnj Guardia 7 caballero 3 2 2 2 1 1 defensa 14 con espada, Patada (1d4+1) y 5 oro, salud 30")
    sheet = done(gm, "/ficha guardia")["privateReply"]
    for part in (
        "Guardia 7 · Knight",
        "30/30",
        "Gold 5",
        "Dexterity 3",
        "Defense 14",
        "Patada 1d4+1",
        "Sword",
    ):
        assert part in sheet


def test_with_no_numbers_a_build_is_drawn_that_can_carry_its_kit(gm):
    answer = done(gm, "/crea Iria caballero espadón\n/crea Roi caballero\n/pnj 2 Bandido cazador")
    assert "Warning" not in answer["privateReply"]
    assert "Greatsword" in done(gm, "/ficha iria")["reply"]
    assert "Bow" in done(gm, "/ficha bandido 2")["privateReply"]


@pytest.mark.parametrize(
    ("system", "text", "advice"),
    [
        ("TWO_D6", "/crea Iria", "Knight, Hunter or Conjurer"),
        ("TWO_D6", "/crea Iria cazador 7 2 4", "It takes six numbers, and has 3."),
        ("TWO_D6", "/crea Iria cazador 9 9 9 9 9 9", "20"),
        ("TWO_D6", "/pnj Orco 3 2 2", "six numbers or a class"),
        ("TWO_D6", "/hiere trasgo 1", "Give how much"),
        ("TWO_D6", "/hiere Roi -3", "Give how much"),
        ("TWO_D6", "/hiere Roi 2,5", "Give how much"),
        ("TWO_D6", "/da 5 oro", "Give a character."),
        ("TWO_D6", "/usa hierbas", "Say how much"),
        ("TWO_D6", "/equipa cuchillo y 5 oro", "one item, and only one"),
        ("TWO_D6", "/deshaz todo", 'I do not understand "todo"'),
        ("D12", "/crea Iria Destreza 3, Fuerza 2", "a colon before its lists"),
        ("D12", "/crea Iria: Destreza", "Strength 3, Wits 2"),
        ("D12", "/crea Iria: A 1; B 1; C 1; Espada (1d8)", "starts with its title"),
        ("D12", "/cura Uxía 1d6 fe", 'no counter called "fe"'),
    ],
)
def test_a_refusal_names_the_cause(gms, system, text, advice):
    answer = typed(gms[system], text)
    assert (advice in (answer["privateReply"] or answer["reply"]), answer["events"]) == (True, []), answer


def test_a_large_party_is_listed_a_page_at_a_time(d12_gm):
    for start in (0, 6):
        done(d12_gm, "\n".join(f"/crea P{n:02}" for n in range(start, start + 6)))
    first, _, more = done(d12_gm, "/grupo")["reply"].partition("\nThere is more in ")
    assert f"{first}\n{done(d12_gm, more)['reply']}".splitlines() == [f"• P{n:02}" for n in range(12)]
    refused(d12_gm, "/grupo dos", "INVALID_INPUT")
