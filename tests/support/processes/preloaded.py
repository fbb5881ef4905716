"""What the fork server loads, once: the `tirada` command but for its extras, and its GraphQL schema."""

import gc
import pkgutil
from importlib import import_module

import tirada_cli

gc.disable()
for module in pkgutil.walk_packages(tirada_cli.__path__, "tirada_cli."):
    if module.name.split(".")[1] not in ("__main__", "assistant", "discord_bot"):
        import_module(module.name)
import_module("tirada_worker.runner.process")
import_module("tirada_service.transports.graphql.schema").schema()
gc.freeze()
gc.enable()
