"""The pool's rules, in NumPy, against those of the reader's lists, in SQL."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.db.models.functions import Coalesce
from django.utils import timezone

from aggregator.models import Article, Entry, Keepsake, Subscription, own_label
from reading.marks import is_unread, mark_read, was_opened
from reading.models import Click, Mute
from recommender.pool.article_index import TOPIC_NUMBERS, current_index
from recommender.pool.reader_pool import ReaderPool
from recommender.profile.reader_state import state_of
from recommender.topics.stored_models import TOPICS
from stories.listing.membership import Membership
from stories.listing.muting import without_muted
from summarizer.models import Analysis
from tests.factories import make_article, make_feed

LABELS, SOURCES = TOPICS[:3], "ABCD"


def make_site(rng, readers, expired_twins):
    """Feeds of every kind, their articles, and each reader's choices about both."""
    now = timezone.now()
    owners = [None] * 5 + [*readers] * 2
    feeds = [make_feed(owner, removed_at=now if rng.random() < 0.15 else None) for owner in owners]
    Subscription.objects.all().delete()  # made below, in any order
    articles = []
    for n in range(40):
        feed, expired = rng.choice(feeds), rng.random() < 0.15
        article = make_article(
            f"Article {n}",
            feed=feed,
            source=rng.choice(SOURCES),
            topic=rng.choice(["", *LABELS]),
            twin_key=f"alone-{n}" if expired and not expired_twins else f"twin-{rng.randrange(25)}",
            is_expired=expired,
        )
        if feed.is_house and rng.random() < 0.5:
            Entry.objects.get_or_create(article=article, feed=rng.choice(feeds[:5]))
        Analysis.objects.create(article=article, terms=b"", keywords=[], chains=[])
        articles.append(article)

    for reader in readers:
        for feed in rng.sample([feed for feed in feeds if feed.owner in (None, reader)], rng.randrange(7)):
            topic, hidden = rng.choice(["", *LABELS]), rng.random() < 0.25
            Subscription.objects.create(reader=reader, feed=feed, topic=topic, hidden=hidden)
        for kind, values in (Mute.Kind.SOURCE, SOURCES), (Mute.Kind.TOPIC, LABELS):
            if rng.random() < 0.6:
                until = rng.choice([None, now + timedelta(days=1), now - timedelta(days=1)])
                Mute.objects.create(reader=reader, kind=kind, value=rng.choice(values), until=until)
        mark_read(reader, [article.pk for article in rng.sample(articles, 5)])
        Click.objects.create(reader=reader, article=rng.choice(articles))  # and then marked unread
        if expired_twins:
            Keepsake.objects.bulk_create(Keepsake(reader=reader, article=a) for a in rng.sample(articles, 9))


def in_numpy(reader):
    state = state_of(Membership(reader), index := current_index())
    pool = ReaderPool(index, state.shelf)
    return pool, index.rows["id"][pool.unread(state.read, state.muted).listed].tolist()


def in_sql(reader):
    wanted = without_muted(Article.objects.carried_for(reader), reader)
    return wanted.filter(is_unread(reader), ~was_opened(reader)).once_among(wanted).order_by("pk")


@pytest.mark.parametrize("seed", range(20))
def test_the_pool_has_the_articles_and_topics_of_the_readers_lists(reader, other_reader, seed):
    make_site(Random(seed), [reader, other_reader], expired_twins=False)
    for each in reader, other_reader:
        pool, unread = in_numpy(each)
        assert unread == [article.pk for article in in_sql(each)]

        topics = dict(Article.objects.values_list("pk", Coalesce(own_label(each), "topic")))
        assert pool.topics.tolist() == [TOPIC_NUMBERS[topics[pk]] for pk in pool.index.rows["id"].tolist()]
        listed = Counter(topics[article.pk] for article in Article.objects.listed_for(each))
        assert pool.topic_counts.tolist() == [listed[topic] for topic in TOPICS]


@pytest.mark.parametrize("seed", range(10))
def test_an_expired_twin_never_costs_the_pool_a_current_article(reader, other_reader, seed):
    """The index cannot see such a twin, so the pool may keep an article that SQL then rules out."""
    make_site(Random(seed), [reader, other_reader], expired_twins=True)
    expired = Article.objects.filter(is_expired=True).values("twin_key")
    doubtful = {article.pk for article in Article.objects.filter(twin_key__in=expired)}
    for each in reader, other_reader:
        current = {article.pk for article in in_sql(each).filter(is_expired=False)}
        assert current <= set(in_numpy(each)[1]) <= current | doubtful
