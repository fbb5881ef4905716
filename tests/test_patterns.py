"""In Debian 12's Python, `(?:ab|c)*+` keeps what its last, failed try consumed. `(?>ab|c)*+` is right in all."""

import pkgutil
import re
from importlib import import_module
from re import _constants, _parser

PACKAGES = ("tirada_rules", "tirada_service", "tirada_worker", "tirada_cli")
SAFE_TO_REPEAT = {
    getattr(_constants, name) for name in ("ATOMIC_GROUP", "IN", "LITERAL", "NOT_LITERAL", "ANY")
}


def misreads(part):
    match part:
        case (_constants.POSSESSIVE_REPEAT, (_, _, body)) if (
            len(body) > 1 or body[0][0] not in SAFE_TO_REPEAT
        ):
            return True
        case tuple() | list() | _parser.SubPattern():
            return any(map(misreads, part))
    return False


def test_a_possessive_group_that_is_not_atomic_is_found():
    assert [misreads(_parser.parse(each)) for each in ("x(y|(?:ab|c)*+)", "x(y|(?>ab|c)*+)")] == [True, False]


def test_no_pattern_is_misread_by_an_early_python():
    modules = (
        each.name
        for name in PACKAGES
        for each in pkgutil.walk_packages(import_module(name).__path__, f"{name}.")
        if not each.name.endswith("__main__")
        and ".discord_bot" not in each.name  # Importing discord.py warns.
    )
    found = {
        each
        for name in modules
        for each in vars(import_module(name)).values()
        if isinstance(each, re.Pattern)
    }
    assert len(found) > 50
    assert [each.pattern for each in found if misreads(_parser.parse(each.pattern, each.flags))] == []
