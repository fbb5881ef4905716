"""The commands that simulate a fight and rank builds, on a server or from files."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from tirada_cli.client.remote import DEFAULT_URL, TokenOption, Url
from tirada_cli.commands.jobs import AsJson, FileLanguage, Keep, Seed, Timeout, a_count, client_for
from tirada_cli.failures import Failure
from tirada_cli.fighters import Fighter, entries, fighter_from_file, metres, names_a_file
from tirada_cli.terminal import bar, margin, percent, print_lines
from tirada_rules.text import Language

if TYPE_CHECKING:
    from tirada_cli.client.jobs import JobClient
    from tirada_cli.local.jobs import LocalClient

commands = typer.Typer()

_BAR = 20
_FIGHTERS = (
    "Names or files, with commas between. A file is an exported .json, or a batch's characters.jsonl with :3, :1-4 "
    "or :NAME after it to choose lines. Before one may go a number of copies, as in 6 or 3-8; "
    'after it, "with WEAPON", "at 20 m" for a shot, "casts SPELL", or "casts" for a staff. '
    "With none of those, it makes its best attack."
)

Aim = Annotated[
    Literal["first", "weakest", "random"],
    typer.Option(case_sensitive=False, help="Which living enemy everyone aims at."),
]
MaxRounds = Annotated[int, typer.Option(parser=a_count, help="A fight that lasts longer is a draw.")]


@commands.command()
def simulate(
    first: Annotated[str, typer.Argument(metavar="SIDE", help=_FIGHTERS)],
    second: Annotated[str, typer.Argument(metavar="ENEMIES", help="Likewise.")],
    count: Annotated[int, typer.Option(parser=a_count, help="How many fights to play.")] = 100_000,
    order: Annotated[
        Literal["as-given", "rolled"],
        typer.Option(case_sensitive=False, help="Turns go as listed, or by initiative."),
    ] = "as-given",
    targeting: Aim = "first",
    max_rounds: MaxRounds = 100,
    seed: Seed = None,
    out: Annotated[Path | None, typer.Option(help="A folder to save fights.csv in.")] = None,
    keep: Keep = False,
    timeout: Timeout = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
) -> None:
    """Play a fight of the 2d6 game many times, as in: simulate "Brunilda, Íñigo" "3-8 Trasgo"."""
    sides = [entries(first), entries(second)]
    asked = {"count": count, "order": order.upper().replace("-", "_"), "maxRounds": max_rounds, "seed": seed}
    local = _are_files(sides, token)
    with client_for(url, token, out, timeout, local=local, keep=keep, as_json=as_json) as client:
        asked["sides"] = [
            {"fighters": _fighters(each, client), "targeting": targeting.upper()} for each in sides
        ]
        job = client.run("Fights", "/v1/jobs/fight-simulations", save=out is not None, json=asked)
        if not as_json:
            print_lines(list(_report(job)))


@commands.command()
def rank(
    foes: Annotated[str, typer.Argument(help=_FIGHTERS)],
    allies: Annotated[
        str | None, typer.Option(help="Who fights beside each build, written like FOES.")
    ] = None,
    character_class: Annotated[
        str | None, typer.Option("--class", help="Knight, hunter or conjurer.", show_default="all")
    ] = None,
    attack: Annotated[
        Literal["best", "melee", "shot", "staff"],
        typer.Option(case_sensitive=False, help="What each build does."),
    ] = "best",
    distance: Annotated[
        float | None,
        typer.Option(parser=metres, metavar="METRES", help="Of a build's shot.", show_default="10"),
    ] = None,
    count: Annotated[int, typer.Option(parser=a_count, help="How many fights each build plays.")] = 1_000,
    targeting: Aim = "first",
    max_rounds: MaxRounds = 100,
    seed: Seed = None,
    language: FileLanguage = Language.ES,
    out: Annotated[
        Path | None, typer.Option(help="A folder to save builds.csv in, with every build.")
    ] = None,
    keep: Keep = False,
    timeout: Timeout = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
) -> None:
    """Play every starting build of the 2d6 game against the same foes, as in: rank "2 Trasgo"."""
    sides = {"foes": entries(foes), "allies": entries(allies) if allies else []}
    asked = {
        "characterClass": character_class,
        "attack": attack.upper(),
        "distance": distance,
        "targeting": targeting.upper(),
        "count": count,
        "maxRounds": max_rounds,
        "seed": seed,
        "language": language,
    }
    local = _are_files(sides.values(), token)
    with client_for(url, token, out, timeout, local=local, keep=keep, as_json=as_json) as client:
        fighters = {side: _fighters(each, client) for side, each in sides.items()}
        job = client.run("Fights", "/v1/jobs/build-rankings", save=out is not None, json=asked | fighters)
        if not as_json:
            print_lines(list(_standings(job, count)))


def _are_files(sides: Iterable[Sequence[str]], token: str | None) -> bool:
    files = {names_a_file(entry) for side in sides for entry in side}
    if len(files) > 1:
        raise Failure("Give names or .json files, but not both. `tirada export --character` makes a file.")
    if files == {False} and not token:
        raise Failure(
            'Names need a token: give --token, or set TIRADA_TOKEN. With no server, give files, as in "2 trasgo.json".'
        )
    return files == {True}


def _fighters(side: Sequence[str], client: "JobClient | LocalClient") -> list[Fighter]:
    from tirada_cli.client.characters import named_fighter
    from tirada_cli.client.jobs import JobClient

    if isinstance(client, JobClient):
        return [named_fighter(client.remote, entry) for entry in side]
    return list(map(fighter_from_file, side))


def _standings(job: dict[str, Any], count: int) -> Iterator[str]:
    builds = job["bestBuilds"]
    scores = [name[:3].title() for name in builds[0]["attributes"]]
    rows = [("Class", *scores, "Attack", "Wins", "", "Dies", "Health left", "Tied")]
    for character_class, best in groupby(builds, itemgetter("characterClass")):
        rows += [("",) * len(rows[0])] * (len(rows) > 1)
        rows += [
            (
                character_class.title(),
                *map(str, each["attributes"].values()),
                each["attackName"],
                percent(each["winRate"]),
                margin(each),
                percent(each["deathRate"]),
                f"{each['meanHealth']:.1f}",
                str(each["tied"]),
            )
            for each in best
        ]
    yield from _aligned(rows, "<>>>>>><><>>>")
    yield ""
    yield f"Builds: {job['progress']['total'] // count:,}. Fights: {count:,} each. Seed: {job['seed']}"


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
                margin(ours),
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
