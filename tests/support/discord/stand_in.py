"""Discord on loopback, as far as a bot of slash commands meets it: the gateway, and the routes of interactions.

    with Discord() as discord, Bot(discord, api.url, account_token):
        ana = discord.person("Ana", manages_channels=True)
        answer = ana.use(discord.channel(), "roll", text="2d6")

It holds a bot to Discord's limits, and has the quirks that make bots leak. A broken rule fails the test at the end.
"""

import asyncio
import json
import re
import threading
import time
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.support.waiting import wait_until

TOKEN = "the.token.of-the-bot"
APPLICATION, GUILD, CATEGORY = "100", "200", "300"

_EPHEMERAL, _MANAGE_CHANNELS = 1 << 6, 1 << 4
_COMMAND, _COMPONENT, _AUTOCOMPLETE = 2, 3, 4
_MESSAGE, _DEFERRED, _CHOICES = 4, 5, 8
_SUBCOMMAND, _TEXT_CHANNEL, _THREAD = 1, 0, 11
_NOW = "2026-01-01T00:00:00+00:00"
_ids = count(1_300_000_000_000_000_000)


def _user(id, name):
    return {"id": id, "username": name, "discriminator": "0", "avatar": None}


_BOT = _user(APPLICATION, "Tirada") | {"bot": True}


@dataclass
class Message:
    channel: dict
    private: bool
    typed: str = ""
    """What anyone who sees the first answer to a command can open: the options that it was given."""
    loading: bool = False
    content: str = ""
    components: list = field(default_factory=list)
    id: str = field(default_factory=lambda: str(next(_ids)))

    @property
    def button(self):
        return next((each["custom_id"] for row in self.components for each in row["components"]), None)

    @property
    def shown(self):
        """Its text once Markdown's escapes and the invisible spaces are gone."""
        return re.sub(r"\\(\W|_)", r"\1", self.content).replace("\u200b", "")

    def payload(self):
        return {
            "id": self.id,
            "channel_id": self.channel["id"],
            "type": 0,
            "author": _BOT,
            "content": self.content,
            "components": self.components,
            "flags": _EPHEMERAL * self.private,
            "timestamp": _NOW,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "embeds": [],
        }


@dataclass
class Interaction:
    payload: dict
    typed: str
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged: bool = False
    deferred: bool = False
    original: Message | None = None
    messages: list = field(default_factory=list)
    choices: list | None = None

    @property
    def public(self):
        return "\n".join(each.shown for each in self.messages if not each.private)

    @property
    def private(self):
        return "\n".join(each.shown for each in self.messages if each.private and not each.loading)

    @property
    def with_button(self):
        return next((each for each in self.messages if each.button), None)


class Person:
    def __init__(self, discord, name, manages_channels, locale):
        self.discord, self.name, self.locale = discord, name, locale
        self.id, self.permissions = str(next(_ids)), _MANAGE_CHANNELS * manages_channels

    def use(self, channel, command, /, **options):
        """A slash command, such as "roll" or "campaign start", once it has been answered in full."""
        return self.discord.answered(self.send(channel, command, **options))

    def send(self, channel, command, /, **options):
        """Likewise, without waiting."""
        return self._command(_COMMAND, channel, command, options)

    def complete(self, channel, command, /, **option):
        asked = self._command(_AUTOCOMPLETE, channel, command, option, focused=True)
        wait_until(lambda: asked.acknowledged or self.discord.faults, "the choices")
        return [each["value"] for each in asked.choices]

    def press(self, message, *, wait=True):
        data = {"custom_id": message.button, "component_type": 2}
        sent = self._interact(_COMPONENT, message.channel, data, "", message=message.payload())
        return self.discord.answered(sent) if wait else sent

    def _command(self, kind, channel, command, given, **marks):
        """People type the names of their language, and the bot is sent the default ones."""
        first, *rest = command.split()
        top = declared = self._named(self.discord.commands, first)
        if rest:
            declared = self._named(top["options"], *rest)
        options = [
            {"name": option["name"], "type": option["type"], "value": value, **marks}
            for name, value in given.items()
            if (option := self._named(declared["options"], name))
        ]
        required = {each["name"] for each in declared["options"] if each.get("required")}
        assert kind == _AUTOCOMPLETE or required <= {each["name"] for each in options}
        if rest:
            options = [{"name": declared["name"], "type": _SUBCOMMAND, "options": options}]
        data = {"id": top["id"], "name": top["name"], "type": 1, "options": options}
        return self._interact(kind, channel, data, " ".join(map(str, given.values())))

    def _named(self, declared, name):
        (found,) = (
            each
            for each in declared
            if name in (each["name"], each.get("name_localizations", {}).get(self.locale))
        )
        return found

    def _interact(self, kind, channel, data, typed, **more):
        id = str(next(_ids))
        member = {"user": _user(self.id, f"user{self.id}"), "nick": self.name, "roles": [], "flags": 0}
        payload = {
            "id": id,
            "application_id": APPLICATION,
            "type": kind,
            "token": f"token{id}",
            "version": 1,
            "guild_id": GUILD,
            "channel": channel,
            "channel_id": channel["id"],
            "locale": self.locale,
            "member": member | {"permissions": str(self.permissions)},
            "attachment_size_limit": 0,
            "data": data,
            **more,
        }
        return self.discord.dispatch(Interaction(payload, typed))


