"""Whole requests for For you against Latest, on a site that large_site.py built.

    PNFS_DATA_DIR=/tmp/large python benchmarks/front_page.py

It adds clicks to that site. Times are medians of CPU time, so a busy machine does not skew the ratio.
"""

import os
import resource
import sys
import time
from collections import defaultdict
from statistics import median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pnfs.settings")
django.setup()

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from aggregator.models import Article
from reading.history import record_click
from recommender.front_page import for_you
from stories.models import Placement

ROUNDS = 15


def main() -> None:
    reader, client = User.objects.get(username="reader"), Client(headers={"host": "localhost"})
    client.force_login(reader)

    def milliseconds(path: str) -> float:
        start = time.process_time()
        assert client.get(path).status_code == 200
        return 1000 * (time.process_time() - start)

    def queries(path: str) -> int:
        with CaptureQueriesContext(connection) as captured:
            client.get(path)
        return len(captured)

    latest, stored, current = reverse("latest"), Article.objects.count(), Article.objects.in_window().count()
    print(f"{stored} stored, {current} in the window, {reader.clicks.count()} clicks")
    milliseconds(latest)
    print(f"For you, the first time in a process: {milliseconds('/'):.0f} ms")
    times = defaultdict(list)
    for _ in range(ROUNDS):
        times["Latest"].append(milliseconds(latest))
        times["For you, reloaded"].append(milliseconds("/"))
        record_click(reader, for_you(reader).picked[0].article)
        times["For you, after a click"].append(milliseconds("/"))
        newest = Placement.objects.order_by("-pk").values("pk")[:20]
        Placement.objects.filter(pk__in=newest).update(turn=Placement.objects.latest("turn").turn + 1)
        times["For you, after 20 articles changed"].append(milliseconds("/"))
    for name, values in times.items():
        print(f"{name}: {median(values):.0f} ms, {median(values) / median(times['Latest']):.2f} times Latest")
    record_click(reader, for_you(reader).picked[0].article)
    print(f"Queries: {queries('/')} after a click, {queries('/')} reloaded, {queries(latest)} for Latest")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    print(f"Peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    main()
