"""What a reader does while PostgreSQL is pruning that very article."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import IntegrityError, connection

from aggregator.models import Article
from pipeline.upkeep import pruning
from reading import marks
from reading.retention import worth_keeping
from tests.factories import make_article
from tests.pipeline.upkeep.test_pruning import DOINGS, days_ago
from tests.servers import wait_for

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")


def is_anyone_waiting_for_me():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return bool(cursor.fetchone())


@pytest.mark.every_case_on_postgresql
@pytest.mark.parametrize("doing", ["saved", "opened", "rated", "marked unread"])
def test_keeping_a_read_article_too_late_fails_aloud(transactional_db, reader, monkeypatch, doing):
    monkeypatch.setattr(pruning, "NEWEST_KEPT", 0)
    article, acts = make_article("Old", first_seen=days_ago(400)), []
    marks.mark_read(reader, [article.pk])

    def act():
        with closing(connection):
            DOINGS[doing](reader, article)

    def decide_and_be_overtaken(articles):
        pairs = worth_keeping(articles)
        if not acts:
            acts.append(threads.submit(act))
            wait_for(lambda: acts[0].done() or is_anyone_waiting_for_me())
        return pairs

    monkeypatch.setattr(pruning, "worth_keeping", decide_and_be_overtaken)
    with ThreadPoolExecutor() as threads:
        pruning.prune()

    assert isinstance(acts[0].exception(), IntegrityError)  # which the pages and APIs give as "not found"
    assert not Article.objects.exists()
