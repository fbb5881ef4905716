"""What an assistant can do. It reads the docstring of each tool, and the descriptions of its arguments."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from tirada_cli.assistant.scene import EVENT_FIELDS, event_line, read_scene
from tirada_cli.client.characters import named_fighter
from tirada_cli.client.jobs import JobClient, JobResult
from tirada_cli.client.remote import Remote, Unreachable, retrying
from tirada_cli.failures import Failure
from tirada_cli.fighters import entries
from tirada_cli.terminal import margin, percent

_RETRY_PAUSES = (0.2, 1.0)
_LONGEST_EVENT = 1_000
_SIMULATION_SECONDS = 45
"""Clients commonly give up on a tool after a minute."""

_COMMAND = """mutation($input: CommandRunInput!) {
  commandRun(input: $input) { recognized reply privateReply userErrors { code } }
}"""
_RULES = "query($topic: String) { rules(topic: $topic) { title text } }"
_HISTORY = f"""query($count: Int, $before: String, $search: String) {{
  campaign {{ events(last: $count, before: $before, search: $search) {{
    nodes {{ at {EVENT_FIELDS} }} pageInfo {{ hasPreviousPage startCursor }}
  }} }}
}}"""


@dataclass(frozen=True, slots=True)
class TableTools:
    remote: Remote

    def scene(self) -> str:
        """The table as you may see it now: who you are, the party, the NPCs, the fight and the last events.
        For a whole sheet, use the command `/sheet NAME`."""
        return read_scene(self.remote)

    def command(
        self,
        text: Annotated[str, Field(description="One command on each line, in English or Spanish.")],
        key: Annotated[
            str | None,
            Field(description="Only to retry: for a day, the same text with the same key acts once."),
        ] = None,
    ) -> str:
        """Do something at the table, as a person would type it in a chat. `/help` lists every command of this game.
        Examples: `/roll 2d6+3 >= 10 # to climb`, `/strike goblin 2 with axe`, `/odds strike goblin 2`,
        `/next Roi` (ends Roi's turn), `/fight Roi, Goblin 1`, `/secret roll 1d20`, `/undo`.
        Start a line with a name and a colon to say who acts: `Goblin 1: strike Roi`."""
        answer = self._run(text, key or secrets.token_hex(8))
        if not answer["recognized"]:
            raise Failure("That is not a command, and nothing was done. `/help` lists the commands.")
        told = str(answer["reply"])
        if answer["privateReply"]:
            told = f"For you alone:\n{answer['privateReply']}\n\nWhat the players may be told:\n{told}"
        if answer["userErrors"]:
            raise Failure(told)
        return told

    def history(
        self,
        search: Annotated[str | None, Field(description="Only events that mention these words.")] = None,
        count: Annotated[int, Field(ge=1, le=50)] = 20,
        before: Annotated[
            str | None, Field(description="From an earlier answer, to read further back.")
        ] = None,
    ) -> str:
        """The latest events that you may know of, oldest first, each with its time (UTC) and who acted."""
        asked = {"count": count, "before": before or None, "search": search or None}
        page = self.remote.graphql(_HISTORY, asked)["campaign"]["events"]
        lines = [f"{event['at'][:16]} {event_line(event, _LONGEST_EVENT)}" for event in page["nodes"]]
        if page["pageInfo"]["hasPreviousPage"]:
            lines.append(f'For earlier ones, call again with before="{page["pageInfo"]["startCursor"]}".')
        return "\n".join(lines) or "No events."

    def rules(
        self, topic: Annotated[str | None, Field(description="Such as load, or critical.")] = None
    ) -> str:
        """One rule of this campaign's game. With no topic, the list of topics."""
        found = self.remote.graphql(_RULES, {"topic": topic or None})["rules"]
        return "\n".join(f"{each['title']}: {each['text']}" if topic else each["title"] for each in found)

    def simulate(
        self,
        side: Annotated[str, Field(description='Characters, with commas between: "Brunilda, Roi".')],
        enemies: Annotated[
            str, Field(description='Likewise: "4 Goblin", or "3-8 Goblin" to try each number.')
        ],
        count: Annotated[int, Field(ge=1, le=100_000, description="How many fights to play.")] = 10_000,
    ) -> str:
        """How a fight of the 2d6 game would go, by playing it many times with rolled initiative. It changes no sheet.
        It takes only characters whose sheets you may see. Each makes its best attack, unless its name is followed by
        "with WEAPON", "at 20 m" or "casts SPELL"."""
        sides = [
            {"fighters": [named_fighter(self.remote, entry) for entry in entries(each)]}
            for each in (side, enemies)
        ]
        asked = {"sides": sides, "count": count, "order": "ROLLED"}
        jobs = JobClient(self.remote, None, _SIMULATION_SECONDS, JobResult())
        try:
            job = jobs.run("Fights", "/v1/jobs/fight-simulations", save=False, json=asked)
        finally:
            jobs.delete_finished()
        warnings = [f"Warning: {each['message']}" for each in job["warnings"]]
        return "\n".join([*map(_fight, job["fightSummaries"]), *warnings])

    def _run(self, text: str, key: str) -> Any:
        asked = {"input": {"text": text, "idempotencyKey": key}}
        try:
            return retrying(lambda: self.remote.graphql(_COMMAND, asked), _RETRY_PAUSES)["commandRun"]
        except Unreachable as failure:
            raise Failure(
                f'{failure} It may have been done. Send the same text with key="{key}", and it acts only once.'
            ) from None


def _fight(summary: dict[str, Any]) -> str:
    ours, theirs = summary["sides"]
    odds = (
        f"The side wins {percent(ours['winRate'])} ({margin(ours)}) and loses "
        f"{percent(theirs['winRate'])}, in {summary['meanRounds']:.1f} rounds on average."
    )
    fates = (
        f"- {each['count']} × {each['name']} ({each['attackName']}): dies {percent(each['deathRate'])}"
        for each in ours["fighters"] + theirs["fighters"]
    )
    return "\n".join([odds, *fates])
