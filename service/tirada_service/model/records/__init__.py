"""What a campaign keeps, apart from its history: a file for each kind of record. Importing one declares it."""

from tirada_service.model.records.base import RECORD_TYPES, Export, Record, record_type
from tirada_service.model.records.campaign import CampaignRecord, GameSystem
from tirada_service.model.records.character import (
    SHEET_FIELDS,
    CharacterRecord,
    CharacterState,
    Visibility,
    character_index,
    controlled_index,
)
from tirada_service.model.records.chat import ChatPreferences
from tirada_service.model.records.encounter import RUNNING, EncounterRecord, RunningEncounters
from tirada_service.model.records.event_status import EventStatus
from tirada_service.model.records.external_id import EXTERNAL_ID, ExternalIdRecord
from tirada_service.model.records.member import (
    MEMBERS,
    MOST_MEMBERS,
    MOST_TOKENS,
    MemberRecord,
    Role,
    TokenRecord,
)
from tirada_service.model.records.numbering import Numbering
from tirada_service.model.records.origin import OriginRecord
from tirada_service.model.records.webhook import MOST_WEBHOOKS, WEBHOOKS, WebhookFormat, WebhookRecord

__all__ = [
    "EXTERNAL_ID",
    "MEMBERS",
    "MOST_MEMBERS",
    "MOST_TOKENS",
    "MOST_WEBHOOKS",
    "RECORD_TYPES",
    "RUNNING",
    "SHEET_FIELDS",
    "WEBHOOKS",
    "CampaignRecord",
    "CharacterRecord",
    "CharacterState",
    "ChatPreferences",
    "EncounterRecord",
    "EventStatus",
    "Export",
    "ExternalIdRecord",
    "GameSystem",
    "MemberRecord",
    "Numbering",
    "OriginRecord",
    "Record",
    "Role",
    "RunningEncounters",
    "TokenRecord",
    "Visibility",
    "WebhookFormat",
    "WebhookRecord",
    "character_index",
    "controlled_index",
    "record_type",
]
