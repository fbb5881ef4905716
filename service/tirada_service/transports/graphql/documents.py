"""Parsing, validating and planning a document once, however many requests send it."""

import threading
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any

from graphql import (
    FragmentDefinitionNode,
    GraphQLError,
    GraphQLSchema,
    GraphQLSyntaxError,
    Lexer,
    MaxIntrospectionDepthRule,
    OperationDefinitionNode,
    OperationType,
    OverlappingFieldsCanBeMergedRule,
    Source,
    TokenKind,
    ValidationContext,
    get_operation_ast,
    get_variable_values,
    specified_rules,
    validate,
)
from graphql.execution.values import VariableValues
from graphql.language.parser import Parser
from graphql.validation.validate import ValidationAbortedError

from tirada_rules.text import Text
from tirada_service import work
from tirada_service.engine.errors.request_errors import (
    RequestError,
    RequestErrorCode,
    bad_request,
    over_limit,
)
from tirada_service.settings import Settings
from tirada_service.transports.graphql.plans import (
    FieldStep,
    Planner,
    has_pages,
    nodes_in,
    require_within_nodes,
    too_deep,
)

_CACHE_WEIGHT = 500_000
"""In characters of documents and fields of plans. A parsed character takes some tens of bytes."""
_MOST_ERRORS = 20
_COMPARISONS_PER_TOKEN = 10
_SECONDS_PER_FIELD = 10e-6

_Key = tuple[str, str | None]
"""A document's text, and the name of its operation."""


class InvalidRequest(Exception):
    """The document or its variables are not valid, in graphql-core's words."""

    def __init__(self, errors: list[GraphQLError]) -> None:
        self.errors = errors


@dataclass(frozen=True, slots=True)
class Prepared:
    type: OperationType
    steps: list[FieldStep]
    variables: VariableValues


@dataclass(slots=True)
class _Document:
    operation: OperationDefinitionNode
    fragments: dict[str, FragmentDefinitionNode]
    weight: int
    steps: list[FieldStep] | None = None
    paged: bool = False
    size: int | None = None
    """The fields of its last plan."""


def _rules(settings: Settings) -> list[Any]:
    """The standard rules. The two that have a limit raise our error for it, since theirs have no code."""
    comparisons = settings.max_graphql_tokens * _COMPARISONS_PER_TOKEN

    class BoundedMerging(OverlappingFieldsCanBeMergedRule):
        """Fields of one name are compared in pairs, which graphql-core would go on doing for a second."""

        def __init__(self, context: ValidationContext) -> None:
            super().__init__(context)
            self.rule_context.remaining_complexity_budget = comparisons

        def enter_selection_set(self, *visited: Any) -> None:
            try:
                super().enter_selection_set(*visited)
            except ValidationAbortedError:
                if self.rule_context.remaining_complexity_budget >= 0:
                    raise
                what = Text(
                    "comparaciones de campos repetidos, diez por token",
                    "comparisons of repeated fields, ten for each token",
                )
                raise over_limit(what, comparisons, "max_graphql_tokens") from None

    class BoundedIntrospection(MaxIntrospectionDepthRule):
        def report_error(self, error: GraphQLError) -> None:
            raise too_deep(settings)

    ours: dict[type, type] = {
        OverlappingFieldsCanBeMergedRule: BoundedMerging,
        MaxIntrospectionDepthRule: BoundedIntrospection,
    }
    return [ours.get(rule, rule) for rule in specified_rules]


def _has_more_tokens(query: str, limit: int) -> bool:
    """graphql-core reports too many tokens as it does any mistake of syntax, so they are counted again."""
    lexer, position = Lexer(Source(query)), 0
    with suppress(GraphQLSyntaxError):
        for _ in range(limit + 1):
            token = lexer.read_next_token(position)
            if token.kind is TokenKind.EOF:
                return False
            position = token.end
        return True
    return False


class Documents:
    def __init__(self, schema: GraphQLSchema, settings: Settings) -> None:
        self._schema, self._settings = schema, settings
        self._cache: OrderedDict[_Key, _Document] = OrderedDict()
        self._weight = 0
        self._lock = threading.Lock()
        self._rules = _rules(settings)

    def prepare(self, query: str, operation_name: str | None, given: dict[str, Any] | None) -> Prepared:
        """For `work.run`, so any thread may call it."""
        key = query, operation_name
        with self._lock:
            if document := self._cache.get(key):
                self._cache.move_to_end(key)
        if document is None:
            work.expect(inf)  # Fragments can make a short document as dear as a long one.
            document = self._read(query, operation_name)
            self._keep(key, document, len(query))
        definitions = document.operation.variable_definitions or ()
        variables = get_variable_values(self._schema, definitions, given or {}, max_errors=_MOST_ERRORS)
        if isinstance(variables, list):
            raise InvalidRequest(variables)
        try:
            steps = self._plan(key, document, variables) if document.steps is None else document.steps
            if document.paged:
                require_within_nodes(nodes_in(steps, variables, self._settings), self._settings)
        except GraphQLError as error:  # A null variable, where an argument cannot take one.
            raise InvalidRequest([error]) from None
        except RecursionError:
            raise too_deep(self._settings) from None
        return Prepared(document.operation.operation, steps, variables)

    def _read(self, query: str, operation_name: str | None) -> _Document:
        tokens = self._settings.max_graphql_tokens
        try:
            # `parse` would turn a RecursionError into one more mistake of syntax.
            document = Parser(query, max_tokens=tokens).parse_document()
            errors = validate(self._schema, document, self._rules, max_errors=_MOST_ERRORS)
        except GraphQLError as error:
            if _has_more_tokens(query, tokens):
                raise over_limit(
                    Text("tokens en el documento", "tokens in the document"), tokens, "max_graphql_tokens"
                ) from None
            errors = [error]
        except RecursionError:
            raise too_deep(self._settings) from None
        # Validation also gives up after too many errors, and then those are the answer.
        if 0 < len(errors) <= _MOST_ERRORS and isinstance(errors[-1], ValidationAbortedError):
            raise RequestError(
                RequestErrorCode.LIMIT_EXCEEDED,
                "Los fragmentos del documento se anidan o se repiten demasiado para validarlo.",
                "The document's fragments are nested too deeply, or spread too often, to validate it.",
            )
        if errors:
            raise InvalidRequest(errors)
        if (operation := get_operation_ast(document, operation_name)) is None:
            raise bad_request(
                "operationName debe nombrar una de las operaciones del documento.",
                "operationName must name one of the document's operations.",
            )
        fragments = {d.name.value: d for d in document.definitions if isinstance(d, FragmentDefinitionNode)}
        return _Document(operation, fragments, 0)

    def _plan(self, key: _Key, document: _Document, variables: VariableValues) -> list[FieldStep]:
        work.expect(inf if document.size is None else document.size * _SECONDS_PER_FIELD)
        planner = Planner(self._schema, document.fragments, variables, self._settings)
        steps = planner.plan(document.operation)
        document.paged, document.size = has_pages(steps), planner.size
        if not planner.conditional:
            document.steps = steps
            self._keep(key, document, len(key[0]) + planner.size)
        return steps

    def _keep(self, key: _Key, document: _Document, weight: int) -> None:
        with self._lock:
            if earlier := self._cache.pop(key, None):
                self._weight -= earlier.weight
            self._cache[key], document.weight = document, weight
            self._weight += weight
            while self._weight > _CACHE_WEIGHT and len(self._cache) > 1:
                self._weight -= self._cache.popitem(last=False)[1].weight
