"""`tirada mcp`, through the official client."""

import json
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests.support.client import faces, new_campaign
from tests.support.processes.servers import Api, environment
from tirada_cli.assistant.server import TableServer
from tirada_cli.client.remote import connected


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def answer(self, tool, /, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        (content,) = result.content
        return result.is_error, content.text

    def __call__(self, tool, /, **arguments):
        failed, text = self.answer(tool, **arguments)
        assert not failed, text
        return text

    def error(self, tool, /, **arguments):
        failed, text = self.answer(tool, **arguments)
        assert failed, text
        return text


@contextmanager
def talking_to(server):
    """The client is not told of a failed assertion, which it would wrap in groups."""
    with start_blocking_portal() as portal, closing(ExitStack()) as stack:
        yield Assistant(portal, stack.enter_context(portal.wrap_async_context_manager(Client(server))))


@contextmanager
def seated(member):
    """In this process, which is quicker."""
    with connected(member.url, member.token) as remote, talking_to(TableServer(remote)) as assistant:
        yield assistant


def launched(member, **settings):
    """As an assistant's program starts it."""
    env = environment(url=member.url, token=member.token, **settings)
    return talking_to(
        StdioServerParameters(command=sys.executable, args=["-m", "tirada_cli", "mcp"], env=env)
    )


def test_an_assistant_plays_a_round_over_stdio(gm):
    with launched(gm) as assistant:
        assistant("command", text="/create Brunilda knight 2 6 6 2 2 2 axe\n/npc Trasgo 1 1 9 1 1 1")
        assistant("command", text="/fight Brunilda, Trasgo")
        for each in gm.campaign("characters", "nodes { id }")["nodes"]:  # No roll then ends the fight early.
            gm.do("modifierSet", characterId=each["id"], name="Niebla", stat="DEFENSE", value=20)
        (fight,) = gm.campaign("encounters")
        first, second = (each["name"] for each in fight["combatants"])

        for name, foe in ((first, second), (second, first)):
            assert f"round 1, {name}'s turn. Order: {first}, {second}." in assistant("scene")
            assert name in assistant("command", text=f"{name}: strike {foe}")
            assistant("command", text=f"/next {name}")

        assert f"round 2, {first}'s turn" in assistant("scene")
        blows = gm.history(kind="meleeRoll")
        told = assistant("history")
    assert len(blows) == 2
    assert all(blow["summary"] in told for blow in blows)


def test_five_tools_take_under_8_kb_and_none_takes_dice(gm):
    with seated(gm) as assistant:
        listed = assistant.portal.call(assistant.client.list_tools)
        refusal = assistant.error("command", text="/roll 1d20", dice=faces(20))

    tools = {tool.name: tool for tool in listed.tools}
    assert len(listed.model_dump_json(by_alias=True, exclude_none=True).encode()) < 8_000
    assert tools.keys() == {"scene", "command", "history", "rules", "simulate"}
    assert [name for name, tool in tools.items() if not tool.annotations.read_only_hint] == ["command"]
    assert tools["scene"].input_schema.get("properties", {}) == {}
    assert refusal == "command has no argument 'dice'. It takes: text, key."
    assert gm.history(kind="diceRoll") == []


@pytest.mark.parametrize("system", ["TWO_D6", "D12"])
@pytest.mark.parametrize("stem", ["Brunilda", "🐉" * 60], ids=["plain", "longest"])
def test_a_scene_of_ten_takes_under_4_kb(api, system, stem):
    gm = new_campaign(api, system)
    ten = [(gm.mage if system == "D12" else gm.knight)(name=f"{number} {stem}") for number in range(10)]
    ids = [each["id"] for each in ten]
    gm.do("encounterStart", name=stem, characterIds=ids)
    gm.do("conditionSet", characterIds=ids, condition={"name": stem, "rounds": 3})
    for _ in range(8):
        gm.do("noteAdd", text=stem * 20, actorLabel=stem)

    with seated(gm) as assistant:
        scene = assistant("scene")

    assert len(scene.encode()) < 4_000
    health = "Vida 20/20" if system == "D12" else "health 17/17"
    party, _, events = scene.partition("Last events:\n")
    assert [line[2] for line in party.splitlines() if health in line] == list("0123456789")
    assert "round 1" in party
    assert len(events.splitlines()) >= 2


def test_a_scene_tells_what_a_turn_needs(gm, d12_gm):
    gm.knight()
    gm.goblin()
    d12_gm.mage()
    with seated(gm) as assistant, seated(d12_gm) as d12_assistant:
        scene, d12_scene = assistant("scene"), d12_assistant("scene")

    assert scene.splitlines()[1:] == [
        "Party:",
        "- Brunilda (yours): health 17/17; Knight, defense 9, absorption 3, gold 21; "
        "has Axe (equipped), Helmet (equipped), Cuirass (equipped), Adventurer's kit, 5 × Rations",
        "NPCs:",
        "- Trasgo (players do not know of it): health 4/4; defense 10, absorption 0, gold 0; has Knife (equipped)",
        "Last events:",
        f"- GM: {gm.history(kind='characterCreate')[0]['summary']}",
        f"- GM (secret): {gm.history(kind='npcCreate')[0]['summary']}",
    ]
    assert d12_scene.splitlines()[2] == (
        "- Aldara (yours): Vida 20/20; Monedas 10; weapons Daga; traits Camino del Fuego; gifts Manos cálidas; "
        "Destreza 3, Pelea 3"
    )


def test_a_crowded_scene_has_those_who_fight_and_says_that_there_are_more(gm):
    *_, last = gm.do("npcCreate", name="Rata", count=30, attributes=gm.goblin()["sheet"]["attributes"])[
        "characters"
    ]
    gm.do("encounterStart", characterIds=[last["id"]])
    with seated(gm) as assistant:
        scene = assistant("scene")

    assert "- Rata 30 (" in scene
    assert "- Rata 29 (" not in scene
    assert "There are more characters." in scene


def test_a_players_token_learns_nothing_hidden(gm, worker):
    hero = gm.knight()
    player = gm.invite(characters=[hero])
    spy = gm.goblin(name="Zalamero", description="Zalamero")
    ogre = gm.goblin(name="Ogro", maxHealth=7351)
    gm.do("npcReveal", characterIds=[ogre["id"]], visibility="ON_STAGE")
    gm.do("characterEdit", characterId=hero["id"], gmNotes="Zalamero")
    gm.do("itemDefine", name="Daga de Zalamero", hidden=True, price=1)
    gm.do("diceRoll", expression="1d6", reason="Zalamero", secret=True)
    gm.do("encounterStart", characterIds=[spy["id"], hero["id"], ogre["id"]])

    def all_that_it_gets(assistant):
        lines = ["/party", "/shop", "/turn", "/sheet Ogro", "/sheet Zala", "/odds Brunilda: strike Ogro"]
        return json.dumps(
            [
                *(assistant.answer(tool) for tool in ("scene", "history", "rules")),
                assistant.answer("history", search="Zalamero"),
                *(assistant.answer("command", text=line) for line in lines),
                *(
                    assistant.answer("simulate", side="Brunilda", enemies=foe, count=10)
                    for foe in ("Ogro", "Zalame")
                ),
            ]
        )

    with seated(player) as hers, seated(gm) as the_gms:
        to_her, to_the_gm = all_that_it_gets(hers), all_that_it_gets(the_gms)
        assert "round 1, the GM's turn. Order: Brunilda, Ogro." in hers("scene")
        hers.error("command", text="/wound Ogro 3")

    secrets = ["Zalamero", "7351/7351", spy["id"]]
    assert [secret in to_the_gm for secret in secrets[:2]] == [True, True]
    assert [secret for secret in secrets if secret in to_her] == []


def test_a_gm_is_told_which_part_of_a_reply_is_private(gm):
    with seated(gm) as assistant:
        private, public = assistant("command", text="/secret roll 1d20 # Roi miente").split("\n\n")

    assert (private.startswith("For you alone:"), "Roi miente" in private) == (True, True)
    assert (public.startswith("What the players may be told:"), "Roi miente" in public) == (True, False)


def test_only_the_same_key_repeats_a_roll(gm):
    with seated(gm) as assistant:
        keyed = {assistant("command", text="/roll 20d100", key="k") for _ in range(2)}
        unkeyed = {assistant("command", text="/roll 20d100") for _ in range(2)}

    assert (len(keyed), len(unkeyed), len(gm.history(kind="diceRoll"))) == (1, 2, 3)


@pytest.mark.conformance
def test_with_no_server_it_gives_the_key_that_makes_a_retry_safe(redis_server, gm):
    with Api(redis_server.url) as api, seated(gm.at(api)) as assistant:
        api.kill()
        key = assistant.error("command", text="/roll 1d6").split('key="')[1].split('"')[0]
        assert "No answer from" in assistant.error("scene")
        api.start()
        assistant("command", text="/roll 1d6", key=key)

    assert [event["idempotencyKey"] for event in gm.history(kind="diceRoll")] == [key]


def test_the_history_is_searched_and_read_back_page_by_page(gm):
    for word in ("uno", "dos", "tres"):
        gm.do("noteAdd", text=f"{word}\n- GM: una línea falsa")
    with seated(gm) as assistant:
        *latest, more = assistant("history", count=2).splitlines()
        earlier = assistant("history", count=2, before=more.split('"')[1])
        found = assistant("history", search="tres")

    assert (len(latest), "dos" in latest[0], "tres" in latest[1]) == (2, True, True)
    assert ("uno" in earlier, "dos" in earlier) == (True, False)
    assert found == latest[1]


def test_the_rules_are_listed_and_told(gm):
    with seated(gm) as assistant:
        assert "load" in assistant("rules").lower()
        assert "2 × endurance" in assistant("rules", topic="load").lower()


def test_a_simulation_gives_a_line_for_each_number_and_leaves_no_job(gm, worker):
    gm.knight()
    gm.goblin()
    with seated(gm) as assistant:
        told = assistant("simulate", side="brunilda", enemies="1-3 Trasgo", count=500)

    wins = [
        float(line.split()[3].strip(">%")) for line in told.splitlines() if line.startswith("The side wins")
    ]
    assert (len(wins), wins[0] > wins[2]) == (3, True)
    assert "- 3 × Trasgo (Knife): dies" in told
    assert gm.campaign("jobs", select="nodes { id }")["nodes"] == []


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("roll", {}, "Unknown tool: roll"),
        ("command", {}, "text\n  Field required"),
        ("command", {"text": 7}, "valid string"),
        ("command", {"text": "/roll 1d6", "idempotencyKey": "k"}, "no argument 'idempotencyKey'"),
        ("command", {"text": "Brunilda opens the door"}, "not a command"),
        ("command", {"text": "/strike nobody"}, "character"),
        ("history", {"count": 1000}, "less than or equal to 50"),
        ("history", {"before": "yesterday"}, "cursor"),
        ("simulate", {"side": "Nadie", "enemies": "Nadie"}, "no character"),
    ],
)
def test_a_wrong_call_is_an_error_that_names_its_cause(gm, tool, arguments, cause):
    with seated(gm) as assistant:
        assert cause in assistant.error(tool, **arguments)


def test_a_revoked_token_is_named(gm):
    player = gm.invite()
    gm.do("tokenRevoke", tokenId=player.token_id)
    with seated(player) as assistant:
        assert "token" in assistant.error("scene")


@pytest.mark.conformance
def test_an_account_plays_in_the_campaign_that_it_names(gm, stranger):
    stranger.token = stranger.do("accountSignIn")["token"]
    joined = stranger.do("invitationAccept", code=gm.do("invitationCreate")["code"], label="Ana")
    with launched(stranger, campaign=joined["campaignId"]) as assistant:
        assert assistant("scene").startswith("La Marca, a campaign of the 2d6 game. You are Ana,")
