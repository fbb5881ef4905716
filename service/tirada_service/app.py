"""What Tirada is made of: the one list of its features and its games. It loads no web code.

Every module in these packages is imported, and importing a module declares its actions and its commands.
"""

from importlib import import_module
from pkgutil import walk_packages

from tirada_service.engine.declaration import ACTIONS

__all__ = ["ACTIONS"]

_FEATURES = (
    "campaigns",
    "members",
    "accounts",
    "characters",
    "history",
    "erasure",
    "rolls",
    "encounters",
    "jobs",
    "rosters",
    "archives",
    "webhooks",
    "chat",
    "nodes",
)
_GAMES = ("two_d6", "d12")

for _name in (*(f"features.{each}" for each in _FEATURES), *(f"games.{each}" for each in _GAMES)):
    _package = import_module(f"tirada_service.{_name}")
    for _module in walk_packages(_package.__path__, f"{_package.__name__}."):
        import_module(_module.name)
