import feedparser
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from aggregator.models import ArticleBody
from tests.api.greader_client import READ, App
from tests.factories import make_article


def test_the_atom_form_survives_control_characters(app, feed):
    make_article("A <b> title", feed=feed)
    ArticleBody.objects.update(html="<p>Bell\x07</p>")

    parsed = feedparser.parse(app.client.get(f"/reader/atom/feed%2F{feed.pk}").content)

    assert not parsed.bozo
    assert [(entry.title, entry.tags[0].label) for entry in parsed.entries] == [("A <b> title", "fresh")]


@pytest.mark.parametrize("syncs", ["everything", "stories"])
def test_a_thousand_ids_take_as_many_queries_as_ten(reader, feed, syncs):
    app, ids = App(reader, syncs), [make_article("A", feed=feed).pk for _ in range(1000)]
    app.ids(n=1)  # the first listing files them

    def queries(count):
        with CaptureQueriesContext(connection) as made:
            assert len(app.ids(n=count)) == count
            assert len(app.post("stream/items/contents", i=ids[:count]).json()["items"]) == count
            assert app.post("edit-tag", i=ids[-count:], a=READ, T="x", ac="edit").text == "OK"
        return len(made)

    queries(1)  # so that both find newly read items
    assert queries(10) == queries(1000)
    assert app.ids(xt=READ) == []
    assert app.post("edit-tag", i=ids * 2, r=READ).status_code == 413
