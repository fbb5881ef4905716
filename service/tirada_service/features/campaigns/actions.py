"""Starting a campaign, reading it and changing its house rules."""

from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field
from pydantic.alias_generators import to_camel

from tirada_rules.dice import canonical
from tirada_rules.house_rules import HEALING_RULES, HouseRules, MagicRule, describe_rule
from tirada_rules.limits import Limits
from tirada_rules.refusals import in_field
from tirada_rules.text import Text, join, say
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.issuing import TokenIssue
from tirada_service.engine.access.joining import ready_to_join, with_account
from tirada_service.engine.access.tokens import ROLE_LABELS
from tirada_service.engine.declaration import GM, MEMBER, PERSON, Payload, Route, mutation, query
from tirada_service.engine.errors.request_errors import admin_key_needed
from tirada_service.engine.fields import ExternalId, Key, Name, OptionalName, OptionalNotation
from tirada_service.engine.inputs import Input, KeyedInput, VersionedInput
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation, found_campaign
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.features.campaigns.annotations import AnnotatingInput
from tirada_service.features.campaigns.views import Campaign
from tirada_service.model.ids import new_id
from tirada_service.model.records import CampaignRecord, ExternalIdRecord, GameSystem, MemberRecord, Role
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.reads import ReadSet


@query(MEMBER, Route("GET /v1/campaign"))
async def campaign(caller: Caller, _: Input) -> Campaign:
    """The campaign of the caller's token. For an account, the one in the header `Tirada-Campaign`, or its home."""
    return Campaign.of(await caller.seat())


class HouseRulesInput(Input):
    """House rules to change. Those left out stay as they are, or take their default."""

    allow_overload: bool | None = None
    """Let characters buy or accept more than their maximum load. False by default."""
    shot_modifiers_stack: bool | None = None
    """A small size, movement and cover add 2 each to a shot, rather than 2 once. True by default."""
    critical_doubles_damage: bool | None = None
    """A critical hit in the 2d6 game doubles damage before absorption. False by default."""
    track_ammunition: bool | None = None
    """A bow needs arrows and spends them. True by default."""
    sell_percent: Annotated[int, Field(ge=0, le=100)] | None = None
    """The share of the price that the shop pays. 50 by default."""
    magic_rule: MagicRule | None = None
    """How the d12 game sets a spell's target. TAGS by default."""
    players_enter_dice: bool | None = None
    """Let players enter the faces of physical dice. False by default."""
    players_keep_sheets: bool | None = None
    """Let players use the GM's tools on their own characters, and bring characters in. False by default."""
    rest_healing: OptionalNotation = None
    """The amount or the dice that rest and the inn heal. Only a GM may then name others. Null unsets it."""
    herb_healing: OptionalNotation = None
    """The same for herbs, and for any other item that heals."""

    def unset(self) -> list[str]:
        """The rules that were sent as null or blank, and can hold nothing."""
        return [name for name in HEALING_RULES if name in self.model_fields_set and not getattr(self, name)]


def _amended(rules: HouseRules, changes: HouseRulesInput | None, limits: Limits) -> HouseRules:
    if changes is None:
        return rules
    values: dict[str, Any] = changes.model_dump(exclude_none=True) | dict.fromkeys(changes.unset())
    for name, notation in changes.given(*HEALING_RULES).items():
        with in_field("houseRules", to_camel(name)):
            values[name] = canonical(notation, limits)
    return replace(rules, **values)


class CampaignCreateInput(KeyedInput):
    """A new campaign. With the admin key, its idempotency key counts only from 32 characters. With no token,
    only if it is `secret:` and 32 more."""

    name: Name
    """Its name."""
    system: GameSystem = GameSystem.TWO_D6
    """The game that it plays, for good."""
    house_rules: HouseRulesInput | None = None
    """Its house rules."""
    gm_label: OptionalName = None
    """What the history calls its GM. "DJ" or "GM" by default, by the language."""
    key: Key | None = None
    """An account's own name for its membership, such as a channel's id. No other of its memberships may have it."""
    delegate: bool = False
    """The caller, such as a chat's bot, may act there for others, with the header `Tirada-On-Behalf-Of`."""
    gm_external_id: ExternalId | None = None
    """Makes the person with this external id a GM too. `gmLabel` is then that person's."""


