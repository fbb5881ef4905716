"""Running a command's jobs in this process: a server's plans and a worker's tasks, with no campaign."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import orjson
from pydantic import ValidationError

import tirada_service.app  # noqa: F401 (declares the games)
from tirada_cli.client.jobs import Job, JobResult, require_writable, told, warn_of
from tirada_cli.client.remote import ServerRefusal
from tirada_cli.environment import load_settings
from tirada_cli.failures import Failure
from tirada_cli.fighters import Fighter
from tirada_cli.files import made_folder, writing
from tirada_cli.local.characters import CharacterFiles
from tirada_cli.terminal import progress_bar
from tirada_rules.dice import Budget
from tirada_rules.refusals import Refusal
from tirada_rules.text import Language
from tirada_rules.two_d6 import Spell
from tirada_service.engine.errors.validation import refusal_of
from tirada_service.engine.inputs import Input
from tirada_service.features.jobs.bulk_rolls import BulkRollStartInput, plan_rolls
from tirada_service.features.jobs.sheets import SheetsStartInput, sheets_plan
from tirada_service.features.jobs.starting import JobPlan
from tirada_service.features.rosters.actions import RosterArguments, plan_roster, preview_of
from tirada_service.features.rosters.faults import RosterRefusal
from tirada_service.games.d12.actions.batches import D12CharacterBatchStartInput, plan_d12_batch
from tirada_service.games.two_d6.actions.batches import CharacterBatchStartInput, plan_batch
from tirada_service.games.two_d6.actions.rankings import BuildRankingStartInput, plan_ranking
from tirada_service.games.two_d6.actions.simulations import FightSimulationStartInput, plan_simulation
from tirada_service.games.two_d6.roster_spells import defining
from tirada_service.model.events import EventRecord
from tirada_service.model.ids import new_id
from tirada_service.model.jobs.orders import BatchOrder, CampaignRules, Order, RosterOrder, SheetsOrder
from tirada_service.model.jobs.summaries import BestBuilds, FightSummaries, RollSummaries
from tirada_service.model.records import CampaignRecord, CharacterRecord, GameSystem
from tirada_service.settings import Settings
from tirada_service.shapes import to_json
from tirada_worker.runner.local import LocalStorage, run_locally

InputT = TypeVar("InputT", bound=Input)


@dataclass(slots=True, kw_only=True)
class _Storage(LocalStorage):
    """It keeps the characters that a roster makes, or that were read from files, for their sheets."""

    campaign: CampaignRecord
    characters: dict[str, CharacterRecord]

    async def load(self, character_ids: Sequence[str]) -> tuple[CampaignRecord, list[CharacterRecord]]:
        return self.campaign, [self.characters[id] for id in character_ids]

    async def save(self, characters: Sequence[CharacterRecord], event: EventRecord) -> None:
        self.characters |= {each.id: each for each in characters}


@dataclass(slots=True)
class LocalClient:
    """Takes the requests that `JobClient` sends to a server. An exported file stands for a character's id."""

    settings: Settings
    system: GameSystem
    out: Path | None
    outcome: JobResult
    spells: Sequence[Spell]
    """Those that a batch's command defines."""
    _characters: dict[str, CharacterRecord] = field(default_factory=dict)
    _last_order: Order | None = None

    def character(self, file: str) -> str:
        """What a request calls the character in this file."""
        return file

    def run(self, title: str, path: str, *, save: bool = True, **request: Any) -> Job:
        if save:
            require_writable(self.out)
        files = CharacterFiles(self.settings)
        with _refusing_as_a_server():
            plan = self._plan(path, request, files)
            rules = plan.order.rules if isinstance(plan.order, SheetsOrder) else files.rules(self.system)
            storage = _Storage(campaign=rules.campaign, characters=self._characters)
            storage.pieces |= plan.reservation.inputs.pieces if plan.reservation.inputs else {}
            with progress_bar() as bar:
                advance = partial(bar.advance, bar.add_task(title, total=plan.total))
                done = asyncio.run(run_locally(plan.order, plan.total, storage, self.settings, advance))
        self._last_order = plan.order
        rolls = done.summary if isinstance(done.summary, RollSummaries) else None
        job: Job = _plain(
            {
                "id": new_id(),
                "kind": plan.order.KIND,
                "status": "SUCCEEDED",
                "progress": {"done": plan.total, "total": plan.total},
                "seed": plan.seed,
                "warnings": [*plan.warnings, *done.warnings],
                "files": [{"name": part.name, "size": part.size} for part in done.files],
                "rollSummary": rolls and rolls.whole,
                "lineSummaries": rolls.lines if rolls else (),
                "fightSummaries": done.summary.variants if isinstance(done.summary, FightSummaries) else (),
                "bestBuilds": done.summary.builds if isinstance(done.summary, BestBuilds) else (),
                "savedCount": 0,
            }
        )
        self.outcome.jobs.append(job)
        warn_of(job)
        for part in done.files if save else ():
            self.out = self.out or made_folder(Path(f"tirada-{job['id']}"))
            with writing(self.out / part.name) as file:
                file.writelines(storage.stream(part))
            self.outcome.files.append(self.out / part.name)
        return job

    def preview_roster(self, content: bytes, query: dict[str, str]) -> dict[str, Any]:
        rules = CharacterFiles(self.settings).rules(self.system)
        with _refusing_as_a_server():
            return dict(_plain(preview_of(content, self._read(RosterArguments, query), rules, self.settings)))

    def _plan(self, path: str, request: dict[str, Any], files: CharacterFiles) -> JobPlan:
        settings, budget, rules = self.settings, Budget(self.settings.limits), files.rules(self.system)
        given = request.get("json") or request["params"]
        match path.rpartition("/")[2]:
            case "bulk-rolls":
                return plan_rolls(self._read(BulkRollStartInput, given), settings, budget)
            case "character-batches":
                rules = defining(rules, self.spells)
                return plan_batch(self._read(CharacterBatchStartInput, given), rules, settings, Language.ES)
            case "d12-character-batches":
                file = given.get("templateId")
                template = files.files[files.read(file)].character.d12 if file else None
                if file and not template:
                    raise Failure(f"{file} is a character of the 2d6 game. A template is of the d12 game.")
                input = self._read(D12CharacterBatchStartInput, given | {"templateId": None})
                return plan_d12_batch(input, template, rules, settings, Language.ES, budget)
            case "fight-simulations":
                sides = [side | {"fighters": _fighters(side["fighters"], files)} for side in given["sides"]]
                fight = self._read(FightSimulationStartInput, given | {"sides": sides})
                return plan_simulation(fight, files.of_2d6(), files.rules(), settings, budget)
            case "build-rankings":
                lists = {side: _fighters(given[side], files) for side in ("foes", "allies")}
                ranking = self._read(BuildRankingStartInput, given | lists)
                return plan_ranking(
                    ranking, files.of_2d6(), files.rules(), settings, budget, language=Language.ES
                )
            case "rosters":
                arguments = self._read(RosterArguments, given)
                return plan_roster(request["content"], arguments, rules, settings, Language.ES)
        ids = [files.read(file) for file in given.get("characterIds") or ()]
        self._characters |= {id: file.character for id, file in files.files.items()}
        asked = self._read(SheetsStartInput, given | {"characterIds": ids or None})
        return self._plan_sheets(asked, files.rules(self.system))

    def _plan_sheets(self, asked: SheetsStartInput, rules: CampaignRules) -> JobPlan:
        """The only job that a command can name is the one that it has just run."""
        ids = tuple(asked.character_ids or self._characters)
        language = asked.language or Language.ES
        order = SheetsOrder(
            asked.blank or len(ids), ids, None, True, asked.format, asked.paper, language, rules
        )
        match self._last_order:
            case BatchOrder() as batch:
                order = replace(order, count=batch.count, batch=batch, rules=batch.rules)
            case RosterOrder() as roster:
                order = replace(order, rules=roster.rules)
        return sheets_plan(order, self.settings, "characterIds")

    def _read(self, model: type[InputT], given: dict[str, Any]) -> InputT:
        return model.model_validate(given, context=self.settings.limits)


