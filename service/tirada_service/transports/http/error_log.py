"""Taking note of a request that failed or was refused."""

import logging

from tirada_rules.refusals import Refusal
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode, as_request_error
from tirada_service.store.metrics import REFUSALS

logger = logging.getLogger(__name__)


def logged_error(error: BaseException, caller: Caller) -> RequestError:
    """What the caller is told of an error, once the operator has been told the rest."""
    failure = as_request_error(error)
    caller.store.metrics.add(REFUSALS, failure.code.value)
    if failure.code is RequestErrorCode.INTERNAL:
        logger.error("A request failed", exc_info=error)
    elif failure.code is RequestErrorCode.UNAVAILABLE and failure is not error:
        logger.warning("Storage is unavailable: %s", error)
    elif failure.code is RequestErrorCode.UNAUTHENTICATED and caller.token and not caller.verified:
        caller.service.rate_limit.forget(caller.token)
    return failure


def note_refusal(refusal: Refusal, caller: Caller) -> None:
    caller.store.metrics.add(REFUSALS, refusal.code.value)
