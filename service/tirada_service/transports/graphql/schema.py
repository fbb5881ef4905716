"""The schema."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache

import strawberry
from strawberry.schema.config import StrawberryConfig

from tirada_service.app import ACTIONS
from tirada_service.engine.declaration import Action, Operation
from tirada_service.transports.graphql.types import OutputTypes


@cache
def schema() -> strawberry.Schema:
    return schema_of(ACTIONS)


def schema_of(actions: Iterable[Action]) -> strawberry.Schema:
    types = OutputTypes(actions)
    date_time = strawberry.scalar(
        name="DateTime",
        description="ISO 8601. An answer is in UTC, and an argument says its zone.",
        serialize=lambda moment: moment.isoformat().replace("+00:00", "Z"),
    )
    return strawberry.Schema(
        query=types.root(Operation.QUERY),
        mutation=types.root(Operation.MUTATION),
        subscription=types.root(Operation.SUBSCRIPTION),
        types=types.implementations(),
        config=StrawberryConfig(scalar_map={datetime: date_time}),
    )
