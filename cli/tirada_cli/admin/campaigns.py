"""The work of `tirada campaigns`."""

from pathlib import Path

import typer

from tirada_cli.admin.operating import campaign_with_id, operate, require_consent
from tirada_service.features.archives.campaigns import require_no_home, rescue_token
from tirada_service.settings import Settings
from tirada_service.store.archives.claims import delete_campaign, sweep
from tirada_service.store.archives.directory import Overview, overviews
from tirada_service.store.campaigns.store import Store

_ROW = "{:<24}  {:<6}  {:>7}  {:>10}  {:>9}  {:<11}  {}"
_SIZE_ROW = "{:<24}  {:>12}  {:>5}  {}"


def list_campaigns(data_dir: Path | None) -> None:
    async def work(store: Store, _: Settings) -> list[Overview]:
        return [each async for each in overviews(store)]

    found = operate(data_dir, work)
    typer.echo(_ROW.format("ID", "GAME", "MEMBERS", "CHARACTERS", "EVENTS", "LAST PLAYED", "NAME"))
    for each in found:
        campaign, played = each.campaign, f"{each.last_played:%Y-%m-%d}" if each.last_played else "-"
        counts = (each.members, each.characters, each.events)
        typer.echo(_ROW.format(campaign.id, campaign.system, *counts, played, campaign.name))


def list_sizes(data_dir: Path | None) -> None:
    async def work(store: Store, settings: Settings) -> list[tuple[str, int, str, str]]:
        quota, rows = settings.max_campaign_bytes, []
        async for each in overviews(store):
            size = await store.size(each.campaign.id)
            rows.append(
                (each.campaign.id, size, f"{size * 100 // quota}%" if quota else "-", each.campaign.name)
            )
        return sorted(rows, key=lambda row: -row[1])

    for row in [("ID", "BYTES", "QUOTA", "NAME"), *operate(data_dir, work)]:
        typer.echo(_SIZE_ROW.format(*row))


def delete(id: str, data_dir: Path | None, *, yes: bool) -> None:
    async def work(store: Store, _: Settings) -> None:
        await require_no_home(store, campaign.id)
        await delete_campaign(store, campaign.id)
        await sweep(store)

    campaign = operate(data_dir, lambda store, _: campaign_with_id(store, id))
    require_consent(f'delete "{campaign.name}"', yes=yes)
    operate(data_dir, work)
    typer.echo(f'Deleted "{campaign.name}".')


def new_token(id: str, member_id: str | None, data_dir: Path | None) -> tuple[str, str]:
    """Gives whose it is, in a sentence, and the token."""

    async def work(store: Store, _: Settings) -> tuple[str, str]:
        campaign = await campaign_with_id(store, id)
        gm, token = await rescue_token(store, campaign.id, member_id)
        return f'A new token for {gm.label}, a GM of "{campaign.name}". It is not shown again.', token

    return operate(data_dir, work)