class Discord:
    def __init__(self):
        self.commands, self.faults, self.interactions = [], [], {}
        self.posts = []
        """Messages that answer no interaction. A private one is direct, and its channel has its reader's id."""
        self.bot, self.lagging = None, False
        self._socket, self._sequence = None, count(1)

    def __enter__(self):
        app = web.Application(middlewares=[self._refusing])
        webhook = "/api/v10/webhooks/" + APPLICATION + "/{token}"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/v10/users/@me", self._me),
                web.get("/api/v10/oauth2/applications/@me", self._application),
                web.put(f"/api/v10/applications/{APPLICATION}/commands", self._register),
                web.post("/api/v10/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/v10/users/@me/channels", self._open_direct),
                web.post("/api/v10/channels/{id}/messages", self._post),
                web.post(webhook, self._follow_up),
                web.patch(webhook + "/messages/@original", self._edit),
                web.delete(webhook + "/messages/@original", self._delete),
            ]
        )
        self._loop, self._runner = asyncio.new_event_loop(), web.AppRunner(app, shutdown_timeout=0.1)
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._run(self._runner.setup())
        self._run(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    def __exit__(self, kind, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        assert kind or not self.faults, self.faults

    @property
    def online(self):
        return self._socket is not None and not self._socket.closed

    def person(self, name, *, manages_channels=False, locale="en-GB"):
        return Person(self, name, manages_channels, locale)

    def channel(self, name="mesa"):
        """All are in one category, which is their `parent_id`."""
        return {
            "id": str(next(_ids)),
            "type": _TEXT_CHANNEL,
            "name": name,
            "position": 0,
            "parent_id": CATEGORY,
        }

    def thread(self, channel):
        return {
            "id": str(next(_ids)),
            "type": _THREAD,
            "name": "aparte",
            "parent_id": channel["id"],
            "owner_id": APPLICATION,
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _NOW},
        }

    def in_public(self):
        """All that a bystander in every channel can read or open."""
        messages = [*self.posts, *(each for sent in self.interactions.values() for each in sent.messages)]
        return "\n".join(
            f"{each.typed} {each.shown} {each.components}" for each in messages if not each.private
        )

    def dispatch(self, interaction):
        self.interactions[interaction.payload["token"]] = interaction
        self._run(self._send("INTERACTION_CREATE", interaction.payload))
        return interaction

    def answered(self, interaction):
        """Nothing tells Discord that no follow-up is to come, so this waits for the line in the bot's log."""
        self.bot.wait_for(lambda: self.faults or f'"interaction":{interaction.payload["id"]}' in self.bot.log)
        assert not self.faults, self.faults
        return interaction

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _send(self, event, data, socket=None):
        await (socket or self._socket).send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            match frame.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": {"token": token}}:
                    assert token == TOKEN
                    session = {"session_id": "1", "resume_gateway_url": f"ws://{self.address}/gateway"}
                    await self._send("READY", {"user": _BOT, "guilds": [], **session}, socket)
                    self._socket = socket
        return socket

    @web.middleware
    async def _refusing(self, request, handler):
        """A handler asserts Discord's rules, and returns the body of its answer."""
        if "/@me" in request.path and request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            answer = await handler(request)
        except (AssertionError, web.HTTPException) as fault:
            self.faults.append(f"{request.method} {request.path}: {fault}")
            return _json({"message": str(fault), "code": 50035}, 400)
        return answer if isinstance(answer, web.StreamResponse) else _json(answer)

    async def _me(self, _):
        return _BOT

    async def _application(self, _):
        about = {"id": APPLICATION, "name": "Tirada", "description": "", "icon": None, "verify_key": ""}
        return about | {"bot_public": False, "bot_require_code_grant": False, "owner": _user("1", "owner")}

    async def _register(self, request):
        commands = await request.json()
        assert len(commands) <= 100, "more than 100 commands"
        _check_declarations(commands)
        self.commands = [each | {"id": str(next(_ids)), "application_id": APPLICATION} for each in commands]
        return self.commands

    async def _callback(self, request):
        sent, body = self.interactions[request.match_info["token"]], await request.json()
        data, asked = body.get("data") or {}, sent.payload
        assert not sent.acknowledged, "answered twice"
        if self.lagging:
            return _json({"message": "Unknown interaction", "code": 10062}, 404)
        assert time.monotonic() - sent.sent_at < 3, "answered after three seconds"
        assert body["type"] in ([_CHOICES] if asked["type"] == _AUTOCOMPLETE else [_MESSAGE, _DEFERRED])
        if body["type"] == _CHOICES:
            assert len(data["choices"]) <= 25, "more than 25 choices"
            assert all(0 < len(each[part]) <= 100 for each in data["choices"] for part in ("name", "value"))
            sent.choices = data["choices"]
        else:
            sent.original = Message(asked["channel"], bool(data.get("flags", 0) & _EPHEMERAL), sent.typed)
            sent.deferred = sent.original.loading = body["type"] == _DEFERRED
            sent.messages.append(sent.original if sent.deferred else _written(sent.original, data))
        sent.acknowledged = True
        return {"interaction": {"id": asked["id"], "type": asked["type"]}}

    async def _follow_up(self, request):
        sent, data = self.interactions[request.match_info["token"]], await request.json()
        assert sent.acknowledged, "a follow-up before any answer"
        if (
            sent.original and sent.original.loading
        ):  # It fills the deferred answer, whatever its own flags say.
            return _written(sent.original, data).payload()
        message = Message(sent.payload["channel"], bool(data.get("flags", 0) & _EPHEMERAL))
        sent.messages.append(_written(message, data))
        return message.payload()

    async def _open_direct(self, request):
        id = str((await request.json())["recipient_id"])
        return {"id": id, "type": 1, "recipients": [_user(id, "someone")]}

    async def _post(self, request):
        id = request.match_info["id"]
        direct = id in (each.payload["member"]["user"]["id"] for each in self.interactions.values())
        self.posts.append(_written(Message({"id": id}, direct), await request.json()))
        return self.posts[-1].payload()

    async def _edit(self, request):
        return _written(
            self.interactions[request.match_info["token"]].original, await request.json()
        ).payload()

    async def _delete(self, request):
        sent = self.interactions[request.match_info["token"]]
        sent.messages.remove(sent.original)
        sent.original = None
        return web.Response(status=204)


def _json(body, status=200):
    """discord.py reads no JSON whose media type has a charset."""
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


def _written(message, data):
    content = data.get("content") or ""
    assert content.strip(), "an empty message"
    assert len(content.encode("utf-16-le")) <= 2 * 2000, "more than 2,000 characters"
    assert data.get("allowed_mentions") == {"parse": []}, "a message that may mention someone"
    message.content, message.components, message.loading = content, data.get("components", []), False
    assert len(message.button or "") <= 100, "a button's id of more than 100 characters"
    return message


def _check_declarations(siblings):
    for locale in {None, *(locale for each in siblings for locale in each.get("name_localizations", {}))}:
        names = [each.get("name_localizations", {}).get(locale, each["name"]) for each in siblings]
        assert len(set(names)) == len(names), f"a name is taken twice in {locale}"
        assert all(re.fullmatch(r"[-\w]{1,32}", name) and name.islower() for name in names), names
    for each in siblings:
        descriptions = [each["description"], *each.get("description_localizations", {}).values()]
        assert all(0 < len(description) <= 100 for description in descriptions), descriptions
        assert len(each.get("options", [])) <= 25
        _check_declarations(each.get("options", []))
