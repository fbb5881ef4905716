"""The commands that run a job, on a server's workers or in this process, and save its files."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal
from urllib.parse import quote

import typer

from tirada_cli.client.remote import DEFAULT_URL, ServerRefusal, TokenOption, Url, connected
from tirada_cli.commands.dice import Difficulty
from tirada_cli.commands.orders import bounds_of, mix_of, names_in, rolled_of, spells_of
from tirada_cli.failures import Failure
from tirada_cli.files import content_of, lines_of
from tirada_rules.printing import Paper, SheetFormat
from tirada_rules.text import Language

if TYPE_CHECKING:
    from tirada_cli.client.jobs import JobClient
    from tirada_cli.local.jobs import LocalClient
    from tirada_rules.two_d6 import Spell

commands = typer.Typer()

Out = Annotated[
    Path | None,
    typer.Option(
        help="The folder for the files. Those of the same name are replaced.", show_default="a new one"
    ),
]
Seed = Annotated[str | None, typer.Option(help="The same seed gives the same results.")]
FileLanguage = Annotated[Language, typer.Option(case_sensitive=False, help="The language of the files.")]
Format = Annotated[SheetFormat, typer.Option(case_sensitive=False, help="How the sheets arrive.")]
PaperSize = Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the sheets.")]
WithSheets = Annotated[bool, typer.Option("--sheets", help="Print their sheets too.")]
Keep = Annotated[
    bool, typer.Option("--keep", help="Leave the job and its files on the server until they expire.")
]
Timeout = Annotated[
    float | None,
    typer.Option(min=0, help="Cancel a job that takes more seconds than this."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object: jobs, files and error.")]
Local = Annotated[bool, typer.Option("--local", help="Do it here, by the book's rules, with no server.")]
GameOption = Annotated[
    Literal["2d6", "d12"] | None,
    typer.Option(case_sensitive=False, help="With --local, the game.", show_default="2d6"),
]
Several = list[str] | None


def a_count(typed: str | int) -> int:
    """Typer's own integers would read 100.000, which is a hundred thousand in Spanish, as a hundred."""
    with suppress(ValueError):
        if (number := int(str(typed).removesuffix(".0"))) > 0:
            return number
    raise typer.BadParameter("Write a whole number from 1 up, in digits alone, as in 10000.")


def _several(name: str, example: str, help: str) -> Any:
    return typer.Option(name, metavar=example, help=help)


@commands.command(context_settings={"ignore_unknown_options": True})  # An expression may start with a minus.
def bulk(
    words: Annotated[list[str] | None, typer.Argument(metavar="[EXPRESSION]", help="Dice notation.")] = None,
    count: Annotated[int, typer.Option(parser=a_count, help="How many times to roll.")] = 1,
    difficulty: Difficulty = None,
    listed: Annotated[
        Path | None,
        typer.Option("--list", help='A text file of rolls, each line as "Guard 1: 2d6+3".'),
    ] = None,
    seed: Seed = None,
    out: Out = None,
    keep: Keep = False,
    timeout: Timeout = None,
    as_json: AsJson = False,
    local: Local = False,
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
) -> None:
    """Roll dice up to millions of times."""
    if unknown := [word for word in words or () if word.startswith("--")]:
        raise typer.BadParameter(f"No such option: {unknown[0]}")
    if bool(words) == bool(listed):
        raise typer.BadParameter("Give an expression or --list, but not both.")
    with client_for(url, token, out, timeout, local=local, keep=keep, as_json=as_json) as client:
        rolls = {"rolls": _listed_rolls(listed)} if listed else {"expression": " ".join(words or ())}
        order = {**rolls, "count": count, "difficulty": difficulty, "seed": seed}
        job = client.run("Rolls", "/v1/jobs/bulk-rolls", json=order)
        if not as_json:
            for summary in (*job["lineSummaries"], job["rollSummary"]):
                typer.echo(_told(summary))
            typer.echo(f"Seed: {job['seed']}")
            if not job["files"]:
                typer.echo("That is more rolls than the server keeps rows for. --json gives the histogram.")


