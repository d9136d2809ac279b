"""Measures the watch step with many readers, on an empty data folder.

    PNFS_DATA_DIR=scratch/watches python -m benchmarks.watches articles.jsonl

Half of the articles supply the watches' names and key phrases, each as often as they mention it, so that
popular subjects are watched by many. The other half then arrive as news. Times are processor time.
"""

import argparse
import random
import time
import tracemalloc
from collections.abc import Callable, Sequence
from datetime import timedelta
from pathlib import Path

from benchmarks.large_site import make_feeds, publish, read_rows  # which sets Django up

# isort: split
from django.utils import timezone

from accounts.models import User
from aggregator.models import Article
from pipeline.models import Job
from pipeline.queue.jobs import enqueue
from pipeline.steps import MatchWatches
from stories.listing.muting import mute
from summarizer.models import Analysis
from summarizer.subjects import subjects_in
from watching.arrivals import note_arrivals
from watching.models.watches import Hit, Watch, new_revision
from watching.watches.counting import counted_watches
from watching.watches.index import WatchIndex, parsed
from watching.watches.matching import matches_among
from watching.watches.queries import OTHER_WORDS, READ

# How many in twenty are of each form, and have each action.
FORMS = {
    'about:"{0}"': 8,
    '"{0}"': 4,
    '"{0}" OR "{1}" OR "{2}"': 2,
    '({0}) -"{1}"': 2,
    'title:"{0}"': 1,
    '"{0}" ("{1}" OR "{2}")': 1,
    "{0:.6}*": 1,
    'author:"{0}"': 1,  # which no key narrows down
}
ACTIONS = [
    ({}, 11),
    ({"notifies": True}, 5),
    ({"saves": True}, 2),
    ({"tag": "Work"}, 1),
    ({"marks_read": True}, 1),
]
READERS_TO_A_MUTE = 5


def make_watches(known: Sequence[Article], readers: int, each: int, evenly: bool) -> list[User]:
    rng, rows = random.Random(0), Analysis.objects.filter(article__in=known).order_by("pk")
    subjects = [one.name for row in rows for one in subjects_in(row.entities, row.keyphrases)]
    subjects = sorted(set(subjects)) if evenly else subjects
    users = User.objects.bulk_create(User(username=f"reader{n}") for n in range(readers))
    actions, shares = zip(*ACTIONS, strict=True)
    Watch.objects.bulk_create(
        Watch(
            reader=user,
            name=f"Watch {n}",
            query=form.format(*rng.sample(subjects, 3)),
            inflection={READ: ["en"], OTHER_WORDS: ["en"]},
            acts_from=timezone.now() - timedelta(days=1),
            **rng.choices(actions, shares)[0],
        )
        for user in users
        for n, form in enumerate(rng.choices(list(FORMS), list(FORMS.values()), k=each))
    )
    for user in users[::READERS_TO_A_MUTE]:
        mute(user, "word", rng.choice(subjects))
    return users


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def measure_index() -> None:
    index = WatchIndex()
    print(f"Building the index: {milliseconds(index.renew):.0f} ms")
    print(f"Checking it, with nothing changed: {milliseconds(index.renew):.0f} ms")
    Watch.objects.filter(pk=Watch.objects.earliest("pk").pk).update(revision=new_revision())
    print(f"Renewing it after one change: {milliseconds(index.renew):.0f} ms")
    parsed.cache_clear()
    tracemalloc.start()
    (index := WatchIndex()).renew()
    print(f"Its memory, with the parsed queries: {tracemalloc.get_traced_memory()[0] / 1e6:.0f} MB")
    tracemalloc.stop()


def measure_step(articles: Sequence[Article], at_once: int) -> None:
    step, spent = MatchWatches(on_failure=lambda *failure: print("Failed:", *failure)), 0.0
    for start in range(0, len(articles), at_once):
        note_arrivals(batch := articles[start : start + at_once], timezone.now())
        enqueue(batch, Job.Step.WATCH)
        while Job.objects.filter(step=Job.Step.WATCH, attempts=0).exists():
            spent += milliseconds(step.advance)
    hits, count = Hit.objects.filter(article__in=articles), len(articles)
    found, acted = hits.count() / count, hits.filter(was_acted_on=True).count() / count
    print(f"{at_once} at a time: {spent / count:.0f} ms an article, {found:.0f} hits, {acted:.0f} actions")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("--readers", type=int, default=1000)
    parser.add_argument("--watches", type=int, default=20, help="of each reader")
    parser.add_argument("--evenly", action="store_true", help="draw rare subjects as often as common ones")
    asked = parser.parse_args()
    articles = publish(read_rows(asked.articles, 400), make_feeds(), days=(0, 1))
    users, news = make_watches(articles[:200], asked.readers, asked.watches, asked.evenly), articles[200:]
    print(f"{Watch.objects.count()} watches, {Watch.objects.values('query').distinct().count()} queries")
    measure_index()
    matches_among(news[:1])  # builds the step's own index
    print(f"Matching alone: {milliseconds(lambda: matches_among(news[:50])) / 50:.0f} ms an article")
    measure_step(news[:150], at_once=MatchWatches.batch_size)
    measure_step(news[150:], at_once=5)
    print(f"One reader's unread counts: {milliseconds(lambda: counted_watches(users[0])):.0f} ms")


if __name__ == "__main__":
    main()
