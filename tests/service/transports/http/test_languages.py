import pytest

from tirada_service.transports.http.languages import preferred_language


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "ES"),
        ("fr", "ES"),
        ("es;q=0", "EN"),
        ("en;q=0", "ES"),
        ("es;q=0, en;q=0", "ES"),
        ("es;q=0, *", "EN"),
        ("es;q=0.2, *;q=0.5", "EN"),
        ("*", "ES"),
        ("en, es", "EN"),
        ("es-MX;q=0, es;q=0.9, en;q=0.8", "ES"),
    ],
)
def test_the_better_liked_language_is_chosen_and_a_refused_one_is_avoided(header, language):
    assert preferred_language(header) == language


@pytest.mark.parametrize("path", ["/v1/odds?expression=d6", "/v1/catalog", "/v1/none", "/graphql?query={a}"])
def test_every_answer_says_that_it_varies_with_the_language(stranger, path):
    for headers in ({}, {"Origin": "http://localhost:3000"}):
        assert "Accept-Language" in stranger.http("GET", path, headers=headers).headers["vary"]
