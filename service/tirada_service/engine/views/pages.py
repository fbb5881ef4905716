"""Paging."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar

from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.request_errors import RequestError, over_limit
from tirada_service.engine.fields import Count, Cursor
from tirada_service.engine.inputs import Input
from tirada_service.model.ids import ID_FORM
from tirada_service.settings import Settings
from tirada_service.store.campaigns.listing import Listing
from tirada_service.store.campaigns.pages import UnknownCursor

DEFAULT_PAGE = 50


class PageArguments(Input):
    first: Count | None = None
    """How many to give. 50 by default."""
    after: Cursor | None = None
    """Start after this cursor."""

    def after_id(self) -> str | None:
        """In a list of records, a cursor is an id."""
        if self.after is not None and not ID_FORM.fullmatch(self.after):
            raise UnknownCursor
        return self.after


def page_too_large(settings: Settings) -> RequestError:
    return over_limit(
        Text("elementos por página", "entries to a page"), settings.max_page_size, "max_page_size"
    )


def page_size(caller: Caller, asked: int | None) -> int:
    limit = caller.settings.max_page_size
    if asked is not None and asked > limit:
        raise page_too_large(caller.settings)
    return min(DEFAULT_PAGE, limit) if asked is None else asked


@dataclass(frozen=True, slots=True)
class PageInfo:
    """Where a page lies in its list."""

    has_next_page: bool
    """Whether more follow. When paging backwards, whether `before` was given."""
    has_previous_page: bool
    """Whether more come before. When paging forwards, whether `after` was given."""
    start_cursor: str | None
    """The cursor of its first entry, or where a search backwards stopped. Null for any other empty page."""
    end_cursor: str | None
    """The cursor of its last entry. Null for an empty page. In the history it is always the cursor to go on from."""


class _Listed(Protocol):
    def identity(self) -> str: ...


N = TypeVar("N", bound=_Listed)


@dataclass(frozen=True, slots=True)
class Edge(Generic[N]):
    """An entry and its place in a list."""

    node: N
    """The entry."""

    @property
    def cursor(self) -> str:
        """Page from here."""
        return self.node.identity()


@dataclass(frozen=True, slots=True)
class Connection(Generic[N]):
    """A page of a list, oldest first."""

    ON_REQUEST: ClassVar = ("edges",)

    nodes: list[N]
    """Its entries."""
    page_info: PageInfo
    """Where this page lies."""
    total_count: int
    """How many there are on all pages."""

    @property
    def edges(self) -> list[Edge[N]]:
        """The entries with their cursors."""
        return [Edge(each) for each in self.nodes]


def page_of(nodes: Iterable[N], listing: Listing, after: str | None) -> Connection[N]:
    first, last = (listing.ids[0], listing.ids[-1]) if listing.ids else (None, None)
    return Connection(list(nodes), PageInfo(listing.more, after is not None, first, last), listing.total)
