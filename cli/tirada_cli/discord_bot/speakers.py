"""What a person does from a channel, as calls to Tirada. Each has a key, so it is safe to do again."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import discord

from tirada_cli.client.remote import CAMPAIGN_HEADER, Remote, ServerRefusal
from tirada_cli.discord_bot import wording
from tirada_cli.discord_bot.replies import Reply, language_in
from tirada_rules.text import Text, verbatim

Json = dict[str, Any]

_TURN = "id secret publicSummary result { encounter { encounterId round ended current { characterId } } }"
_PLAY = f"""mutation($input: CommandRunInput!) {{
  commandRun(input: $input) {{ reply privateReply events {{ {_TURN} }} }}
}}"""
_SUGGESTIONS = (
    "query($text: String!, $first: Int) { commandSuggestions(text: $text, first: $first) { text } }"
)
_EVENT = f"query($id: ID!) {{ event(id: $id) {{ {_TURN} }} }}"
_MEMBERSHIP = "query($key: String!) { account { membership(key: $key) { campaign { id name } } } }"


class Declined(Exception):
    """Its reason is for the person who asked, and for nobody else."""

    def __init__(self, reason: Text, field: str | None = None) -> None:
        self.reason, self.field = reason, field


@dataclass(frozen=True)
class Speaker:
    """The author of one interaction. Tirada knows which campaign a channel has, and who is who in it."""

    remote: Remote
    interaction: discord.Interaction

    def play(self, line: str) -> Reply:
        """The channel hears only of open events. A public answer would also show the line, such as a macro's.

        `reply` is for a chat that has read the line, and may quote it. So it is public only if all of that is open.
        """
        answer = self._ask(_PLAY, self._as_author, input={"text": line, **self._signed})["commandRun"]
        whole, events = answer["privateReply"] or answer["reply"], answer["events"]
        open_events = [each for each in events if not each["secret"]]
        told = "\n".join(filter(None, (each["publicSummary"] for each in open_events)))
        turn = _turn_begun(open_events or events)
        if open_events and not answer["privateReply"] and (whole == told or ";" not in line):
            return Reply(whole, turn_event_id=turn)
        return Reply(told, whole, turn_event_id=turn)

    def suggestions(self, line: str, most: int) -> list[str]:
        found = self._ask(_SUGGESTIONS, self._as_author, text=line, first=most)["commandSuggestions"]
        return [each["text"] for each in found]

    def end_turn(self, event_id: str) -> Reply:
        """It names the character and the round that the event began, so Tirada refuses once that turn is over."""
        event = self._ask(_EVENT, self._as_author, id=event_id)["event"]
        if not event or not (turn := event["result"]["encounter"]):
            raise Declined(wording.NO_SUCH_TURN)
        if not turn["current"]:
            raise Declined(wording.THE_GMS_TURN)
        meant = {
            "encounterId": turn["encounterId"],
            "round": turn["round"],
            **turn["current"],
            **self._signed,
        }
        passed = self._change("encounterNext", self._as_author, meant, f"event {{ summary {_TURN} }}")
        whole, public = passed["event"]["summary"], passed["event"]["publicSummary"] or ""
        return Reply(public, "" if whole == public else whole, turn_event_id=_turn_begun([passed["event"]]))

    def table_link(self) -> Reply:
        address = self._ask("{ server { publicUrl } }", {})["server"]["publicUrl"]
        issued = self._change(
            "tokenCreate", self._as_author, {"tokenLabel": "Discord", **self._signed}, "token"
        )
        return Reply(private=self._said(wording.OWN_LINK), link=f"{address}/#join={issued['token']}")

    def start_campaign(self, name: str, system: str) -> Reply:
        gm = {"gmLabel": self._name, "gmExternalId": self._external_id}
        self._join("campaignCreate", {"name": name, "system": system, "delegate": True, **gm})
        return Reply(self._said(wording.STARTED, name=self._campaign["name"], gm=self._name))

    def link_campaign(self, invitation: str) -> Reply:
        """Every reply has a private part, so nobody can open the command and read the code."""
        self._join("invitationAccept", {"code": invitation, "label": "Discord"})
        try:
            self._ask("{ viewer { role } }", self._on_behalf_of(self._channel_key))
        except ServerRefusal:
            self._leave()
            raise Declined(wording.NOT_FOR_A_BOT) from None
        linked = self._said(wording.LINKED, name=self._campaign["name"])
        return Reply(linked, self._said(wording.WHO_IS_WHO, id=self._external_id))

    def unlink_campaign(self, name: str) -> Reply:
        self._require_a_manager()
        if name.casefold().split() != (actual := self._campaign["name"]).casefold().split():
            raise Declined(wording.CONFIRM + actual)
        way_back = self._way_back
        self._leave()
        return replace(way_back, public=self._said(wording.UNLINKED, name=actual))

    @cached_property
    def _way_back(self) -> Reply:
        """A GM's link, since the bot may be its only way in. It is kept for a retry, when the bot may have left."""
        try:
            role = self._ask("{ viewer { role } }", self._as_author)["viewer"]["role"]
        except ServerRefusal:
            return Reply()
        return replace(self.table_link(), private=self._said(wording.WAY_BACK)) if role == "GM" else Reply()

    def _join(self, mutation: str, given: Json) -> None:
        self._require_a_manager()
        try:
            self._change(mutation, {}, given | {"key": self._channel_key, **self._keyed})
        except Declined as declined:
            if declined.field != "key":
                raise
            raise Declined(wording.CHANNEL_TAKEN if self._membership() else wording.CAMPAIGN_TAKEN) from None

    def _leave(self) -> None:
        try:
            self._change("memberLeave", self._as_bot, {})
        except ServerRefusal:
            if self._membership():  # If not, it left in an attempt whose answer was lost.
                raise

    def _require_a_manager(self) -> None:
        if not self.interaction.permissions.manage_channels:
            raise Declined(wording.NOT_A_MANAGER)

    def _membership(self) -> Any:
        return self._ask(_MEMBERSHIP, {}, key=self._channel_key)["account"]["membership"]

    def _change(self, mutation: str, headers: dict[str, str], given: Json, select: str = "") -> Any:
        declared = f"$input: {mutation[0].upper()}{mutation[1:]}Input!"
        document = f"mutation({declared}) {{ {mutation}(input: $input) {{ {select} userErrors {{ message field }} }} }}"
        answer = self._ask(document, headers, input=given)[mutation]
        if faults := answer["userErrors"]:
            field, *_ = faults[0]["field"] or [None]
            raise Declined(verbatim(" ".join(each["message"] for each in faults)), field)
        return answer

    def _ask(self, document: str, headers: dict[str, str], /, **variables: Any) -> Json:
        language = language_in(self.interaction.locale).value.lower()
        return self.remote.graphql(document, variables, headers=headers | {"Accept-Language": language})

    def _said(self, template: Text, **values: str) -> str:
        return template[language_in(self.interaction.locale)].format_map(values)

    @cached_property
    def _campaign(self) -> Any:
        if not (membership := self._membership()):
            raise Declined(wording.NO_CAMPAIGN)
        return membership["campaign"]

    @property
    def _channel_key(self) -> str:
        """A thread is part of its channel."""
        channel = self.interaction.channel
        id = channel.parent_id if isinstance(channel, discord.Thread) else self.interaction.channel_id
        return f"discord-channel:{id}"

    @property
    def _external_id(self) -> str:
        return f"discord:{self.interaction.user.id}"

    @property
    def _name(self) -> str:
        return self.interaction.user.display_name

    @property
    def _keyed(self) -> Json:
        return {"idempotencyKey": f"discord-interaction:{self.interaction.id}"}

    @property
    def _signed(self) -> Json:
        return self._keyed | {"actorLabel": self._name}

    @property
    def _as_bot(self) -> dict[str, str]:
        return {CAMPAIGN_HEADER: self._campaign["id"]}

    @property
    def _as_author(self) -> dict[str, str]:
        return self._on_behalf_of(self._external_id)

    def _on_behalf_of(self, external_id: str) -> dict[str, str]:
        return self._as_bot | {"Tirada-On-Behalf-Of": external_id}


def _turn_begun(events: list[Json]) -> str | None:
    """The last of them that left an encounter running."""
    steps = [each for each in events if each["result"]["encounter"]]
    return steps[-1]["id"] if steps and not steps[-1]["result"]["encounter"]["ended"] else None
