import json

import httpx
import pytest

from tirada_service.model.records import WebhookFormat
from tirada_worker.webhooks.answers import Fate, judge, seconds_in


def verdict(form, status, headers=(), said=None):
    body = said if isinstance(said, bytes) else json.dumps(said).encode()
    return judge(WebhookFormat(form), status, httpx.Headers(headers), body)


def test_a_program_is_sent_the_event_again_after_all_but_2xx_and_410():
    fates = {status: verdict("EVENT", status, said={"code": 200000}).fate for status in range(200, 600)}

    assert {status: fate for status, fate in fates.items() if fate is not Fate.RETRIED} == {
        **dict.fromkeys(range(200, 300), Fate.DELIVERED),
        410: Fate.ADDRESS_GONE,
    }


@pytest.mark.parametrize(
    ("said", "fate"),
    [
        ({"code": 200000}, Fate.PASSED_OVER),
        ({"code": 240000}, Fate.PASSED_OVER),
        ({"code": 50035, "errors": {"content": {}}}, Fate.PASSED_OVER),
        ({"code": 50035, "errors": {"thread_id": {}}}, Fate.RETRIED),
        ({"code": 50035, "errors": 7}, Fate.RETRIED),
        ({"code": 220001}, Fate.RETRIED),
        ({"code": ["words"]}, Fate.RETRIED),
        ([], Fate.RETRIED),
        (b"<html>\xff", Fate.RETRIED),
    ],
)
def test_only_a_message_that_discord_refuses_for_its_own_words_is_passed_over(said, fate):
    assert verdict("DISCORD", 400, said=said).fate is fate


def test_an_error_repeats_no_words_of_the_receivers():
    assert verdict("DISCORD", 403, said={"code": "secret", "message": "secret"}).error == "HTTP 403"


@pytest.mark.parametrize(
    ("form", "headers", "said", "everyone"),
    [
        ("DISCORD", {"Retry-After": "9"}, {"retry_after": 8.5, "global": False}, False),
        ("DISCORD", {}, {"retry_after": 9, "global": True}, True),
        ("DISCORD", {"Retry-After": "9", "X-RateLimit-Global": "true"}, {"message": ""}, True),
        ("DISCORD", {"Retry-After": "9"}, b"<html>", True),
        ("EVENT", {"Retry-After": "9", "X-RateLimit-Global": "true"}, {"global": True}, False),
        ("EVENT", [("Retry-After", "2"), ("Retry-After", "9")], None, False),
    ],
)
def test_a_429_says_how_long_to_wait_and_discords_says_who(form, headers, said, everyone):
    found = verdict(form, 429, headers, said)

    assert (found.fate, found.wait_seconds, found.for_whole_host) == (Fate.RETRIED, 9, everyone)


@pytest.mark.parametrize(
    "moment", ["Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994"]
)
def test_retry_after_is_any_form_of_a_date_by_the_receivers_own_clock(moment):
    headers = {"Retry-After": moment, "Date": "Sun, 06 Nov 1994 08:49:07 GMT"}

    assert verdict("EVENT", 503, headers).wait_seconds == 30


def test_retry_after_is_seconds_or_a_date():
    assert [
        seconds_in(each) for each in ("3", "0.5", "-1", "nan", "soon", "Sun, 06 Nov 1994 08:49:37 GMT")
    ] == [3, 0.5, 0, 0, 0, 0]
    assert seconds_in("Fri, 31 Dec 2100 23:59:59 GMT") > 10**9
