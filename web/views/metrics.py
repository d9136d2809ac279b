"""Prometheus metrics, for whoever has the operator's token. They are counts, and name no feed or reader."""

import os
from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from accounts.models import User
from aggregator.models import Article, Feed
from pipeline.status import overview


class SiteCollector(Collector):
    """Gives Prometheus the site's counts. They come from the database, so they cover every worker."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily("pnfs_articles", "Stored articles", Article.objects.count())
        yield GaugeMetricFamily(
            "pnfs_readers", "Active accounts", User.objects.filter(is_active=True).count()
        )
        yield GaugeMetricFamily("pnfs_feeds", "Feeds that are polled", Feed.objects.wanted().count())
        yield GaugeMetricFamily(
            "pnfs_feeds_failing", "Those whose last poll failed", overview.failing_feeds().count()
        )
        backlog = GaugeMetricFamily(
            "pnfs_backlog", "Feeds or articles before a step", labels=["step", "state"]
        )
        for step in overview.backlogs():
            for state in ("waiting", "postponed", "set_aside"):
                backlog.add_metric([step.step, state], getattr(step, state))
        yield backlog
        is_stalled = bool(overview.stalled_queues())
        yield GaugeMetricFamily(
            "pnfs_pipeline_stalled", "1 if a queue's work has waited 15 minutes for a worker", is_stalled
        )


_site = CollectorRegistry()
_site.register(SiteCollector())


@login_not_required
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.PNFS_METRICS_TOKEN
    if not token or not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        raise Http404
    return HttpResponse(generate_latest(_site) + generate_latest(_of_web_processes()), CONTENT_TYPE_LATEST)


def _of_web_processes() -> CollectorRegistry:
    """Several processes keep their request times in files, which the one that answers adds up."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return REGISTRY
    MultiProcessCollector(registry := CollectorRegistry())
    return registry
