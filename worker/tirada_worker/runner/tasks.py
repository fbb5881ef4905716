"""Finding the task for an order. Each kind of job has a folder in the worker, with its task in task.py."""

from importlib import import_module
from importlib.resources import files
from typing import Any

from tirada_service.model.jobs.orders import Order
from tirada_worker.task import TASK_TYPES, Task

# On import, and so before the fork: no run has to load numpy or Typst.
for _folder in files("tirada_worker").iterdir():
    if _folder.joinpath("task.py").is_file():
        import_module(f"tirada_worker.{_folder.name}.task")


def task_type_for(order_type: type[Order]) -> type[Task[Any]]:
    return TASK_TYPES[order_type]
