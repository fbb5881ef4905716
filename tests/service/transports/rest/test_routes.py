"""Every query and mutation has a route, and no two routes get in each other's way."""

import re
from collections import defaultdict

from tests.support.client import SCHEMA
from tests.support.contracts.description import OPERATIONS
from tirada_service.app import ACTIONS
from tirada_service.engine.declaration import Operation
from tirada_service.transports.rest.routes import ENDPOINTS


def test_every_query_and_mutation_is_an_operation_of_the_same_name():
    assert {*SCHEMA.query_type.fields, *SCHEMA.mutation_type.fields} - set(OPERATIONS) == set()


def test_every_action_that_answers_once_is_served_at_a_route():
    served = [each.route for each in ENDPOINTS]
    routed = {action.run for action in ACTIONS if action.route in served}
    lacking = [
        each for each in ACTIONS if each.operation is not Operation.SUBSCRIPTION and each.run not in routed
    ]
    assert [action.name for action in lacking] == []


def test_no_two_endpoints_share_a_route_and_a_path_has_one_spelling():
    assert len({each.route.line for each in ENDPOINTS}) == len(ENDPOINTS)
    spellings = defaultdict(set)
    for each in ENDPOINTS:
        spellings[re.sub(r"{\w+}", "{}", each.route.path)].add(each.route.path)
    assert [paths for paths in spellings.values() if len(paths) > 1] == []


def test_no_get_changes_anything():
    mutations = [each for each in ACTIONS if each.operation is Operation.MUTATION]
    assert [action.name for action in mutations if action.route.method == "GET"] == []


def test_a_page_may_use_every_method_and_header_of_the_description(stranger):
    headers = {"Authorization", "Content-Type", "If-None-Match", "Last-Event-ID", "Tirada-On-Behalf-Of"}
    for operation in OPERATIONS.values():
        own = {each["name"] for each in operation["parameters"] if each.get("in") == "header"}
        asking = {
            "Origin": "http://localhost:3000",
            "Access-Control-Request-Method": operation["method"],
            "Access-Control-Request-Headers": ", ".join(headers | own),
        }
        assert stranger.http("OPTIONS", operation["path"], headers=asking).status_code == 200
