"""What a campaign keeps, apart from its history: its kinds of record. Importing one declares it."""

from tirada_service.model.records.account import AccountLink, AccountRecord, AccountTie
from tirada_service.model.records.base import RECORD_TYPES, Export, Record, record_type
from tirada_service.model.records.campaign import CampaignRecord, GameSystem, OriginRecord
from tirada_service.model.records.character import (
    SHEET_FIELDS,
    CharacterRecord,
    CharacterState,
    Numbering,
    Visibility,
    character_index,
    controlled_index,
)
from tirada_service.model.records.chat import ChatPreferences
from tirada_service.model.records.encounter import RUNNING, EncounterRecord, RunningEncounters
from tirada_service.model.records.erasure import BANS, Bans, Erasure, Subject
from tirada_service.model.records.event_status import EventStatus
from tirada_service.model.records.invitation import INVITATIONS, MOST_INVITATIONS, InvitationRecord
from tirada_service.model.records.lineage import BroughtAs, BroughtFrom
from tirada_service.model.records.member import (
    EXTERNAL_ID,
    MEMBERS,
    MOST_MEMBERS,
    ExternalIdRecord,
    MemberRecord,
    Role,
)
from tirada_service.model.records.token import MOST_TOKENS, TokenRecord
from tirada_service.model.records.webhook import MOST_WEBHOOKS, WEBHOOKS, WebhookFormat, WebhookRecord
