"""A kind of job is one order and one task."""

from inspect import isabstract
from typing import get_type_hints

import pytest

from tirada_service.model.jobs.orders import ORDER_TYPES, JobKind
from tirada_worker.runner.tasks import task_type_for
from tirada_worker.task import TASK_TYPES


@pytest.mark.parametrize("kind", JobKind)
def test_every_kind_of_job_has_an_order_and_a_task(kind):
    assert not isabstract(task_type_for(ORDER_TYPES[kind]))


def test_no_two_orders_share_a_kind():
    assert set(TASK_TYPES) == set(ORDER_TYPES.values())


@pytest.mark.parametrize("order_type", ORDER_TYPES.values())
def test_a_task_closes_with_the_summary_that_its_order_declares(order_type):
    closes_with = get_type_hints(task_type_for(order_type).close)["return"]
    assert closes_with in ([order_type.SUMMARY] if order_type.SUMMARY else [type(None), object | None])
