"""Times whole requests on a site that large_site.py built, and prints JSON. growth.py compares two sites.

    PNFS_DATA_DIR=scratch/large python benchmarks/page_times.py [WORDS_IN_A_NAME]

It adds readers and clicks to that site. Times are CPU milliseconds, so a busy machine does not skew them.
They include PostgreSQL's, which must run on the same Linux machine.
"""

import json
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import django
import numpy as np

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pnfs.settings")
django.setup()

from django.db import connection
from django.db.models import Count
from django.test import Client
from django.urls import reverse

from accounts.models import User
from aggregator.articles.change_log import note_changed
from aggregator.models import Article, Feed, Subscription
from aggregator.topics import Topic
from benchmarks.count_cases import Case, count_cases
from reading.history import record_click
from recommender.for_you.front_page import for_you
from recommender.pool import article_index
from stories.listing import lists, muting
from stories.models import Placement
from web.warming import settle

ROUNDS = 40
WORDS = ("election", "oil prices", "film award", "mobile phone", "england", "satellite", "tax", "injury")


def cpu_seconds() -> float:
    if connection.vendor == "sqlite":
        return time.process_time()
    connection.ensure_connection()
    backend = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return time.process_time() + int(backend.read_text().split()[0]) / 1e9


def client_of(reader: User | None) -> Client:
    client = Client(headers={"host": "localhost"})
    if reader:
        client.force_login(reader)
    return client


def unusual_readers(house: list[Feed], quiet: Feed) -> dict[str, Client]:
    names = ("caught-up", "muter", "loner", "filer")
    if not User.objects.filter(username__in=names).exists():
        caught_up, muter, loner, filer = (User.objects.create_user(name) for name in names)
        User.objects.filter(pk=caught_up.pk).update(unread_only=True)
        for kind, value in [("topic", "sports"), ("source", house[0].title), *(("word", w) for w in WORDS)]:
            muting.mute(muter, kind, value)
        Feed.objects.filter(pk=quiet.pk).update(owner=loner)
        for feed in house:
            Subscription.objects.create(reader=loner, feed=feed, hidden=True)
        for feed in house[:10]:
            Subscription.objects.create(reader=filer, feed=feed, folder="Ten", topic="world")
    readers = {name: User.objects.get(username=name) for name in names}
    lists.mark_all_read(readers["caught-up"], lists.listed(readers["caught-up"]))
    return {name: client_of(reader) for name, reader in readers.items()}


def cases() -> dict[str, Case]:
    reader, house = (
        User.objects.get(username="reader"),
        list(Feed.objects.owned_by(None).order_by("pk")),
    )
    quiet = Feed.objects.exclude(owner=None).latest("pk")
    usual, others = client_of(reader), unusual_readers(house, quiet)
    counts = dict(Article.objects.values_list("topic").annotate(Count("pk")))
    rare = reverse("topic", args=[min(Topic.values, key=lambda topic: counts.get(topic, 0))])
    real = Placement.objects.filter(
        article__url_key__startswith="real-", article__in=Article.objects.in_window()
    )
    largest = real.values_list("story").annotate(size=Count("pk")).order_by("-size")[:ROUNDS]
    latest, search = reverse("latest"), reverse("search") + "?q="

    def at(*paths: str) -> Callable[[], str]:
        return cycle(paths).__next__

    def click() -> str:
        record_click(reader, for_you(reader).picked[0].article)
        return "/"

    def arrivals() -> str:
        note_changed(Placement.objects.order_by("-pk").values_list("pk", flat=True)[:20])
        return "/"

    def new_briefing() -> str:
        reader.briefings.all().delete()
        click()
        return reverse("briefing")

    def idle() -> str:
        article_index.mirror._age_at = 0
        return "/"

    return {
        "Latest": (usual, at(latest)),
        "For you, after a click": (usual, click),
        "For you, after 20 articles changed": (usual, arrivals),
        "For you, reloaded": (usual, at("/")),
        "A story": (usual, at(*(reverse("story", args=[pk]) for pk, _ in largest))),
        "Search": (usual, at(*(search + words for words in WORDS))),
        "Search, a common word": (usual, at(search + "said")),
        "For you, when old articles are dropped": (usual, idle),
        "For you, after a click and 20 articles changed": (usual, lambda: click() and arrivals()),
        "Briefing": (usual, at(reverse("briefing"))),
        "Briefing, chosen afresh": (usual, new_briefing),
        "A feed": (usual, at(reverse("feed", args=[house[0].pk]))),
        "The rarest topic": (usual, at(rare)),
        "Latest, a visitor": (client_of(None), at(latest)),
        "A folder": (others["filer"], at(latest + "?folder=Ten")),
        "The rarest topic, with own labels": (others["filer"], at(rare)),
        "An article": (others["filer"], at(*(reverse("article", args=[each.pk]) for each in real[:ROUNDS]))),
        "Latest, 10 mutes": (others["muter"], at(latest)),
        "For you, all read": (others["caught-up"], arrivals),
        "Latest, one quiet private feed": (others["loner"], at(latest)),
        "For you, one quiet private feed": (others["loner"], arrivals),
        "Search, one quiet private feed": (others["loner"], at(search + "said")),
    }


def timed(case: Case) -> tuple[float, int]:
    """Milliseconds, and queries."""
    client, path, queries = case[0], case[1](), []

    def counted(execute: Callable, *query: object) -> object:
        queries.append(query)
        return execute(*query)

    with connection.execute_wrapper(counted):
        start = cpu_seconds()
        assert client.get(path).status_code == 200, path
        return 1000 * (cpu_seconds() - start), len(queries)


def main() -> None:
    settle()  # as `pnfs serve` does
    every, runs = cases(), defaultdict(list)
    counts, recounts = count_cases(client_of)
    often, wanted = {*list(every)[:6], *counts}, " ".join(sys.argv[1:])
    every = {name: case for name, case in (every | counts | recounts).items() if wanted in name}
    for case in every.values():
        timed(case)
    for turn in range(ROUNDS):  # in turns, so that each page meets the same noise
        for name, case in every.items():
            if name in often or not turn % 8:
                runs[name].append(timed(case))
    pages = {}
    for name, run in runs.items():
        times, queries = zip(*run, strict=True)
        pages[name] = {"median": np.median(times), "p95": np.percentile(times, 95), "queries": max(queries)}
    print(json.dumps(pages))


if __name__ == "__main__":
    main()
