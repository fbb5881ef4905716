"""What an operator's tools ask: whether it lives, whether it is ready, and its metrics."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from redis.exceptions import RedisError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.request_errors import admin_key_needed
from tirada_service.store.health import gauges, probe
from tirada_service.store.metrics import MEASURES, Series
from tirada_service.store.redis.outages import Unavailable, is_full
from tirada_service.transports.http.origins import is_forwarded


async def healthz(caller: Caller, request: Request) -> Response:
    return JSONResponse({"status": "ok"})


async def readyz(caller: Caller, request: Request) -> Response:
    """Ready once storage takes writes, with or without workers."""
    try:
        await probe(caller.store)
    except Unavailable as error:
        reason = "Storage is full." if is_full(error) else "Storage does not answer, or takes no writes."
        return JSONResponse({"status": "unavailable", "code": "UNAVAILABLE", "detail": reason}, 503)
    return JSONResponse({"status": "ready"})


async def metrics(caller: Caller, request: Request) -> Response:
    """The totals of every process, whichever of them answers."""
    if not caller.is_admin and is_forwarded(dict(request.scope["headers"])):
        raise admin_key_needed(
            caller.token,
            "A través de un proxy, las métricas requieren la clave de administración como token.",
            "Through a proxy, metrics take the admin key as the bearer token.",
        )
    store = caller.store
    with suppress(RedisError):  # A full server takes no counts, and that is when its gauges matter most.
        await store.metrics.flush()
    scrape = _Scrape(await store.metrics.totals(), await gauges(store))
    return Response(generate_latest(scrape), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass(frozen=True)
class _Scrape:
    totals: dict[Series, float]
    gauges: list[tuple[str, str, int]]

    def collect(self) -> Iterator[Metric]:
        for name, help, value in self.gauges:
            yield GaugeMetricFamily(name, help, value)
        for measure in MEASURES:
            mine = {series[1:]: total for series, total in self.totals.items() if series[0] == measure.name}
            if not measure.buckets:
                counter = CounterMetricFamily(measure.name, measure.help, labels=measure.labels)
                for labels, total in sorted(mine.items()) or ([] if measure.labels else [((), 0)]):
                    counter.add_metric(labels, total)
                yield counter
                continue
            by_labels: dict[Series, dict[str, float]] = defaultdict(dict)
            for (*named, bucket), total in mine.items():
                by_labels[tuple(named)][bucket] = total
            histogram = HistogramMetricFamily(measure.name, measure.help, labels=measure.labels)
            for labels, found in sorted(by_labels.items()):
                counts = accumulate(found.get(bound, 0) for bound in measure.bounds)
                histogram.add_metric(
                    labels, list(zip(measure.bounds, counts, strict=True)), found.get("sum", 0)
                )
            yield histogram
