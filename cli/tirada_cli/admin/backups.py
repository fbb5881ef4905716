"""The work of `tirada backup` and `tirada restore`."""

from collections.abc import Sequence
from pathlib import Path
from typing import IO

import typer

from tirada_cli.admin.operating import operate
from tirada_cli.failures import Failure
from tirada_service.model.records import CampaignRecord
from tirada_service.settings import Settings
from tirada_service.store.archives.backups import BadBackup, campaigns_in, restore_backup
from tirada_service.store.archives.claims import CampaignExists
from tirada_service.store.archives.directory import find_campaign
from tirada_service.store.campaigns.store import Store
from tirada_service.store.erasures.eraser import finish_erasures


def restore(file: IO[bytes], data_dir: Path | None, only: Sequence[str], *, replace: bool) -> None:
    async def work(store: Store, _: Settings) -> None:
        for id in () if replace else names:
            if await find_campaign(store, id):
                raise CampaignExists(id)
        async for id in restore_backup(store, file, names, replace=replace):
            await finish_erasures(store, id)
            typer.echo(f'Restored {id} "{names[id]}".')

    try:
        names = _chosen(campaigns_in(file), only)
        operate(data_dir, work, may_start_empty=True)
    except BadBackup as error:
        raise Failure(f"Cannot restore that file: {error}.") from None
    except CampaignExists as id:
        raise Failure(
            f"Campaign {id} is already here. Give --replace to lose what it has gained since the backup, "
            "or choose others with --campaign."
        ) from None
    if not names:
        typer.echo("The backup holds no campaigns.")


def _chosen(campaigns: list[CampaignRecord], only: Sequence[str]) -> dict[str, str]:
    names, wanted = {each.id: each.name for each in campaigns}, {id.strip().lower() for id in only}
    if missing := sorted(wanted - names.keys()):
        raise Failure(f"The backup has no campaign with the id {missing[0]!r}.")
    return {id: name for id, name in names.items() if id in wanted or not wanted}
