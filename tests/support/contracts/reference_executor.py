"""The schema as graphql-core's own executor needs it. Requests are served from plans, which are held to its answers."""

from functools import cache, partial

from graphql import is_interface_type, is_object_type

from tirada_service.app import ACTIONS
from tirada_service.engine.declaration import Operation, reader_of
from tirada_service.shapes import public_name
from tirada_service.transports.graphql.resolvers import resolver_of
from tirada_service.transports.graphql.schema import schema_of


@cache
def executable_api():
    return executable(ACTIONS)


def executable(actions):
    """A schema of its own, with a resolver for each field. The context of an execution is its `Caller`."""
    schema = schema_of(actions)._schema
    for kind in schema.type_map.values():
        if is_interface_type(kind):
            kind.resolve_type = lambda value, *_: public_name(type(value))
        elif is_object_type(kind):
            kind.is_type_of = None  # Strawberry's looks for instances of its own classes.
            for field in kind.fields.values():
                if resolver := resolver_of(field):
                    field.resolve = partial(_resolve, resolver)
                    if resolver.action and resolver.action.operation is Operation.SUBSCRIPTION:
                        field.subscribe, field.resolve = field.resolve, lambda value, *_, **__: value
    return schema


def _resolve(resolver, parent, info, /, **arguments):
    if resolver.action is None:
        return resolver.read(parent, info.context.language)
    return resolver.act(reader_of(parent, info.context), parent, arguments)
