"""The rules in brief, as a campaign plays them."""

from tirada_rules import reference
from tirada_rules.reference import RuleTopic
from tirada_rules.refusals import in_field
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import ANYONE, Route, query
from tirada_service.engine.fields import OptionalName
from tirada_service.engine.inputs import Input
from tirada_service.model.records import CampaignRecord, GameSystem

_TOPICS = {GameSystem.TWO_D6: reference.TWO_D6, GameSystem.D12: reference.D12}


class RulesArguments(Input):
    topic: OptionalName = None
    """A topic's id or title, or a word that it explains, such as `carga` or `critical`. With none, all of them."""
    system: GameSystem | None = None
    """The game. By default the campaign's or, with no token, the 2d6 game."""


@query(ANYONE, Route("GET /v1/rules"))
async def rules(caller: Caller, input: RulesArguments) -> list[RuleTopic]:
    """The rules in a paragraph for each topic, with the house rules that change them. No token needed."""
    campaign = None if caller.token is None else (await caller.seat()).campaign
    with in_field("topic"):
        return rule_topics(campaign, input.topic, input.system)


def rule_topics(
    campaign: CampaignRecord | None, topic: str | None = None, system: GameSystem | None = None
) -> list[RuleTopic]:
    topics = _TOPICS[system or (campaign.system if campaign else GameSystem.TWO_D6)]
    chosen = [reference.find(topics, topic)] if topic else topics
    return [each.as_played(campaign.house_rules if campaign else None) for each in chosen]
