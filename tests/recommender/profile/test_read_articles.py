from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from reading.history import record_click
from reading.marks import mark_read, mark_unread
from reading.models import Click, Mark
from recommender.profile import read_articles
from recommender.profile.read_articles import read_from
from stories.counting.tally import forget_unused_tallies
from tests.factories import make_article, make_feed


@pytest.fixture
def articles(db, monkeypatch):
    monkeypatch.setattr(read_articles, "WORTH_KEEPING", 1)
    feed = make_feed()
    return [make_article("Walrus", feed=feed) for _ in range(8)]


@pytest.mark.parametrize("seed", range(3))
def test_it_is_what_the_database_says_whatever_was_marked_or_trimmed(reader, other_reader, articles, seed):
    rng, ids = Random(seed), [article.pk for article in articles]
    changes = [
        lambda: mark_read(rng.choice([reader, other_reader]), rng.sample(ids, 3)),
        lambda: mark_unread(reader, rng.sample(ids, 2)),
        lambda: record_click(reader, rng.choice(articles)),
        lambda: Click.objects.all().delete(),
        lambda: Mark.objects.filter(article=rng.choice(ids)).delete(),
        forget_unused_tallies,
    ]
    for _ in range(30):
        for change in rng.choices(changes, k=2):
            change()
        first_id = rng.choice(ids[:1] * 3 + ids[:3])
        rows = [*reader.marks.exclude(read_at=None), *reader.clicks.all()]
        assert set(read_from(reader, first_id)) == {
            row.article_id for row in rows if row.article_id >= first_id
        }


def test_marks_are_not_read_a_second_time(reader, articles):
    mark_read(reader, [article.pk for article in articles])
    read_from(reader, 0)
    with CaptureQueriesContext(connection) as queries:
        assert len(read_from(reader, 0)) == len(articles)
    assert not any(each["sql"].startswith('SELECT "reading_mark"') for each in queries)
