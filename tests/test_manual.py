"""The manual names what there is, and its Python and GraphQL examples work."""

import doctest
import re

import pytest
from graphql import OperationType, parse, validate

from tests.support.client import SCHEMA
from tests.support.manual import PAGES, ROOT, blocks, text_of
from tirada_service.engine.errors.request_errors import RequestErrorCode
from tirada_service.settings import Settings
from tirada_service.store.metrics import MEASURES

OPERATING = text_of("docs/operating.md")


def prose_of(page):
    return re.sub(r"```.*?```", "", text_of(page), flags=re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """The file and the anchor of each link that stays in the project."""
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`.*?`", "", prose_of(page)))
    return [
        (((ROOT / page).parent / file if file else ROOT / page).resolve(), anchor) for file, anchor in links
    ]


def examples_in(language):
    return [pytest.param(block.source, id=page) for page in PAGES for block in blocks(page, language)]


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_to_its_heading(page):
    links = links_of(page)
    assert [file for file, _ in links if not file.exists()] == []
    assert [(file.name, anchor) for file, anchor in links if anchor and anchor not in anchors_of(file)] == []


def test_the_readme_leads_to_every_page():
    linked = {file for file, _ in links_of("README.md")}
    assert [page for page in PAGES if (ROOT / page).resolve() not in linked] == ["README.md"]


def test_the_manual_stays_short_enough_to_read():
    words = {page: len(text_of(page).split()) for page in PAGES}
    assert {page: count for page, count in words.items() if count > 3_000} == {}
    assert sum(count for page, count in words.items() if page.startswith(("README", "docs"))) < 36_000


@pytest.mark.parametrize("source", examples_in("pycon"))
def test_a_python_example_prints_what_it_shows(source):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(source, {}, "example", None, 0))
    assert (result.attempted > 0, result.failed) == (True, 0)


@pytest.mark.parametrize("source", examples_in("graphql"))
def test_a_graphql_example_is_valid_and_is_not_refused(source, gm, worker):
    document = parse(source)
    assert validate(SCHEMA, document) == []
    if document.definitions[0].operation is not OperationType.SUBSCRIPTION:
        answer = gm.http("POST", "/graphql", json={"query": source}).json()
        assert "errors" not in answer
        assert not any(field.get("userErrors") for field in answer["data"].values())


def test_the_operation_shown_to_contributors_is_the_real_one():
    shown = blocks("CONTRIBUTING.md", "python")[0].source.splitlines()
    source = text_of("service/tirada_service/games/two_d6/actions/equipment.py").splitlines()
    assert [line for line in shown if line not in source] == ["    ..."]


def test_every_error_of_a_request_is_listed():
    assert set(RequestErrorCode) <= set(re.findall(r"^\| `(\w+)`", text_of("docs/reference/api.md"), re.M))


def test_every_setting_is_listed_and_with_its_default():
    defaults = {f"TIRADA_{name.upper()}": field.default for name, field in Settings.model_fields.items()}
    listed = dict(
        re.findall(r"^\| `(TIRADA_\w+)` \| ?(.*?) ?\|", OPERATING + text_of("docs/limits.md"), re.M)
    )
    for variable, shown in listed.items():
        default = defaults[variable]
        expected = (
            f"{default:,.0f}"
            if type(default) in (int, float)
            else ""
            if default in (None, ())
            else str(default)
        )
        assert shown.lower() == expected.lower(), variable
    jobs = text_of("docs/reference/jobs.md")
    assert [variable for variable in defaults if variable not in listed and variable not in jobs] == []


def test_every_metric_is_listed():
    assert [measure.name for measure in MEASURES if measure.name not in OPERATING] == []
