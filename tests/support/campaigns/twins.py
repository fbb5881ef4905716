"""Two campaigns that differ only in their secrets, and all that someone who is no GM can get from one."""

import base64
import json
import re
from itertools import islice, product

import httpx

from tests.support import jobs
from tests.support.campaigns.sagas import exported
from tests.support.client import ROOTS, Client, Denied, everything, faces, new_campaign
from tests.support.contracts.examples import WORD
from tests.support.contracts.routes import ACTION_ENDPOINTS, call_route, example_of
from tirada_service.engine.declaration import Operation, action_of
from tirada_service.engine.inputs import DicedInput

FIRST_WORD, SECOND_WORD = "Alfa", "Zarzaparrilla"
_UNKNOWN_ID = "0123456789abcdef01234567"
_ARBITRARY = re.compile(r"[0-9a-f]{16,}(?:-[0-9a-f]{8})?|account-[0-9a-f]{8}|\d{4}-\d\d-\d\dT[\d:.]+Z")
_PROOF = re.compile(r"eyJ[\w-]+\.([\w-]+)\.[\w-]+")
_EVENT, _SHEETS = everything("Event")[1:-1], (everything("Character"), everything("D12Character"))
_FEED = f"cursor node {{ {_EVENT} characters {_SHEETS[0]} d12Characters {_SHEETS[1]} }}"
_ALL_CAMPAIGNS = f"""{{ account {{ memberships(first: 2) {{ nodes {{ role characters {_SHEETS[0]} campaign {{
    gmNotes version spells {{ name }} encounters {{ combatants {{ name }} }} events(last: 9) {{ nodes {{ {_EVENT} }} }}
    characters(first: 9) {{ nodes {_SHEETS[0]} }} d12Characters(first: 9) {{ nodes {_SHEETS[1]} }}
}} }} }} }} }}"""
_ALL_BY_REST = "/v1/account/memberships?fields=" + ",".join(
    f"nodes.campaign.{each}"
    for each in ("gmNotes", "characters", "d12Characters", "spells", "events.nodes.characters")
)


