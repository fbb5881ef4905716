"""The work of `tirada accounts`."""

from datetime import UTC, datetime
from pathlib import Path

import typer

from tirada_cli.admin.operating import operate, require_consent
from tirada_cli.failures import Failure
from tirada_service.engine.service import Service
from tirada_service.features.accounts.deleting import delete_account
from tirada_service.model.ids import microsecond_of
from tirada_service.model.records.account import ALL_ACCOUNTS
from tirada_service.model.records.token import unexpired
from tirada_service.settings import Settings
from tirada_service.store.accounts.directory import accounts_in, find_account, list_memberships
from tirada_service.store.campaigns.store import Store
from tirada_service.store.erasures.eraser import finish_erasures

_ROW = "{:<24}  {:<10}  {:>9}  {:>6}  {:<24}  {}"


def list_accounts(data_dir: Path | None) -> None:
    async def work(store: Store, _: Settings) -> None:
        typer.echo(_ROW.format("ID", "MADE", "CAMPAIGNS", "TOKENS", "HOME", "LABEL"))
        async for each in accounts_in(store, ALL_ACCOUNTS):
            made = datetime.fromtimestamp(microsecond_of(each.id) / 1e6, UTC)
            counts = (await list_memberships(store, each.id, 0)).total, len(unexpired(each.tokens))
            typer.echo(_ROW.format(each.id, f"{made:%Y-%m-%d}", *counts, each.home_id, each.label or "-"))

    operate(data_dir, work)


def delete(id: str, data_dir: Path | None, *, yes: bool) -> None:
    async def work(store: Store, settings: Settings) -> None:
        for campaign_id in await delete_account(Service(settings, store), id):
            await finish_erasures(store, campaign_id)

    id = id.strip().lower()
    if (account := operate(data_dir, lambda store, _: find_account(store, id))) is None:
        raise Failure(f"There is no account with the id {id!r}. `tirada accounts list` shows them.")
    named = f'account {id} "{account.label}"' if account.label else f"account {id}"
    require_consent(f"delete {named}", yes=yes)
    operate(data_dir, work)
    typer.echo(f"Deleted {named}.")