@dataclass(frozen=True, slots=True)
class CampaignCreatePayload(Payload):
    """The answer of `campaignCreate`."""

    campaign: Campaign
    """The campaign."""
    token: str
    """The GM's. Keep it: only a retry shows it again. An account needs none but its own."""
    token_id: str
    """The id by which that token is revoked."""


async def require_signup(caller: Caller) -> None:
    """Whoever makes a campaign needs the admin key or an account made with it, unless the server is local or open."""
    if await caller.may_create_campaigns():
        return
    es = "En este servidor, crear una campaña requiere la clave de administración como token."
    en = "On this server, creating a campaign takes the admin key as the bearer token."
    raise admin_key_needed(caller.token, es, en)


@mutation(PERSON, Route("POST /v1/campaigns", {"name": "La Marca"}, status=201, location="/v1/campaign"))
async def campaign_create(caller: Caller, input: CampaignCreateInput) -> CampaignCreatePayload:
    """Start a campaign, and become its GM. Where the server says so, the bearer token must be its admin key."""
    await require_signup(caller)
    await ready_to_join(caller, input.key)
    issue = TokenIssue(caller, input.idempotency_key)
    rules = _amended(HouseRules(), input.house_rules, caller.budget.limits)
    label = input.gm_label or ROLE_LABELS[Role.GM][caller.language]

    def decide(id: str, reads: ReadSet) -> Commit:
        account, token = caller.account_in(reads) if caller.has_account else (None, None)
        own_label = label if input.gm_external_id is None else (account and account.label) or "Bot"
        founder = MemberRecord(new_id(), Role.GM, own_label)
        commit = issue.commit(
            id, founder, delegate=input.delegate, expires_at=token.expires_at if token else None
        )
        if account:
            with_account(commit, caller, reads, id, key=input.key, delegate=input.delegate)
        if input.gm_external_id is not None:
            person = MemberRecord(new_id(), Role.GM, label, external_id=input.gm_external_id)
            commit.records += [
                person,
                ExternalIdRecord(ExternalIdRecord.id_for(input.gm_external_id), person.id),
            ]
        commit.put(CampaignRecord(id, input.name, input.system, datetime.now(UTC), rules))
        return commit

    id, committed = await found_campaign(caller, "campaignCreate", input, issue.name, decide)
    issued = await issue.issued(id, committed)
    return CampaignCreatePayload(await Campaign.read_by(caller.at(id, issued.token)), issued.token, issued.id)


class CampaignEditInput(AnnotatingInput, VersionedInput):
    """Changes to a campaign. What is left out stays as it is."""

    name: Name | None = None
    """Its new name."""
    house_rules: HouseRulesInput | None = None
    """House rules to change. Past events keep the ones that bore on them."""

    def fingerprinted(self) -> str:
        return super().fingerprinted() + ",".join(self.house_rules.unset() if self.house_rules else ())


@event_mutation(EventPayload, GM, Route("PATCH /v1/campaign", {"houseRules": {"sellPercent": 40}}))
def campaign_edit(table: AnyTable, input: CampaignEditInput) -> Report:
    """Rename the campaign, or change its house rules, its metadata or its notes."""
    before = table.seat.campaign
    input.require_version(before.version, before.name)
    rules = _amended(before.house_rules, input.house_rules, table.limits)
    after = replace(before, name=input.name or before.name, house_rules=rules)
    after = table.put(input.annotated(after, table.seat))
    changes = [Text(f"«{after.name}»", f'"{after.name}"')] if after.name != before.name else []
    for rule in fields(HouseRules):
        if (value := getattr(after.house_rules, rule.name)) != getattr(before.house_rules, rule.name):
            changes.append(describe_rule(rule.name, value))
    if after.metadata != before.metadata:
        changes.append(Text("los metadatos", "the metadata"))
    if after.gm_notes != before.gm_notes and not changes:  # Then the event is secret.
        changes.append(Text("sus notas", "the notes"))
    what = join(", ", changes) if changes else Text("sin cambios", "no change")
    return Report(say("El DJ cambia la campaña: {what}.", "The GM changes the campaign: {what}.", what=what))
