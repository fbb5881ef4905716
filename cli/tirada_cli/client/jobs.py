"""Running jobs on a server: start each, show its progress, save its files, and delete it."""

import json
import secrets
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import repeat, takewhile
from pathlib import Path
from typing import Any, TypeVar

import typer

from tirada_cli.client.characters import named_character
from tirada_cli.client.remote import Remote, ServerRefusal, connected, retrying
from tirada_cli.failures import Failure
from tirada_cli.files import made_folder
from tirada_cli.terminal import progress_bar

T = TypeVar("T")
Job = dict[str, Any]

_INTERRUPTED = 130
_OUTAGE_SECONDS = 60
"""How long a server that has answered once is waited for."""
_FIRST_POLL, _LONGEST_POLL = 0.02, 0.5
_FINAL = ("SUCCEEDED", "FAILED", "CANCELLED")


@dataclass(slots=True)
class JobResult:
    """The jobs of one command, as they were last seen, and the files that it saved."""

    jobs: list[Job] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    preview: dict[str, Any] | None = None
    """Of a roster that was only tried."""


def warn_of(answer: dict[str, Any]) -> None:
    for warning in answer["warnings"]:
        typer.echo(f"Warning: {warning['message']}", err=True)


@dataclass(slots=True)
class JobClient:
    """Runs the jobs of one command on a server."""

    remote: Remote
    out: Path | None
    timeout: float | None
    outcome: JobResult
    deletable: list[str] = field(default_factory=list)
    """The ids of jobs that hold nothing more that we want."""

    def character(self, name: str) -> str:
        """What a request calls the character that has this name or id."""
        return named_character(self.remote, name)

    def run(self, title: str, path: str, *, key: str | None = None, save: bool = True, **request: Any) -> Job:
        """Start a job, wait for it and save its files. Raises `Failure` unless it succeeds."""
        if save:
            require_writable(self.out)
        headers = {"Idempotency-Key": (key or secrets.token_hex(16)).encode()}
        self.outcome.jobs.append(self._retrying(lambda: self._call("POST", path, headers=headers, **request)))
        job = self._follow(title)
        warn_of(job)
        if job["status"] != "SUCCEEDED":
            self._let_go(job)
            raise Failure(job["error"] or "The job was cancelled.")
        if save:
            self._save(job)
        self.deletable.append(job["id"])
        return job

    def preview_roster(self, content: bytes, query: dict[str, str]) -> dict[str, Any]:
        return self.remote.ask(
            "POST", "/v1/rosters", "faults", content=content, params=query | {"dryRun": "true"}
        )

    def delete_finished(self) -> None:
        for id in self.deletable:
            try:
                self.remote.request("DELETE", f"/v1/jobs/{id}")
            except Failure as failure:
                typer.echo(f"Warning: job {id} was not deleted, and is left to expire. {failure}", err=True)

    def _follow(self, title: str) -> Job:
        job, pause, started = self.outcome.jobs[-1], _FIRST_POLL, time.monotonic()
        path = f"/v1/jobs/{job['id']}"
        try:
            with progress_bar() as bar:
                line = bar.add_task(title, total=job["progress"]["total"])
                while True:
                    waiting = " (waiting for a worker)" * (job["status"] == "QUEUED")
                    bar.update(line, completed=job["progress"]["done"], description=title + waiting)
                    if job["status"] in _FINAL:
                        return job
                    if self.timeout is not None and time.monotonic() - started > self.timeout:
                        self._cancel(path)
                        raise Failure(f"Gave up after {self.timeout:g} s{waiting}, and cancelled the job.")
                    time.sleep(pause := min(_LONGEST_POLL, pause * 1.5))
                    job = self.outcome.jobs[-1] = self._retrying(lambda: self._call("GET", path))
        except KeyboardInterrupt:
            with suppress(Failure):
                self._cancel(path)
            raise

    def _cancel(self, path: str) -> None:
        self.outcome.jobs[-1] = self._call("POST", f"{path}/cancel")
        warn_of(self.outcome.jobs[-1])
        self._let_go(self.outcome.jobs[-1])

    def _let_go(self, stopped: Job) -> None:
        """A job that has left characters is kept, since only it knows which they are."""
        if stopped["savedCount"]:
            typer.echo(
                f"To take back the characters that it added, run: tirada undo {stopped['id']}", err=True
            )
        else:
            self.deletable.append(stopped["id"])

    def _save(self, job: Job) -> None:
        for file in job["files"]:
            self.out = self.out or made_folder(Path(f"tirada-{job['id']}"))
            self._download(file["url"], self.out / Path(file["name"]).name)

    def _download(self, url: str, target: Path) -> None:
        # The server's public address may not be the one that works from here, and no other is to get the token.
        path = url[url.rindex("/files/") :]
        try:
            self._retrying(lambda: self.remote.download(path, target))
        except Failure as failure:
            raise Failure(
                f"{failure} Job {self.outcome.jobs[-1]['id']} keeps its files until it expires."
            ) from None
        self.outcome.files.append(target)

    def _call(self, method: str, path: str, **request: Any) -> Job:
        return self.remote.ask(method, path, "progress", **request)

    def _retrying(self, attempt: Callable[[], T]) -> T:
        deadline = time.monotonic() + (_OUTAGE_SECONDS if self.outcome.jobs else 0)
        return retrying(attempt, takewhile(lambda _: time.monotonic() < deadline, repeat(1)))


@contextmanager
def job_client(
    url: str, token: str | None, out: Path | None, timeout: float | None, *, keep: bool, as_json: bool
) -> Iterator[JobClient]:
    """Deletes its jobs from the server when the block ends, unless `keep`."""
    with told(as_json=as_json) as outcome, connected(url, token) as remote:
        client = JobClient(remote, out, timeout, outcome)
        try:
            yield client
        finally:
            if not keep:
                client.delete_finished()


@contextmanager
def told(*, as_json: bool) -> Iterator[JobResult]:
    """Tells the outcome when the block ends."""
    outcome, error = JobResult(), None
    # A scheduler stops a command with SIGTERM, and its job should not go on without it.
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield outcome
    except KeyboardInterrupt:
        error = {"detail": "Interrupted."}
        raise typer.Exit(_INTERRUPTED) from None
    except Failure as failure:
        error = failure.problem if isinstance(failure, ServerRefusal) else {"detail": str(failure)}
        raise
    finally:
        signal.signal(signal.SIGTERM, earlier)
        jobs, files = outcome.jobs, outcome.files
        if as_json:
            preview = {"preview": outcome.preview} if outcome.preview else {}
            typer.echo(json.dumps({"jobs": jobs, "files": list(map(str, files)), "error": error} | preview))
        elif files:
            more = f" and {len(files) - 3} more" * (len(files) > 3)
            typer.echo(f"Saved in {files[0].parent}: {', '.join(each.name for each in files[:3])}{more}")


def require_writable(out: Path | None) -> None:
    """Before any work is done."""
    folder = made_folder(out) if out else Path()
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Failure(f"Cannot write in {folder.absolute()}: {error.strerror}. Give another --out.") from None
