import re
from pathlib import Path

import pytest

from tirada_service.transports import web

STATIC = Path(web.__file__).with_name("static")


def test_the_page_is_served_under_a_policy_with_nothing_unsafe(stranger):
    answer = stranger.http("GET", "/")
    directives = [each.split() for each in answer.headers["Content-Security-Policy"].split("; ")]
    assert answer.headers["Content-Type"] == "text/html; charset=utf-8"
    assert answer.headers["X-Content-Type-Options"] == "nosniff"
    assert ["default-src", "'none'"] in directives
    assert {source for _, *sources in directives for source in sources} == {"'none'", "'self'", "'script'"}


def test_every_file_is_reached_from_the_page_and_served_as_what_it_is(stranger):
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    waiting = [STATIC / name for name in re.findall(r'"table/([^"]+)"', stranger.http("GET", "/").text)]
    waiting.append(STATIC / "styles" / "permalink.css")  # From the page of a roll.
    reached = {STATIC / "index.html"}
    while waiting:
        if (path := waiting.pop().resolve()) in reached:
            continue
        reached.add(path)
        answer = stranger.http("GET", f"/table/{path.relative_to(STATIC).as_posix()}")
        assert (answer.status_code, answer.headers["Content-Type"].split(";")[0]) == (200, types[path.suffix])
        waiting += [path.parent / name for name in re.findall(r'(?:from|@import) "(\.[^"]+)";', answer.text)]
    assert reached == {path for path in STATIC.rglob("*") if path.is_file()}


def test_a_file_that_the_browser_has_is_not_sent_again(stranger):
    held = {"If-None-Match": stranger.http("GET", "/table/main.js").headers["ETag"]}
    again = stranger.http("GET", "/table/main.js", headers=held)
    assert (again.status_code, again.content) == (304, b"")
    assert stranger.http("GET", "/table/table.js", headers=held).status_code == 200


@pytest.mark.parametrize("path", ["nothing.js", "api", "%2e%2e/page.py", ""])
def test_only_the_pages_own_files_are_served(stranger, path):
    assert stranger.http("GET", f"/table/{path}").status_code == 404