@commands.command()
def batch(
    count: Annotated[int, typer.Argument(parser=a_count, help="How many characters to make.")],
    character_class: Annotated[
        str | None, typer.Option("--class", help="Knight, hunter or conjurer.", show_default="mixed")
    ] = None,
    mix: Annotated[Several, _several("--mix", "CLASS=N,...", "How many of each class.")] = None,
    minimums: Annotated[Several, _several("--min", "ATTRIBUTE=N,...", "None has less.")] = None,
    maximums: Annotated[Several, _several("--max", "ATTRIBUTE=N,...", "None has more.")] = None,
    names: Annotated[
        Path | None,
        typer.Option(help="A text file with a name on each line, to use first."),
    ] = None,
    builds: Annotated[
        Literal["leaning", "even"],
        typer.Option(
            case_sensitive=False, help="Points lean to the class's attributes, or are drawn evenly."
        ),
    ] = "leaning",
    shopping: Annotated[bool, typer.Option("--shopping", help="Have each spend its gold.")] = False,
    spells: Annotated[
        Several,
        _several(
            "--spells",
            "NAME,...",
            'The spells that conjurers know. With --local, any may have figures: "Rayo (power: 10, damage: 1d6)".',
        ),
    ] = None,
    spell_count: Annotated[
        int | None,
        typer.Option(parser=a_count, help="How many of --spells each conjurer knows.", show_default="all"),
    ] = None,
    template: Annotated[
        str | None,
        typer.Option(help="d12: the name or id of a character to copy or, with --local, its file."),
    ] = None,
    attributes: Annotated[Several, _several("--attribute", "NAME=DICE", "d12: an attribute to roll.")] = None,
    skills: Annotated[Several, _several("--skill", "NAME=DICE", "d12: a skill to roll.")] = None,
    counters: Annotated[Several, _several("--counter", "NAME=DICE", "d12: a counter to roll.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Add them to the campaign.")] = False,
    npc: Annotated[bool, typer.Option("--npc", help="With --save, they join as hidden NPCs.")] = False,
    seed: Seed = None,
    with_sheets: WithSheets = False,
    format: Format = SheetFormat.PDF,
    paper: PaperSize = Paper.A4,
    language: FileLanguage = Language.ES,
    out: Out = None,
    keep: Keep = False,
    timeout: Timeout = None,
    as_json: AsJson = False,
    local: Local = False,
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
) -> None:
    """Make characters: of the 2d6 game or, with any option marked d12, of that game."""
    taught = spells_of(spells, spell_count, local=local) if spells or spell_count else []
    of_2d6 = _given(
        characterClass=character_class,
        mix=mix_of(mix or ()),
        minimums=bounds_of(minimums or (), "--min"),
        maximums=bounds_of(maximums or (), "--max"),
        builds=builds == "even" and "EVEN",
        shopping=shopping,
        spells=[each.name for each in taught],
        spellCount=spell_count,
    )
    of_d12 = _given(
        templateId=template,
        attributes=rolled_of(attributes or (), "--attribute"),
        skills=rolled_of(skills or (), "--skill"),
        counters=rolled_of(counters or (), "--counter"),
    )
    if of_2d6 and of_d12:
        raise typer.BadParameter("Classes, bounds, builds, shopping and spells are not part of the d12 game.")
    if npc and not save:
        raise typer.BadParameter("--npc needs --save.")
    _require_a_server(local, save=save)
    game = "d12" if local and of_d12 else None
    with client_for(
        url, token, out, timeout, local=local, game=game, spells=taught, keep=keep, as_json=as_json
    ) as client:
        order = {"count": count, "save": save, "seed": seed, "language": language, **of_2d6, **of_d12}
        order |= _given(
            names=names and names_in(names), npc=npc, templateId=template and client.character(template)
        )
        path = "/v1/jobs/d12-character-batches" if of_d12 else "/v1/jobs/character-batches"
        job = client.run("Characters", path, json=order)
        if not as_json:
            added = "" if local else f" Added to the campaign: {job['savedCount']}."
            typer.echo(f"Characters made: {count}.{added} Seed: {job['seed']}")
        if with_sheets:
            _print_sheets(client, format, paper, language, jobId=job["id"])


