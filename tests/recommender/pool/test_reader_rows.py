"""What is remembered against what is read afresh. `test_mirrors` does the same for the pipeline's changes."""

from random import Random
from unittest.mock import patch

import pytest

from aggregator.models import Article, Keepsake, Subscription
from reading.retention import remove_feed
from recommender.cache import BoundedCache
from recommender.pool import reader_rows
from recommender.pool.article_index import ArticleIndex
from recommender.pool.reader_rows import ReaderArticles
from recommender.profile.reader_state import state_of
from recommender.topics.stored_models import Classifiers
from stories.about.store import read_article, save_readings
from stories.listing import correcting
from stories.listing.membership import Membership
from stories.models import Relation
from summarizer.models import Analysis
from tests.factories import make_article, make_feed
from tests.recommender.news import in_one_story, relate


def articles_of(reader):
    membership = Membership(reader)
    return ReaderArticles(membership, state_of(membership, ArticleIndex.empty()).shelf, Classifiers())


def check_remembered(reader, ids):
    def loaded():
        articles = articles_of(reader)
        found = [
            (
                each.article_id,
                each.analysis_id,
                each.story,
                each.published,
                each.source,
                each.label,
                each.content[1:],
            )
            for each in articles.load(ids)
        ]
        return sorted(found), sorted(pair for pair in articles.relations(ids) if pair[1] in ids)

    remembered = loaded()
    with patch.object(reader_rows, "_memories", BoundedCache(1)):
        assert remembered == loaded()


def publish(feed):
    article = make_article("Walrus", feed=feed)
    Analysis.objects.create(article=article, terms=b"", keywords=[], chains=[])
    return article


@pytest.mark.parametrize("seed", range(2))
def test_whatever_a_reader_changes_shows_at_once(reader, seed):
    rng, feeds = Random(seed), [make_feed(), make_feed(), make_feed(reader)]
    articles = [publish(feed) for feed in feeds * 3]

    def choose(**choice):
        Subscription.objects.update_or_create(reader=reader, feed=rng.choice(feeds), defaults=choice)

    def retitle(article):
        article.title = f"Seal {rng.random()}"
        save_readings([read_article(article)])

    def join(one, other):
        if Article.objects.visible_to(reader).filter(pk__in=[one.pk, other.pk]).count() == 2:
            correcting.join(reader, one, other)

    changes = [
        lambda one, other: choose(topic=rng.choice(["", "sports"])),
        lambda one, other: choose(hidden=rng.random() < 0.5),
        lambda one, other: Keepsake.objects.get_or_create(reader=reader, article=one),
        lambda one, other: Keepsake.objects.all().delete(),
        lambda one, other: retitle(one),
        lambda one, other: correcting.put_back(reader, one),
        lambda one, other: Relation.objects.filter(article=one).exists() or relate(one, other),
        join,
    ]
    in_one_story(articles[:3])
    for turn in range(24):
        rng.choice(changes)(*rng.sample(articles, 2))
        if turn == 12:
            remove_feed(feeds[0])
        check_remembered(reader, [each.pk for each in articles])


def test_only_new_rows_are_read_and_only_so_many_are_kept(reader, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(reader_rows, "MOST_ROWS", 2)
    first, *others = [publish(make_feed()).pk for _ in range(3)]
    articles = articles_of(reader)
    articles.load([first])
    articles.load(others)
    with django_assert_num_queries(0):
        articles.load(others)
    with django_assert_num_queries(1):
        articles.load([first])
