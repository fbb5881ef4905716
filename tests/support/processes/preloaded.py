"""What the fork server loads, once: all of the `tirada` command, and its GraphQL schema."""

import gc
import pkgutil
from importlib import import_module

import tirada_cli

gc.disable()
for module in pkgutil.walk_packages(tirada_cli.__path__, "tirada_cli."):
    if not module.name.endswith("__main__"):
        import_module(module.name)
import_module("tirada_worker.runner.process")
import_module("tirada_service.transports.graphql.schema").schema()
gc.freeze()
gc.enable()
