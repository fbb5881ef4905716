"""The work of `tirada erase`."""

from pathlib import Path
from typing import Any

import typer

from tirada_cli.admin.operating import campaign_with_id, operate, require_consent
from tirada_rules.text import Language
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.operator import as_operator
from tirada_service.engine.service import Service
from tirada_service.features.erasure import actions
from tirada_service.settings import Settings
from tirada_service.store.campaigns.store import Store
from tirada_service.store.erasures.eraser import finish_erasures

_ACTIONS: dict[str, Any] = {
    "event": (actions.event_redact, actions.EventRedactInput),
    "member": (actions.member_erase, actions.MemberEraseInput),
    "character": (actions.character_delete, actions.CharacterDeleteInput),
}


def erase(subject: str, campaign_id: str, id: str, data_dir: Path | None, *, yes: bool) -> None:
    action, input = _ACTIONS[subject]

    async def work(store: Store, settings: Settings) -> None:
        caller = Caller(Service(settings, store), language=Language.EN)
        await as_operator(
            caller, campaign.id, action, input.model_construct(**{f"{subject}_id": id.strip().lower()})
        )
        await finish_erasures(store, campaign.id)

    campaign = operate(data_dir, lambda store, _: campaign_with_id(store, campaign_id))
    require_consent(f'erase {subject} {id} of "{campaign.name}"', yes=yes)
    operate(data_dir, work)
    typer.echo(f'Erased {subject} {id} of "{campaign.name}".')
