"""A count's work, in SQLite's own instructions, must not follow the size of the archive."""

from functools import partial

import pytest
from django.db import connection
from django.urls import reverse

from summarizer.store import analyse_articles, save_analyses
from tests.api.greader_client import App
from tests.factories import as_reader, make_article, make_feed
from tests.stories.listing.grouped import group

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite counts its instructions")


def instructions_for(request):
    run = []
    connection.connection.set_progress_handler(lambda: run.append(None), 1)
    try:
        assert request().status_code == 200
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(run)


@pytest.mark.parametrize("asker", ["sidebar", "feeds", "everything", "stories"])
def test_counting_an_arrival_takes_no_more_work_in_a_larger_archive(reader, asker, monkeypatch):
    monkeypatch.setattr("aggregator.models.articles.FEW_ENTRIES", 0)  # plan as for a large site
    feed, reader.picked_count = make_feed(), 1
    reader.save()
    if asker == "sidebar":
        count = partial(as_reader(reader).get, reverse("unread_counts"))
    else:
        count = partial(App(reader, asker).get, "unread-count")

    def publish(reports, hours_old):
        story = [make_article("Harbour opens", feed=feed, hours_old=hours_old) for _ in range(reports)]
        save_analyses(analyse_articles(story))
        group(*story)

    def work_after_archiving(stories):
        for _ in range(stories):
            publish(8, hours_old=500)
        count()
        publish(1, hours_old=1)
        return instructions_for(count)

    small, large = work_after_archiving(5), work_after_archiving(40)

    assert large < 1.2 * small
