"""Signing in: as a new account, by an app's own id, or by an identity token."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Annotated

from pydantic import Field

from tirada_rules.house_rules import HouseRules
from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.tokens import ROLE_LABELS, issue_account_token
from tirada_service.engine.declaration import PERSON, Payload, Route, mutation
from tirada_service.engine.errors.refusals import require_not_both
from tirada_service.engine.errors.request_errors import admin_key_needed
from tirada_service.engine.fields import AS_GIVEN, Key, OptionalName
from tirada_service.engine.inputs import Input
from tirada_service.engine.transaction import found_campaign
from tirada_service.model.ids import hashed, new_id
from tirada_service.model.records import (
    MOST_TOKENS,
    AccountLink,
    AccountRecord,
    AccountTie,
    CampaignRecord,
    GameSystem,
    MemberRecord,
    Role,
)
from tirada_service.model.records.account import identity_index
from tirada_service.store import keys
from tirada_service.store.accounts.directory import account_with
from tirada_service.store.campaigns.commits import Commit, Quota
from tirada_service.store.campaigns.reads import ReadSet

_IDENTITY_LASTS = timedelta(days=30)
_HOME = Text("Mis personajes", "My characters")


class AccountSignInInput(Input):
    """With neither `externalId` nor `idToken`, a new account for one device. That takes what `campaignCreate` does."""

    external_id: Annotated[Key, AS_GIVEN] | None = None
    """An app's own id for its user. It takes the admin key."""
    id_token: Annotated[str, Field(max_length=16_384)] | None = None
    """An identity token of the server's OpenID Connect provider. The token that it gets lasts 30 days."""
    label: OptionalName = None
    """What a new account is called."""
    token_label: OptionalName = None
    """What this token is for, such as a phone."""
    system: GameSystem = GameSystem.TWO_D6
    """The game of a new account's home."""


@dataclass(frozen=True, slots=True)
class AccountSignInPayload(Payload):
    """The answer of `accountSignIn`."""

    account_id: str
    """The account."""
    token: str
    """The bearer token, for all its campaigns. It is not shown again."""
    token_id: str
    """The id by which it is revoked."""


class _Overtaken(Exception):
    """Another request has made or deleted the account of that identity."""


@mutation(PERSON, Route("POST /v1/accounts/sign-in", {"label": "Ana"}, status=201, location="/v1/account"))
async def account_sign_in(caller: Caller, input: AccountSignInInput) -> AccountSignInPayload:
    """Get a token of an account, which is made if need be. Past 50 tokens, its oldest ends."""
    caller.service.rate_limit.charge_sign_in(caller.network)
    identity = await _identity(caller, input)
    expires_at = None if input.id_token is None else datetime.now(UTC) + _IDENTITY_LASTS
    answer: AccountSignInPayload

    def signing_in(account: AccountRecord) -> Commit:
        nonlocal answer
        account, token = issue_account_token(account, input.token_label, expires_at)
        answer = AccountSignInPayload(account.id, token, account.tokens[-1].id)
        return Commit([replace(account, tokens=account.tokens[-MOST_TOKENS:])])

    def returning(id: str, reads: ReadSet) -> Commit:
        if (account := reads.get(AccountRecord, id)) is None or account.deleted:
            raise _Overtaken
        return signing_in(account)

    def founding(home_id: str, _: ReadSet) -> Commit:
        account = AccountRecord(new_id(), home_id, input.label, identity, trusted=caller.is_admin)
        label = input.label or ROLE_LABELS[Role.GM][caller.language]
        member = MemberRecord(new_id(), Role.GM, label, account=AccountTie(account.id, home_id, home=True))
        home = CampaignRecord(home_id, _HOME[caller.language], input.system, datetime.now(UTC), HouseRules())
        commit = signing_in(account)
        commit.records += [
            replace(home, restricted=not caller.may_sign_up),
            member,
            AccountLink(AccountLink.id_for(home_id, account.id), member.id),
        ]
        if identity:
            holders = keys.index(keys.SHARED, identity_index(identity))
            commit.quotas.append(Quota((holders,), 1, 1, lambda _: _Overtaken()))
        return commit

    while True:
        try:
            if identity and (known := await account_with(caller.store, identity)):
                await caller.store.transact(known.home_id, [known.record_name], partial(returning, known.id))
            else:
                await found_campaign(caller, "accountSignIn", input, None, founding)
        except _Overtaken:
            continue
        return answer


async def _identity(caller: Caller, input: AccountSignInInput) -> str | None:
    """None for a new account that only its tokens reach."""
    require_not_both(input, "external_id", "id_token")
    if input.id_token is not None:
        provider = caller.service.identities
        return hashed("provider", await provider.subject_of(input.id_token.strip()), provider.issuer or "")
    if input.external_id is not None:
        if not caller.is_admin:
            es = "Entrar con externalId requiere la clave de administración como token."
            en = "Signing in by externalId takes the admin key as the bearer token."
            raise admin_key_needed(caller.token, es, en)
        return app_identity(input.external_id)
    if not await caller.may_create_campaigns():
        es = "En este servidor, una cuenta nueva requiere idToken, o la clave de administración como token."
        en = "On this server, a new account takes an idToken, or the admin key as the bearer token."
        raise admin_key_needed(caller.token, es, en)
    return None


def app_identity(external_id: str) -> str:
    return hashed("app", external_id)
