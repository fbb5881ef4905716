"""From a document to a plan: its fields with fragments merged, within the limits, ready to run many times."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLField,
    GraphQLIncludeDirective,
    GraphQLInterfaceType,
    GraphQLObjectType,
    GraphQLSchema,
    GraphQLSkipDirective,
    InlineFragmentNode,
    NamedTypeNode,
    OperationDefinitionNode,
    OperationType,
    SelectionSetNode,
    get_argument_values,
    get_directive_values,
    get_named_type,
    get_nullable_type,
    is_list_type,
    is_non_null_type,
)
from graphql.execution.values import VariableValues

from tirada_rules.text import Text
from tirada_service.engine.errors.request_errors import (
    RequestError,
    RequestErrorCode,
    bad_request,
    over_limit,
)
from tirada_service.engine.views.pages import DEFAULT_PAGE, page_too_large
from tirada_service.settings import Settings
from tirada_service.transports.graphql.resolvers import Resolver, resolver_of

# The standard introspection query nests `ofType` nine times, and no limit on data should refuse it.
_INTROSPECTION_DEPTH = 20
_LONGEST_ALIAS = 100


@dataclass(slots=True)
class FieldStep:
    """One field of the answer."""

    key: str
    nodes: list[FieldNode]
    """Each place where the document asks for it."""
    definition: GraphQLField
    owner: GraphQLObjectType
    resolver: Resolver | None
    many: bool
    required: bool
    steps: list["FieldStep"] | None = None
    """For an object, the fields asked of it. `@skip` may have left none."""
    steps_by_type: dict[str, list["FieldStep"]] | None = None
    """For an interface, the fields asked of each type that implements it."""
    scalar: type | None = None
    """For one scalar or enum, the class whose instances the JSON encoder writes as GraphQL would."""
    waits: bool = False
    """Whether it, or a field beneath it, calls an action or reads storage."""
    waits_beneath: bool = False
    attribute: str | None = None
    """Set where reading it is no more than taking this attribute of its parent."""
    repeated: bool = False
    """Whether another alias may read the same field of the same parent."""

    @property
    def name(self) -> str:
        return self.nodes[0].name.value

    @property
    def branches(self) -> Iterable[list["FieldStep"]]:
        """The fields beneath it, for each type that its value may have."""
        return self.steps_by_type.values() if self.steps_by_type else (self.steps or [],)

    def arguments(self, variables: VariableValues | None) -> dict[str, Any]:
        return get_argument_values(self.definition, self.nodes[0], variables)


class Planner:
    """Plans one operation of a valid document."""

    def __init__(
        self,
        schema: GraphQLSchema,
        fragments: dict[str, FragmentDefinitionNode],
        variables: VariableValues,
        settings: Settings,
    ) -> None:
        self._schema, self._settings = schema, settings
        self._fragments, self._variables = fragments, variables
        self.size = 0
        self.conditional = False
        """Whether `@skip` or `@include` had a say, so that other variables may need another plan."""

    def plan(self, operation: OperationDefinitionNode) -> list[FieldStep]:
        root = self._schema.get_root_type(operation.operation)
        assert root, "the schema has all three"
        steps = self._steps(root, [operation.selection_set], depth=1, repeated=False)
        limit = self._settings.max_graphql_mutations
        if operation.operation is OperationType.MUTATION and len(steps) > limit:
            raise over_limit(Text("mutaciones", "mutations"), limit, "max_graphql_mutations")
        # graphql-core lets `{ }` through.
        if operation.operation is OperationType.SUBSCRIPTION and not steps:
            raise bad_request("Una suscripción debe pedir un campo.", "A subscription must select one field.")
        return steps

    def _steps(
        self, owner: GraphQLObjectType, selections: Iterable[SelectionSetNode], depth: int, repeated: bool
    ) -> list[FieldStep]:
        deepest = self._settings.max_graphql_depth
        if depth > (max(deepest, _INTROSPECTION_DEPTH) if owner.name.startswith("__") else deepest):
            raise too_deep(self._settings)
        merged: dict[str, list[FieldNode]] = {}
        spread: set[str] = set()
        for selection in selections:
            for node in self._fields(owner, selection, spread):
                merged.setdefault((node.alias or node.name).value, []).append(node)
        aliases = Counter(nodes[0].name.value for nodes in merged.values())
        return [
            self._step(owner, key, nodes, depth, repeated or aliases[nodes[0].name.value] > 1)
            for key, nodes in merged.items()
        ]

    def _step(
        self, owner: GraphQLObjectType, key: str, nodes: list[FieldNode], depth: int, repeated: bool
    ) -> FieldStep:
        # The answer repeats an alias for each entry of a list.
        if nodes[0].alias and len(key) > _LONGEST_ALIAS:
            raise RequestError(
                RequestErrorCode.LIMIT_EXCEEDED,
                f"Un alias tiene como mucho {_LONGEST_ALIAS} caracteres.",
                f"An alias has at most {_LONGEST_ALIAS} characters.",
            )
        definition = self._schema.get_field(owner, nodes[0].name.value)
        assert definition, "the document is valid"
        resolver, inner = resolver_of(definition), get_named_type(definition.type)
        many, required = is_list_type(get_nullable_type(definition.type)), is_non_null_type(definition.type)
        step = FieldStep(key, nodes, definition, owner, resolver, many, required, repeated=repeated)
        if resolver and resolver.base is not Text and not repeated:
            step.attribute = resolver.attribute
        acts = bool(resolver and resolver.waits)
        beneath = (
            [node.selection_set for node in nodes if node.selection_set],
            depth + 1,
            repeated and not acts,
        )
        if isinstance(inner, GraphQLObjectType):
            step.steps = self._steps(inner, *beneath)
        elif isinstance(inner, GraphQLInterfaceType):
            possible = self._schema.get_possible_types(inner)
            step.steps_by_type = {each.name: self._steps(each, *beneath) for each in possible}
        elif step.name == "__typename":
            step.scalar = str
        elif resolver and not many:
            step.scalar = str if resolver.base is Text else resolver.base
        step.waits_beneath = any(each.waits for branch in step.branches for each in branch)
        step.waits = acts or step.waits_beneath
        return step

    def _fields(
        self, owner: GraphQLObjectType, selections: SelectionSetNode, spread: set[str]
    ) -> Iterator[FieldNode]:
        for node in selections.selections:
            # Fragments that spread each other can double a document at each level.
            self.size += 1
            require_within_nodes(self.size, self._settings)
            assert isinstance(node, FieldNode | InlineFragmentNode | FragmentSpreadNode)
            if node.directives and not self._included(node):
                continue
            if isinstance(node, FieldNode):
                yield node
            elif isinstance(node, InlineFragmentNode):
                if self._applies(node.type_condition, owner):
                    yield from self._fields(owner, node.selection_set, spread)
            elif node.name.value not in spread:
                spread.add(node.name.value)
                fragment = self._fragments[node.name.value]
                if self._applies(fragment.type_condition, owner):
                    yield from self._fields(owner, fragment.selection_set, spread)

    @staticmethod
    def _applies(condition: NamedTypeNode | None, owner: GraphQLObjectType) -> bool:
        return condition is None or any(
            condition.name.value == each.name for each in (owner, *owner.interfaces)
        )

    def _included(self, node: FieldNode | InlineFragmentNode | FragmentSpreadNode) -> bool:
        self.conditional = True
        skip = get_directive_values(GraphQLSkipDirective, node, self._variables)
        include = get_directive_values(GraphQLIncludeDirective, node, self._variables)
        return not (skip and skip["if"]) and not (include and not include["if"])


def nodes_in(steps: list[FieldStep], variables: VariableValues, settings: Settings, page: int = 1) -> int:
    """The fields that a plan asks for, with those of a page's entries multiplied by its size.

    A page is read whole, so it counts for its size even if nothing is asked of its entries.
    """
    total = 0
    for step in steps:
        size = 1
        if "first" in step.definition.args:
            given = step.arguments(variables)
            asked = [n for n in (given.get("first"), given.get("last")) if n is not None]
            size = max(0, *asked) if asked else min(DEFAULT_PAGE, settings.max_page_size)
            if size > settings.max_page_size:
                raise page_too_large(settings)
        beneath = max(nodes_in(branch, variables, settings, size) for branch in step.branches)
        total += max(size, 1 + beneath) * (page if step.many else 1)
    return total


def outline(step: FieldStep) -> str | None:
    """The same text for two fields that make the same answer of the same value, errors included.

    None if an action lies beneath it, whose result depends on the caller.
    """
    beneath = [each for branch in step.branches for each in branch]
    parts = [None if each.resolver and each.resolver.action else outline(each) for each in beneath]
    if None in parts:
        return None
    places = [(node.loc.start_token.line, node.loc.start_token.column) for node in step.nodes if node.loc]
    return f"{step.key}:{step.owner.name}.{step.name}{places}{{{' '.join(filter(None, parts))}}}"


def has_pages(steps: list[FieldStep]) -> bool:
    return any("first" in step.definition.args or any(map(has_pages, step.branches)) for step in steps)


def require_within_nodes(nodes: int, settings: Settings) -> None:
    if nodes > settings.max_graphql_nodes:
        what = Text("nodos, multiplicados por sus páginas", "nodes, multiplied by their pages")
        raise over_limit(what, settings.max_graphql_nodes, "max_graphql_nodes")


def too_deep(settings: Settings) -> RequestError:
    return over_limit(
        Text("niveles de profundidad", "levels of depth"), settings.max_graphql_depth, "max_graphql_depth"
    )