@commands.command()
def roster(
    file: Annotated[Path, typer.Argument(help="A CSV or XLSX file of characters.")],
    key: Annotated[
        str | None,
        typer.Option(
            help="An idempotency key: for a day, the same file with it adds no one twice. Implies --keep."
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only check the file, and save nothing.")
    ] = False,
    npc: Annotated[bool, typer.Option("--npc", help="Read the rows as NPCs, which join hidden.")] = False,
    sheet: Annotated[str | None, typer.Option(help="The tab of a workbook to read.")] = None,
    encoding: Annotated[str | None, typer.Option(help="That of a CSV file, such as mac_roman.")] = None,
    seed: Seed = None,
    with_sheets: WithSheets = False,
    format: Format = SheetFormat.PDF,
    paper: PaperSize = Paper.A4,
    language: FileLanguage = Language.ES,
    out: Out = None,
    keep: Keep = False,
    timeout: Timeout = None,
    as_json: AsJson = False,
    local: Local = False,
    game: GameOption = None,
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
) -> None:
    """Add the characters of a spreadsheet to a campaign or, with --local, only make their files."""
    _require_a_server(local, key=key)
    if dry_run and with_sheets:
        raise typer.BadParameter("--dry-run makes no characters, so it cannot go with --sheets.")
    given = {"seed": seed, "sheet": sheet, "encoding": encoding, "npc": "true" if npc else None}
    query = {name: value for name, value in given.items() if value is not None}
    query |= {"language": language.value, "interface": "COMMAND_LINE"}
    with client_for(
        url, token, out, timeout, local=local, game=game, keep=keep or key is not None, as_json=as_json
    ) as client:
        content = content_of(file)
        if dry_run:
            client.outcome.preview = client.preview_roster(content, query)
            _tell_preview(client.outcome.preview, file, as_json=as_json)
            return
        if out and (out / "characters.csv").resolve() == file.resolve():
            raise Failure(f"The job's own characters.csv would replace {file}. Give another --out.")
        try:
            job = client.run("Characters", "/v1/rosters", key=key, content=content, params=query)
        except ServerRefusal as refused:
            if len(faults := refused.problem.get("errors", ())) > 1 and not as_json:
                typer.echo("\n".join(fault["message"] for fault in faults), err=True)
                raise Failure(f"{file} has faults, so no one was added.") from None
            raise
        if not as_json:
            typer.echo(
                f"Characters {'made' if local else 'added to the campaign'}: {job['progress']['done']}"
            )
        if with_sheets:
            _print_sheets(client, format, paper, language, jobId=job["id"])


@commands.command()
def sheets(
    ids: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CHARACTER]...",
            help="Characters to print, by name or id. With --local, their exported files.",
            show_default="all that the token may see",
        ),
    ] = None,
    job: Annotated[str | None, typer.Option(help="Print those of this batch or roster.")] = None,
    blank: Annotated[
        int | None,
        typer.Option(parser=a_count, help="Print this many blank ones."),
    ] = None,
    format: Format = SheetFormat.PDF,
    paper: PaperSize = Paper.A4,
    language: FileLanguage = Language.ES,
    out: Out = None,
    keep: Keep = False,
    timeout: Timeout = None,
    as_json: AsJson = False,
    local: Local = False,
    game: GameOption = None,
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
) -> None:
    """Print character sheets."""
    if sum(map(bool, (ids, job, blank))) > 1:
        raise typer.BadParameter("Give characters, --job or --blank, but only one of them.")
    _require_a_server(local, job=job)
    if local and not (ids or blank):
        raise typer.BadParameter("With --local, give exported characters' files or --blank.")
    with client_for(url, token, out, timeout, local=local, game=game, keep=keep, as_json=as_json) as client:
        named = [client.character(each) for each in ids or ()]
        _print_sheets(client, format, paper, language, characterIds=named or None, jobId=job, blank=blank)


