"""The command that simulates a fight, on a server or from files."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from tirada_cli.client.remote import DEFAULT_URL, TokenOption, Url
from tirada_cli.commands.jobs import AsJson, Keep, Seed, Timeout, a_count, client_for
from tirada_cli.failures import Failure
from tirada_cli.fighters import entries, fighter_from_file, names_a_file
from tirada_cli.terminal import bar, percent, print_lines

commands = typer.Typer()

_BAR = 20
_FIGHTERS = (
    "Names or exported .json files, with commas between. Before one may go a number of copies, as in 6 or 3-8; "
    'after it, "with WEAPON", "at 20 m" for a shot, "casts SPELL", or "casts" for a staff. '
    "With none of those, it makes its best attack."
)


@commands.command()
def simulate(
    first: Annotated[str, typer.Argument(metavar="SIDE", help=_FIGHTERS)],
    second: Annotated[str, typer.Argument(metavar="ENEMIES", help="Likewise.")],
    count: Annotated[int, typer.Option(parser=a_count, help="How many fights to play.")] = 100_000,
    order: Annotated[
        Literal["as-given", "rolled"],
        typer.Option(case_sensitive=False, help="Turns go as listed, or by initiative."),
    ] = "as-given",
    targeting: Annotated[
        Literal["first", "weakest", "random"],
        typer.Option(case_sensitive=False, help="Which living enemy everyone aims at."),
    ] = "first",
    max_rounds: Annotated[
        int, typer.Option(parser=a_count, help="A fight that lasts longer is a draw.")
    ] = 100,
    seed: Seed = None,
    out: Annotated[Path | None, typer.Option(help="A folder to save fights.csv in.")] = None,
    keep: Keep = False,
    timeout: Timeout = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
) -> None:
    """Play a fight of the 2d6 game many times, as in: simulate "Brunilda, Íñigo" "3-8 Trasgo"."""
    from tirada_cli.client.characters import named_fighter
    from tirada_cli.client.jobs import JobClient

    sides = [entries(first), entries(second)]
    from_files = {names_a_file(entry) for side in sides for entry in side}
    if len(from_files) > 1:
        raise Failure("Give names or .json files, but not both. `tirada export --character` makes a file.")
    local = from_files == {True}
    asked = {"count": count, "order": order.upper().replace("-", "_"), "maxRounds": max_rounds, "seed": seed}
    with client_for(url, token, out, timeout, local=local, keep=keep, as_json=as_json) as client:
        fighter = (
            partial(named_fighter, client.remote) if isinstance(client, JobClient) else fighter_from_file
        )
        asked["sides"] = [
            {"fighters": list(map(fighter, each)), "targeting": targeting.upper()} for each in sides
        ]
        job = client.run("Fights", "/v1/jobs/fight-simulations", save=out is not None, json=asked)
        if not as_json:
            print_lines(list(_report(job)))


def _report(job: dict[str, Any]) -> Iterator[str]:
    summaries = job["fightSummaries"]
    ours_vary = _side(summaries[0]["sides"][0]) != _side(summaries[-1]["sides"][0])
    title = "Fight" if ours_vary else f"{_side(summaries[0]['sides'][0])} against"
    odds, fates = (
        [(title, "Wins", "", "", "Loses", "Draws", "Rounds")],
        [("Fighter", "Attack", "Dies", "", "Health left")],
    )
    for summary in summaries:
        ours, theirs = summary["sides"]
        odds.append(
            (
                _side(ours) + " against " + _side(theirs) if ours_vary else _side(theirs),
                percent(ours["winRate"]),
                f"±{100 * ours['margin']:.2f}",
                bar(ours["winRate"], _BAR),
                percent(theirs["winRate"]),
                percent(summary["draws"] / summary["count"]),
                f"{summary['meanRounds']:.1f}",
            )
        )
        fates += [("",) * 5] * (summary is not summaries[0])
        fates += [
            (
                _fighter(each),
                each["attackName"],
                percent(each["deathRate"]),
                bar(each["deathRate"], _BAR),
                f"{each['meanHealth']:.1f}",
            )
            for each in ours["fighters"] + theirs["fighters"]
        ]
    yield from _aligned(odds, "<><<>>>")
    yield ""
    yield from _aligned(fates, "<<><>")
    yield ""
    yield f"Fights: {summaries[0]['count']:,}{' each' * (len(summaries) > 1)}. Seed: {job['seed']}"


def _side(side: dict[str, Any]) -> str:
    return ", ".join(map(_fighter, side["fighters"]))


def _fighter(fighter: dict[str, Any]) -> str:
    return f"{fighter['count']} {fighter['name']}" if fighter["count"] > 1 else str(fighter["name"])


def _aligned(rows: Sequence[Sequence[str]], alignments: str) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, alignments, widths, strict=True)
        yield "  ".join(f"{cell:{alignment}{width}}" for cell, alignment, width in cells).rstrip()
