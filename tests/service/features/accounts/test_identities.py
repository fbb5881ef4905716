"""Each check of an identity token. `tests/conformance/test_sign_in.py` meets a real provider."""

import json
import time
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from jwt.algorithms import ECAlgorithm, OKPAlgorithm
from pydantic import ValidationError

from tests.support.accounts import expire
from tests.support.client import Client
from tests.support.processes.servers import Api
from tirada_service.settings import MIB, Settings
from tirada_service.store.keys import SHARED

KEY, OTHER_KEY = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
EDWARDS = ed25519.Ed25519PrivateKey.generate()
SHARED_SECRET = "a secret that the provider lists among its keys"
KEYS = [
    OKPAlgorithm.to_jwk(EDWARDS.public_key(), as_dict=True) | {"kid": "edwards"},
    ECAlgorithm.to_jwk(KEY.public_key(), as_dict=True) | {"kid": "one"},
    {"kty": "oct", "kid": "shared", "k": jwt.utils.base64url_encode(SHARED_SECRET.encode()).decode()},
]


class Keys(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        issuer = self.server.issuer
        body = {"keys": KEYS} if self.path == "/keys" else {"issuer": issuer, "jwks_uri": f"{issuer}/keys"}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), Keys) as server:
        server.issuer, server.asked = f"http://127.0.0.1:{server.server_port}", []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def app(redis_server, provider):
    settings = {"oidc_issuer": provider.issuer, "oidc_audience": "web,phone", "max_home_bytes": MIB // 32}
    with Api(redis_server.url, open_signup=False, admin_key="the operator's", **settings) as api:
        yield Client(api.url)


@pytest.fixture
def identity(provider):
    def signed(key=KEY, algorithm="ES256", kid="one", lasts=300, **changes):
        claims = {"iss": provider.issuer, "aud": "web", "sub": "ana", "exp": time.time() + lasts} | changes
        claims = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(claims, key, algorithm, {"kid": kid} if kid else None)

    return signed


def test_one_subject_is_one_account_whatever_its_app_or_its_key(app, identity):
    same = [
        identity(),
        identity(aud=["another", "phone"]),
        identity(EDWARDS, "EdDSA", "edwards"),
        identity(kid=None),
        identity(lasts=-30, nbf=time.time() + 30),
        f" {identity()}\n",
    ]
    (id,) = {app.sign_in(idToken=each).account_id for each in same}
    by_the_backend = app.changed(token="the operator's").sign_in(externalId="ana")
    assert id not in (app.sign_in(idToken=identity(sub="Ana")).account_id, by_the_backend.account_id)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"lasts": -90}, "has expired"),
        ({"aud": "another"}, "for another app"),
        ({"iss": "https://other.example"}, "another issuer"),
        *(({claim: None}, "malformed") for claim in ("exp", "sub", "aud", "iss")),
        *(({"sub": sub}, "malformed") for sub in ("", 7)),
        ({"exp": "soon"}, "malformed"),
        ({"nbf": 2**40}, "not valid yet"),
        ({"key": OTHER_KEY}, "signature"),
        ({"kid": "edwards"}, "signature"),
        ({"key": SHARED_SECRET, "algorithm": "HS256", "kid": "shared"}, "signature"),
        ({"key": None, "algorithm": "none"}, "signature"),
    ],
)
def test_an_identity_that_fails_a_check_is_unauthenticated_and_is_told_why(app, identity, changes, told):
    answer = app.http("POST", "/v1/accounts/sign-in", json={"idToken": identity(**changes)})
    assert (answer.status_code, told in answer.json()["detail"]) == (401, True)


@pytest.mark.parametrize("text", ["", "a.b.c", "ñ", "W10.W10.", "eyJhbGciOltdfQ.e30.", "eyJraWQiOjF9.e30."])
def test_what_is_no_token_is_unauthenticated(app, text):
    assert app.denial("accountSignIn", idToken=text) == "UNAUTHENTICATED"


def test_invented_keys_do_not_make_a_fetch_of_each_request(app, identity, provider):
    before = provider.asked.count("/keys")
    assert {app.denial("accountSignIn", idToken=identity(kid=f"k{n}")) for n in range(20)} == {
        "UNAUTHENTICATED"
    }
    assert 1 <= provider.asked.count("/keys") - before < 5


def test_its_token_lasts_30_days_and_so_do_those_that_it_issues(app, identity, redis_server):
    ana = app.sign_in(idToken=identity(sub="brief"))
    ana.do("tokenCreate")
    ana.do("tokenCreate", memberId=ana.call("viewer")["memberId"])
    tokens = ana.call("account", select="tokens { expiresAt }")["tokens"] + ana.call("viewer")["tokens"]
    (ends,) = {each["expiresAt"] for each in tokens}
    assert timedelta(days=29) < datetime.fromisoformat(ends) - datetime.now(UTC) <= timedelta(days=30)
    expire(redis_server, SHARED, f"@account:{ana.account_id}")
    assert "expired" in ana.http("POST", "/v1/rolls", json={"expression": "1"}).json()["detail"]
    again = app.sign_in(idToken=identity(sub="brief"))
    assert len(again.call("account", select="tokens { id }")["tokens"]) == 1


def test_where_signup_is_closed_it_has_only_a_small_home_and_the_tables_that_invite_it(app, identity, gm):
    ana = app.sign_in(idToken=identity(sub="modest"))
    assert {ana.denial("campaignCreate", name="Mía"), ana.denial("accountSignIn")} == {"FORBIDDEN"}
    assert ana.http("POST", "/v1/campaigns/import", content=b"").status_code == 403
    assert ana.campaign("storage")["quotaBytes"] == MIB // 32
    notes = [
        ana.call("campaignEdit", gmNotes=Random(n).randbytes(10_000).hex())["userErrors"] for n in range(3)
    ]
    assert "TIRADA_MAX_HOME_BYTES" in notes[-1][0]["message"]
    assert app.sign_in(idToken=identity(sub="modest")).join(gm.code()).do("diceRoll", expression="1")


def test_the_files_of_a_small_homes_jobs_take_no_more_than_its_quota(app, identity, gm):
    ana = app.sign_in(idToken=identity(sub="busy"))
    many = {"expression": "1d6", "count": 100_000}
    assert "TIRADA_MAX_HOME_BYTES" in ana.refusal("bulkRollStart", **many)["message"]
    for client, given in ((ana, {"expression": "1d6"}), (ana.join(gm.code(role="GM")), many)):
        client.do("jobCancel", jobId=client.do("bulkRollStart", **given)["job"]["id"])


@pytest.mark.parametrize(
    "given",
    [
        {"oidc_issuer": "http://id.example", "oidc_audience": "web"},
        {"oidc_issuer": "http://127.0.0.1.example", "oidc_audience": "web"},
        {"oidc_issuer": "https://id.example"},
        {"oidc_audience": "web"},
    ],
)
def test_the_issuer_is_https_or_on_loopback_and_comes_with_an_audience(given):
    with pytest.raises(ValidationError):
        Settings(**given)
