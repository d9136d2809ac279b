"""Builds a large scratch site in an empty data folder, for measuring speed.

    PNFS_DATA_DIR=scratch/large python benchmarks/large_site.py articles.jsonl events.jsonl --stored 100000

The files have `title` and `text` on each line, in English, and may be gzipped. Their articles go through the
real pipeline. The second has several reports of each event, and supplies current stories. The rest
is copies of the first one's rows. Each story gives its copies words and an embedding of their own, so ranking
and grouping see varied articles; searches see each text many times. The reader is `reader`, with the password
`reader`. A sixth of the feeds are the private ones of `neighbour`, and the last feed has few articles.
"""

import argparse
import gzip
import json
import os
import random
from collections.abc import Sequence
from datetime import timedelta
from html import escape
from pathlib import Path
from typing import Any

import django
import numpy as np

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pnfs.settings")
django.setup()

from django.conf import settings
from django.core.management import call_command
from django.db import connection, models, transaction
from django.utils import timezone

from accounts.models import User
from aggregator.models import Article, ArticleBody, Entry, Feed, Site
from language import embeddings
from pipeline.models import Job
from pipeline.queue.jobs import enqueue
from pipeline.runners.work import work
from reading.marks import mark_read
from reading.models import Click
from recommender.term_table import heaviest
from stories.grouping.sketch import Sketch
from stories.models import Gist, Placement, SearchText, Statements, StoredSketch, Story
from summarizer.models import Analysis
from summarizer.terms.vector import unpack

FEEDS, PRIVATE_FEEDS = 60, 10
QUIET_FEED_ARTICLES = 10
STORY_TERMS = 12
BATCH = 2000


def read_rows(path: Path, most: int) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return random.Random(0).sample(rows, min(most, len(rows)))


def make_feeds() -> list[Feed]:
    """House feeds that are never due."""
    call_command("migrate", verbosity=0)
    if Feed.objects.exists():
        raise SystemExit("Set PNFS_DATA_DIR to an empty folder.")
    site = Site.objects.create(domain="example.invalid")
    fields = {"site": site, "due_at": None, "last_success_at": timezone.now()}
    return [Feed.objects.create(url_key=str(n), title=f"Outlet {n}", **fields) for n in range(FEEDS)]


def publish(
    rows: Sequence[dict[str, Any]], feeds: Sequence[Feed], days: tuple[float, float]
) -> list[Article]:
    """Through the real pipeline, at ages between `days`. The rows' topics are not given to it."""
    rng, articles = random.Random(0), []
    with transaction.atomic():
        for n, row in enumerate(rows, Article.objects.count()):
            feed = rng.choice(feeds)
            article = Article.objects.create(
                scope=feed.scope, site=feed.site, source=feed.title, lang="en", origin=Article.Origin.PAGE,
                url=f"http://example.invalid/real/{n}", url_key=f"real-{n}", twin_key=f"real-{n}",
                title=row["title"][:500], teaser=row["text"][:200],
                published=timezone.now() - timedelta(days=rng.uniform(*days)),
            )  # fmt: skip
            html = "".join(f"<p>{escape(line)}</p>" for line in row["text"].splitlines())
            ArticleBody.objects.create(article=article, html=html)
            Entry.objects.create(feed=feed, article=article)
            articles.append(article)
        enqueue(articles, Job.Step.ANALYSE)
    work()
    return articles


