"""The JavaScript of the manual, with Relay's and Apollo's own tools, against a real server."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from random import Random
from threading import Timer

import pytest

from tests.service.features.rolls.test_proofs import with_a_face_changed
from tests.support.client import SCHEMA, everything, new_campaign
from tests.support.manual import ROOT, save_scripts, text_of

pytestmark = pytest.mark.conformance

TOOLS = Path(__file__).with_name("frontends")
PAGE = "docs/reference/clients.md"
SHOWN = f"id name version mine dead archived visibility sheet {everything('Sheet')}"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A folder with the manual's files, and the programs that use them."""
    folder = tmp_path_factory.mktemp("frontend")
    shutil.copytree(TOOLS, folder, ignore=shutil.ignore_patterns("node_modules"), dirs_exist_ok=True)
    (folder / "node_modules").symlink_to(TOOLS / "node_modules")
    save_scripts(PAGE, folder)
    return folder


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_apollos_cache_lists_every_type_of_node():
    nodes = sorted(each.name for each in SCHEMA.get_possible_types(SCHEMA.type_map["Node"]))
    assert f"Node: {json.dumps(nodes)}" in text_of(PAGE)


def test_relay_compiles_a_paged_refetchable_list_and_runs_it(project, gm):
    shutil.copy(ROOT / "schema" / "schema.graphql", project)
    config = {"src": ".", "schema": "schema.graphql", "language": "javascript", "eagerEsModules": True}
    (project / "relay.config.json").write_text(json.dumps(config))
    run(project, "node_modules/.bin/relay-compiler")
    names = [gm.knight(name=f"Dama {n}")["name"] for n in range(5)]
    printed = run(project, "node", "relay.js", gm.url, gm.token, gm.campaign("id"))
    assert json.loads(printed) == {"pages": 3, "names": names, "sharesItems": False}


def play_an_evening(gm, party, random):
    """Deeds at random, of which the rules refuse some."""
    npcs, events = [gm.goblin(maxHealth=200)["id"]], []
    goods = ["Amuleto", "knife", "shield", "rope"]

    def someone():
        return {"characterId": random.choice(party + npcs)}

    def something():
        return {"items": [{"item": random.choice(goods)}]}

    def sides():
        return dict(zip(("attackerId", "targetId"), random.sample(party + npcs, 2), strict=True))

    def seeded():
        return {"dice": {"seed": str(random.random())}}

    deeds = {
        "lootGrant": lambda: someone() | something() | {"gold": 9},
        "equipmentBuy": lambda: someone() | something(),
        "equipmentSell": lambda: someone() | something(),
        "equipmentTransfer": lambda: someone() | {"targetId": random.choice(party), "gold": 1},
        "meleeRoll": lambda: sides() | seeded(),
        "healthAdjust": lambda: someone() | {"amount": random.randint(1, 9)},
        "attributesSet": lambda: someone() | {"strength": random.randint(1, 9)},
        "modifierSet": lambda: someone() | {"name": "Fe", "stat": "POWER", "value": random.randint(1, 3)},
        "itemEdit": lambda: {"item": "Amuleto", "load": random.randint(0, 4)},
        "spellEdit": lambda: {"spell": "Luz", "power": random.randint(5, 15)},
        "npcReveal": lambda: {
            "characterIds": [random.choice(npcs)],
            "visibility": random.choice(["OFFSTAGE", "ON_STAGE", "SHOWN"]),
        },
        "eventUndo": lambda: {"eventId": random.choice(events or ["0"])},
    }
    for turn in range(120):
        if turn % 40 == 39:
            npcs.append(gm.goblin(hidden=random.random() < 0.5)["id"])
        operation = random.choice(list(deeds))
        if event := gm.call(operation, "event { id }", **deeds[operation]())["event"]:
            events.append(event["id"])
    gm.do("itemEdit", item="Amuleto", load=5)  # After it, no event names those who carry one.


@contextmanager
def apollo(project, member):
    command = ["node", "apollo.js", member.url, member.token, SHOWN]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project, text=True, encoding="utf-8", **pipes) as process:
        (deadline := Timer(120, process.kill)).start()
        try:
            yield process.stdin, map(json.loads, process.stdout)
        finally:
            deadline.cancel()
            process.kill()


@pytest.mark.parametrize("role", ["GM", "PLAYER"])
def test_apollo_only_follows_the_feed_and_ends_an_evening_with_the_servers_sheets(project, api, role):
    gm = new_campaign(api, allowOverload=True)
    party = [gm.knight(), gm.hunter(), gm.conjurer()]
    member = gm if role == "GM" else gm.invite(characters=party[:1])
    gm.do("itemDefine", name="Amuleto", price=1)
    gm.do("spellDefine", name="Luz")
    gm.do("spellLearn", characterId=party[2]["id"], spell="Luz")
    gm.do("lootGrant", characterId=party[0]["id"], items=[{"item": "Amuleto", "quantity": 30}])
    before = len(member.history(select="nodes { id } pageInfo { hasNextPage endCursor }"))

    with apollo(project, member) as (ask, said):
        assert next(said) == {"handled": 0}
        play_an_evening(gm, [each["id"] for each in party], Random(role))
        events = member.history(select="nodes { changesOtherSheets } pageInfo { hasNextPage endCursor }")[
            before:
        ]
        assert {"handled": len(events)} in said
        print(file=ask, flush=True)
        ended = next(said)

    listed = member.campaign("characters", f"nodes {{ {SHOWN} }}")["nodes"]
    assert sorted(ended["characters"], key=lambda each: each["id"]) == listed
    assert len(events) > 60
    # Its two first queries, and then only where an event said so.
    assert ended["requests"] <= 2 + sum(event["changesOtherSheets"] for event in events)


def test_another_jose_library_accepts_a_proof_and_refuses_it_with_one_face_changed(project, gm):
    def verdict(proof):
        return json.loads(run(project, "node", "proof.js", gm.url, proof))

    rolled = gm.do("diceRoll", expression="2d6+3", select="roll { dice { face } } event { proof }")
    proof = rolled["event"]["proof"]
    assert verdict(proof) == [die["face"] for die in rolled["roll"]["dice"]]
    assert verdict(with_a_face_changed(proof)) == "ERR_JWS_SIGNATURE_VERIFICATION_FAILED"
