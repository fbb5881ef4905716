"""Who may create a campaign on loopback, where a proxy that adds no header looks like the machine's own user."""

from tests.support.client import Client
from tests.support.processes.servers import Serve

KEY = "k" * 32


def test_where_a_key_is_set_loopback_earns_no_trust(tmp_path, redis_server):
    with Serve(tmp_path, workers=0, redis_url=redis_server.url, admin_key=KEY) as serve:
        assert Client(serve.url).denial("campaignCreate", name="Mesa") == "UNAUTHENTICATED"
        assert Client(serve.url).http("POST", "/v1/campaigns/import", content=b"{}").status_code == 401
        assert Client(serve.url, KEY).do("campaignCreate", name="Mesa")["token"]


def test_with_a_public_url_loopback_earns_no_trust_and_the_log_says_what_to_set(tmp_path, redis_server):
    with Serve(tmp_path, workers=0, redis_url=redis_server.url, public_url="https://mesa.example") as serve:
        assert Client(serve.url).denial("campaignCreate", name="Mesa") == "UNAUTHENTICATED"
        assert Client(serve.url).http("POST", "/v1/campaigns/import", content=b"{}").status_code == 401
        (warning,) = [each for each in serve.records if each["level"] == "WARNING"]
        assert "Set TIRADA_ADMIN_KEY" in warning["message"]
