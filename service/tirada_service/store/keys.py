"""Where everything is kept. A campaign's keys share one prefix.

tirada:format                      string  the format that the data has been brought to
tirada:campaigns                   set     ids of all campaigns
tirada:erasing                     set     ids of the campaigns with erasures under way
tirada:erased                      string  how many have ended since the server's files were last rewritten
tirada:tallies                     hash    the metrics of all processes
tirada:marker:RANDOM               string  lives until replicas have what came before it
tirada:markers                     string  how many of those have been written
tirada:c:ID:records                hash    record name -> JSON
tirada:c:ID:stamps                 hash    record name -> stamp; "history" -> the last event's id; "bytes" -> the
                                           size of its records and history; "commit" -> the last commit's stamp
tirada:c:ID:index:NAME             zset    entries that records declare, in lexical order
tirada:c:ID:reserved               hash    job id -> room held for its characters
tirada:c:ID:history                zset    the events, by id: see `campaigns/entries.py`
tirada:c:ID:history:NAME           string  ids of the events of one character, member or kind
tirada:c:ID:history:lookups        hash    the same for each idempotency key, and for each event that others cite
tirada:c:ID:erasing                hash    the erasures that reads must apply, since they are still under way
tirada:c:ID:eraser                 string  the process that is at them, and how far it has got; expires
tirada:c:ID:receipt:MEMBER:KEY     string  what an operation did; expires
tirada:c:ID:expiring               hash    second since 1970 -> the bytes of the receipts that have expired by then
tirada:c:shared:...                        the same for accounts, and any record or index whose name starts with "@"
tirada:founding:NAME               string  the campaign that a key made: see `campaigns/foundings.py`

`jobs/keys.py` lists the keys of jobs, `webhooks/` those of webhooks, `signing_keys.py` those of proofs, and
`archives/` those of exports and imports under way.
"""

ROOT = "tirada:"
FORMAT = f"{ROOT}format"
CAMPAIGNS = f"{ROOT}campaigns"
ANY_CAMPAIGN = f"{ROOT}c:"
"""How the keys of every campaign start."""
ERASING, ERASED = f"{ROOT}erasing", f"{ROOT}erased"
WEBHOOKS_DUE = f"{ROOT}webhooks:schedule"
SIGNING_KEYS, WITHDRAWN_KEYS = f"{ROOT}signing-keys", f"{ROOT}withdrawn-keys"
CHANGES = f"{ROOT}bell"
"""The channel on which every commit publishes its campaign's id."""
SHARED = "shared"
"""Stands for a campaign's id, for what belongs to none. commit.lua, load.lua and unchanged.lua spell it out."""


def prefix(campaign_id: str) -> str:
    return f"{ANY_CAMPAIGN}{campaign_id}:"


def records(campaign_id: str) -> str:
    return f"{prefix(campaign_id)}records"


def stamps(campaign_id: str) -> str:
    return f"{prefix(campaign_id)}stamps"


def history(campaign_id: str) -> str:
    return f"{prefix(campaign_id)}history"


def erasing(campaign_id: str) -> str:
    return f"{prefix(campaign_id)}erasing"


def index(campaign_id: str, name: str) -> str:
    return f"{prefix(SHARED if name.startswith('@') else campaign_id)}index:{name}"


def claim(campaign_id: str) -> str:
    return f"{ROOT}claim:{campaign_id}"


def reserved(campaign_id: str) -> str:
    return f"{prefix(campaign_id)}reserved"
