"""The API's own names, which mean nothing to someone at the table."""

import re

from tests.support.client import SCHEMA

_WORDS_TOO = {"GM", "NPC", "PDF", "CSV", "XLSX", "JSON", "JSONL", "ZIP", "A4"}
_DECLARED = {
    name
    for kind in SCHEMA.type_map.values()
    for name in getattr(kind, "fields", None) or getattr(kind, "values", ())
}
# A field of one lowercase word cannot be told from that word.
API_NAMES = {name for name in _DECLARED if not name.islower()} - _WORDS_TOO


def api_names_in(text):
    return sorted(API_NAMES.intersection(re.findall(r"\w+", text)))