def build(path: Path, events: Path, stored: int, current: int, clicks: int, originals: int = 1000) -> User:
    """`current` of the `stored` articles are in the window. Returns the reader."""
    feeds, rng = make_feeds(), random.Random(0)
    window = settings.PNFS_WINDOW_DAYS
    house, private, reports = feeds[:-PRIVATE_FEEDS], feeds[-PRIVATE_FEEDS:], read_rows(events, current // 2)
    neighbour = User.objects.create_user("neighbour")
    for feed in private:
        feed.owner = neighbour
        feed.save()
    publish(read_rows(path, min(originals, stored - current)), house, (5 * window, 6 * window))
    real = list(Analysis.objects.select_related("article", "article__sketch"))
    add_copies(real, feeds[-1:], [5 * window] * QUIET_FEED_ARTICLES, rng)
    ages = [rng.uniform(window, 5 * window) for _ in range(stored - current - Article.objects.count())]
    ages = sorted(ages + [rng.uniform(0, 0.95 * window) for _ in range(current - len(reports))], reverse=True)
    for start in range(0, len(ages), BATCH):
        add_copies(real, feeds[:-1], ages[start : start + BATCH], rng)
    reported = publish(reports, house, (0, 1))

    User.objects.create_superuser("admin")
    reader = User.objects.create_user("reader", password="reader")
    liked = list(dict.fromkeys(each.article.topic for each in real))[:3]
    offered = Article.objects.visible_to(reader).filter(topic__in=liked, pk__lt=reported[0].pk)
    recent = list(offered.order_by("-pk").values_list("pk", "published")[: 20 * clicks])
    opened = [(article.pk, article.published) for article in reported[::20]]
    opened += rng.sample(recent, min(clicks - len(opened), len(recent)))
    Click.objects.bulk_create(Click(reader=reader, article_id=pk, at=at) for pk, at in opened)
    mark_read(reader, [pk for pk, _ in opened])
    return reader


@transaction.atomic
def add_copies(
    real: Sequence[Analysis], feeds: Sequence[Feed], ages: Sequence[float], rng: random.Random
) -> None:
    """Most stories have one article, and a few have dozens."""
    plan = []
    while len(plan) < len(ages):
        story, lead = Story.objects.create(), rng.choice(real)
        plan += [(story.pk, lead)] * min(int(rng.paretovariate(1.6)), 40)
    rng.shuffle(plan)
    by_topic = {
        topic: [each for each in real if each.article.topic == topic]
        for topic in {r.article.topic for r in real}
    }
    copies, now = [], timezone.now()
    for age, (story, lead) in zip(ages, plan, strict=False):
        original, feed, key = (
            rng.choice(by_topic[lead.article.topic]),
            rng.choice(feeds),
            f"{rng.getrandbits(64):x}",
        )
        fields = {
            name: value for name, value in vars(original.article).items() if name not in ("id", "_state")
        }
        fields |= {
            "url": f"http://example.invalid/{key}",
            "url_key": key,
            "twin_key": key,
            "source": feed.title,
            "scope": feed.scope,
            "owner_id": feed.owner_id,
        }
        fields["published"] = fields["first_seen"] = now - timedelta(days=age)
        copies.append((Article(**fields), original, feed, story, lead))

    Article.objects.bulk_create(article for article, *_ in copies)
    Entry.objects.bulk_create(Entry(feed=feed, article=article) for article, _, feed, *_ in copies)
    Placement.objects.bulk_create(
        Placement(article=article, story_id=story, own_key=article.twin_key, given_key=article.twin_key)
        for article, _, _, story, _ in copies
    )
    for model in (ArticleBody, Gist, SearchText, Statements):
        _copy_rows(
            model, ["article_id"], [(article.pk, original.article_id) for article, original, *_ in copies]
        )
    varied = [
        (a.pk, *_varied(original, lead, story), original.article_id) for a, original, _, story, lead in copies
    ]
    _copy_rows(Analysis, ["article_id", "terms", "embedding"], varied)
    sketches = [
        StoredSketch(article=article, packed=_sketch(original, terms, article.pk))
        for (article, original, *_), (_, terms, *_) in zip(copies, varied, strict=True)
    ]
    StoredSketch.objects.bulk_create(sketches)


def _sketch(original: Analysis, terms: bytes, seed: int) -> bytes:
    """With the copy's own terms, and a signature that makes it nobody's reprint."""
    sketch = Sketch(bytearray(original.article.sketch.packed))  # type: ignore[arg-type]
    sketch.terms[:] = heaviest(unpack(terms), len(sketch.terms))["id"]
    sketch.signature[:] = np.random.default_rng(seed).integers(2**32, size=len(sketch.signature))
    return bytes(sketch.packed)


def _varied(original: Analysis, lead: Analysis, story: int) -> tuple[bytes, bytes]:
    """The original's terms with half the rare ones renamed, under a few that only its story has."""
    rng = np.random.default_rng([story, original.pk])
    own, shared = unpack(original.terms).copy(), heaviest(unpack(lead.terms), STORY_TERMS)
    renamed = (own["weight"] > np.median(own["weight"])) & (rng.random(len(own)) < 0.6)
    own["id"][renamed] ^= rng.integers(2**32, dtype=np.uint32)
    shared["id"] ^= np.uint32(story * 2654435761 % 2**32)
    terms = np.concatenate([shared, own])
    terms["weight"] /= np.linalg.norm(terms["weight"].astype(float))
    if not original.embedding:
        return terms.tobytes(), b""
    mixed = embeddings.unpack([original.embedding, lead.embedding]).sum(axis=0)
    noise = np.random.default_rng(story).normal(0, 0.04, embeddings.DIMENSIONS)
    return terms.tobytes(), embeddings.pack(mixed + noise)


def _copy_rows(model: type[models.Model], changed: list[str], rows: Sequence[tuple]) -> None:
    """Each row has the values of the `changed` columns, and then the id of the article to copy from."""
    same = [field.column for field in model._meta.fields if field.column not in ("id", *changed)]
    table, values = model._meta.db_table, ["%s"] * len(changed) + same
    source = f"SELECT {', '.join(values)} FROM {table} WHERE article_id = %s"
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({', '.join(changed + same)}) {source}", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("events", type=Path)
    parser.add_argument("--stored", type=int, default=100_000)
    parser.add_argument("--current", type=int, help="how many are in the window; a fifth by default")
    parser.add_argument("--clicks", type=int, default=1000)
    args = parser.parse_args()
    build(args.file, args.events, args.stored, args.current or args.stored // 5, args.clicks)


if __name__ == "__main__":
    main()