@commands.command()
def undo(
    job: Annotated[str, typer.Argument(help="The id of a batch or a roster that is still on the server.")],
    url: Url = DEFAULT_URL,
    token: TokenOption = None,
) -> None:
    """Stop a job, and archive all the characters that it added to the campaign."""
    with connected(url, token) as remote:
        answer = remote.ask("POST", f"/v1/jobs/{quote(job.strip(), safe='')}/undo", "archivedCount")
    typer.echo(
        f"Characters archived: {answer['archivedCount']} of the {answer['job']['savedCount']} that it added."
    )


def client_for(
    url: str,
    token: str | None,
    out: Path | None,
    timeout: float | None,
    *,
    local: bool,
    game: str | None = None,
    spells: Sequence["Spell"] = (),
    keep: bool,
    as_json: bool,
) -> AbstractContextManager["JobClient | LocalClient"]:
    _require_a_server(local, keep=keep, timeout=timeout)
    if local:
        from tirada_cli.local.jobs import local_client

        return local_client(out, d12=game == "d12", spells=spells, as_json=as_json)
    if game:
        raise typer.BadParameter("--game needs --local. On a server, the game is the campaign's.")
    from tirada_cli.client.jobs import job_client

    return job_client(url, token, out, timeout, keep=keep, as_json=as_json)


def _require_a_server(local: bool, **options: object) -> None:
    for name, value in options.items():
        if local and value is not None and value is not False:
            raise typer.BadParameter(f"--{name} needs a server, and this runs without one.")


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _print_sheets(
    client: "JobClient | LocalClient", format: SheetFormat, paper: Paper, language: Language, **whose: object
) -> None:
    order = {"format": format, "paper": paper, "language": language, **whose}
    client.run("Sheets", "/v1/jobs/sheets", json=order)


def _tell_preview(preview: dict[str, Any], file: Path, *, as_json: bool) -> None:
    """Raises `Failure` if the roster would be refused."""
    from tirada_cli.client.jobs import warn_of

    warn_of(preview)
    if not as_json:
        for fault in preview["faults"]:
            place = ", ".join(filter(None, (fault["row"] and f"Row {fault['row']}", fault["column"])))
            typer.echo(": ".join(filter(None, (place, fault["message"]))), err=True)
    if preview["faults"]:
        raise Failure(f"{file} has faults, so it would add no one.")
    if not as_json:
        typer.echo(
            f"Characters with no fault: {preview['count']}. Nothing was saved. Seed: {preview['seed']}"
        )


def _listed_rolls(file: Path) -> list[dict[str, str]]:
    """A label ends at the first colon of its line."""
    rolls = []
    for number, line in enumerate(lines_of(file), 1):
        label, colon, expression = line.partition(":")
        if colon:
            rolls.append({"label": label, "expression": expression.strip()})
        elif line.strip():
            raise Failure(f'Line {number} of {file} has no colon. Write it as "Guard 1: 2d6+3".')
    if not rolls:
        raise Failure(f"{file} lists no rolls.")
    return rolls


def _told(summary: dict[str, Any]) -> str:
    exact = summary["exact"]
    told = ": ".join(filter(None, (summary["label"], summary["expression"] or "All")))
    if summary["count"] == 1:
        told += f" = {summary['minimum']}"
        return told + {None: "", 0: ", a failure", 1: ", a success"}[summary["successes"]]
    told += f", {summary['count']:,} rolls from {summary['minimum']} to {summary['maximum']}"
    told += f", mean {summary['mean']:,.4f}" + (f" (exactly {exact['mean']:,.4f})" if exact else "")
    told += f", standard deviation {summary['standardDeviation']:,.4f}"
    if summary["successes"] is not None:
        told += f", successes {summary['successes']:,}"
    if exact and exact["success"] is not None:
        told += f" ({summary['successes'] / summary['count']:.3%}, exactly {exact['success']:.3%})"
    return told