@contextmanager
def local_client(
    out: Path | None, *, d12: bool, spells: Sequence[Spell], as_json: bool
) -> Iterator[LocalClient]:
    with told(as_json=as_json) as outcome:
        yield LocalClient(load_settings(), GameSystem.D12 if d12 else GameSystem.TWO_D6, out, outcome, spells)


def _fighters(asked: Sequence[Fighter], files: CharacterFiles) -> list[Fighter]:
    """One for each character of the files that they name, with its id in place of the file."""
    fighters = []
    for fighter in asked:
        for id in files.read_fighters(file := fighter["characterId"]):
            if not files.files[id].character.two_d6:
                raise Failure(
                    f"{file} is a character of the d12 game. Only the 2d6 game's fights are simulated."
                )
            fighters.append(fighter | {"characterId": id})
    return fighters


@contextmanager
def _refusing_as_a_server() -> Iterator[None]:
    try:
        yield
    except (ValidationError, Refusal) as error:
        refusal = error if isinstance(error, Refusal) else refusal_of(error)
        problem = {
            "code": refusal.code,
            "detail": str(Refusal(*refusal.faults[:5])),
            "errors": refusal.faults,
        }
        rows = {"faults": refusal.problems} if isinstance(refusal, RosterRefusal) else {}
        raise ServerRefusal(_plain(problem | rows)) from None


def _plain(result: object) -> Any:
    return orjson.loads(to_json(result, Language.EN))