class Twin:
    """One of the two. In an input, `WORD` in a text and `Secret(a, b)` stand for what differs between them."""

    def __init__(self, api, system, *, first):
        self.first, self.word = first, FIRST_WORD if first else SECOND_WORD
        rules = dict.fromkeys(("playersEnterDice", "playersKeepSheets", "allowOverload"), True)
        self.gm = new_campaign(api, system, **rules, trackAmmunition=False)
        hero = self.gm.mage() if system == "D12" else self.gm.conjurer()
        self.home = Client(api.url).sign_in(system=system)
        """The player is an account, and a GM there."""
        self.player = self.home.join(self.gm.code(), label="Ana", key="mesa")
        self.gm.do("characterAssign", characterId=hero["id"], memberIds=[self.player.member_id])
        self.observer = self.gm.invite("OBSERVER", "Olalla").speaking("es")
        self.ids = {"HERO": hero["id"], "PLAYER": self.player.member_id}
        self._events = []
        self.told = []
        """Each way of asking, with its answer."""

    def play(self, step):
        """A step goes ahead, and the player then tries it on what it must not know of."""
        answer = self._call(step.who, step.operation, self._filled(step.input))
        if step.who == "player":
            self.told.append((step.operation, answer))
        elif step.operation == "commandRun":
            self.told.append((f"the reply to {step.input['text']}", answer["reply"]))
        assert step.refused == bool("denied" in answer or answer["userErrors"]), (step, answer)
        self._events += [answer["event"]["id"]] if answer.get("event") else []
        if step.name:
            made = answer.get("characters") or [answer.get("job") or answer.get("event") or {}]
            self.ids[step.name] = answer.get("characterId") or made[0]["id"]
        if answer.get("job"):
            self._await(step, answer["job"])
        if re.search("FOE|GHOST|WORD", repr(step.input)):
            self._probe(step)

    def undo_everything(self):
        """As far as it can be, from the last step to the first."""
        for id in reversed(self._events):
            self.gm.call("eventUndo", eventId=id, select="userErrors { code }")

    def read_the_history(self):
        for member in (self.player, self.observer):
            history = member.history()
            with member.subscribed("events", after="0", select=_FEED) as feed:
                self.told.append(("the feed", list(islice(feed, len(history)))))
            self.told += [(f"the history: {each['kind']}", each) for each in history]
            self.told += [("the export", json.loads(line)) for line in exported(member).splitlines()]
            self.told.append(("the event stream", _streamed(member, len(history))))

    def transcript(self):
        """With each id numbered by where it first comes, and no times."""
        numbers = {}

        def plain(found):
            return "TIME" if ":" in found[0] else f"#{numbers.setdefault(found[0], len(numbers))}"

        texts = (_PROOF.sub(_claims, json.dumps(answer, ensure_ascii=False)) for _, answer in self.told)
        return [(way, _ARBITRARY.sub(plain, text)) for (way, _), text in zip(self.told, texts, strict=True)]

    @property
    def _ghost(self):
        """An off-stage NPC in one, and nobody in the other."""
        return self.ids["GHOST"] if self.first else _UNKNOWN_ID

    def _probe(self, step):
        """It names the first twin's secrets in both, so they exist in only one."""
        if "GHOST" not in self.ids:
            return
        ids = self.ids | {"FOE": self._ghost, "GHOST": self._ghost}
        input = self._filled(step.input, ids, FIRST_WORD)
        self.told.append((f"{step.operation} on a secret", self._call("player", step.operation, input)))
        if (odds := step.operation.replace("Roll", "Odds")) in ROOTS["query"].fields and odds != "diceOdds":
            for each in (input, self._filled(step.input, ids | {"FOE": self.ids["FOE"]}, FIRST_WORD)):
                self.told.append((odds, self._call("player", odds, each)))

    def read_every_query(self):
        characters = (self.ids["HERO"], self.ids["FOE"], self._ghost)
        proven = [each["id"] for each in self.player.history(kind="diceRoll")]
        stand_ins = {
            **dict.fromkeys(("CHARACTER_ID", "NPC_ID", "TARGET_ID", "NODE_ID"), characters),
            "EVENT_ID": [*proven, self.ids["SECRET_EVENT"] if self.first else "1000000000000000"],
            "ENCOUNTER_ID": [each["id"] for each in self.player.campaign("encounters", select="id")],
            "JOB_ID": [self.ids["OWN_JOB"], self.ids["GM_JOB"] if self.first else _UNKNOWN_ID[::-1]],
            "MEMBER_ID": [self.player.member_id],
        }
        for name, endpoint in ACTION_ENDPOINTS.items():
            if endpoint.action.operation is Operation.QUERY:
                example = json.dumps(example_of(name))
                words = sorted(set(re.findall(WORD, example)))
                for values in product(*(stand_ins[word] for word in words)):
                    chosen = dict(zip(words, values, strict=True))
                    given = json.loads(re.sub(WORD, lambda found, ids=chosen: ids[found[0]], example))
                    self._read(name, endpoint.action, given)
        for asking in (self.home, self.player):
            self.told.append(("all its campaigns", asking.graphql(_ALL_CAMPAIGNS)))
            self.told.append(
                ("all its campaigns by REST", asking.http("GET", _ALL_BY_REST).raise_for_status().json())
            )
        for id in characters:
            self.told.append(
                ("a character's file", self.player.http("GET", f"/v1/characters/{id}/export").text)
            )
            for field in ("events", "players"):
                self.told.append(
                    (f"{field} of a character", self.player.campaign(field, characterId=id, first=50))
                )
        for field, search in product(("characters", "d12Characters"), (None, FIRST_WORD)):
            for archived in (False, True):
                self.told.append(
                    (field, self.player.campaign(field, search=search, archived=archived, first=20))
                )

    def _read(self, name, action, given):
        answer = call_route(self.player, name, given)
        self.told.append((f"REST {name}", answer.json()))
        if action.parent is None:
            self.told.append((name, self._call("player", name, given)))
        if name == "eventPermalink" and answer.is_success:
            page = self.player.http("GET", answer.json()).text
            self.told.append(("a permalink", re.sub(r"\d\d:\d\d(:\d\d)?(?![\d:.]*Z)", "", page)))

    def _await(self, step, job):
        done = jobs.succeeded(self.gm, job)
        if step.who == "player":
            self.told[-1] = (step.operation, jobs.current(self.player, job))
            self.told[-1][1]["files"] = [
                jobs.pages(file) if name.endswith(".pdf") else file.decode()
                for name, file in jobs.files(done).items()
            ]

    def _call(self, who, operation, input):
        if operation in ROOTS["mutation"].fields and issubclass(action_of(operation).input, DicedInput):
            input = {"dice": faces(*[2] * 12)} | input
        try:
            return getattr(self, who).call(operation, **input)
        except Denied as denied:
            return {"denied": denied.message}

    def _filled(self, input, ids=None, word=None):
        match input:
            case Secret():
                return self._filled(input.first if self.first or word else input.second, ids, word)
            case dict():
                return {name: self._filled(each, ids, word) for name, each in input.items()}
            case list():
                return [self._filled(each, ids, word) for each in input]
            case str():
                return (ids or self.ids).get(input) or input.replace("WORD", word or self.word)
        return input(self) if callable(input) else input


class Secret:
    def __init__(self, first, second):
        self.first, self.second = first, second


def _claims(proof):
    return base64.urlsafe_b64decode(proof[1] + "==").decode()


def _streamed(member, count):
    url, headers = f"{member.url}/v1/events/stream?after=0", member.headers
    with httpx.stream("GET", url, headers=headers, trust_env=False, timeout=30) as response:
        return list(islice((line for line in response.iter_lines() if line.startswith("data: {")), count))
