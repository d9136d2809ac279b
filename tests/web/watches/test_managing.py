import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from reading.models import Mark
from tests.factories import as_reader, make_feed
from tests.watching.watches.arriving import arrive, titles
from watching.models.watches import Watch
from watching.watches import editing


@pytest.fixture
def browser(reader):
    arrive("Harbour closed", "The port was shut on Monday. A ferry ran aground near the <b> lighthouse.")
    arrive("Marlow bakery wins prize", "The bread was good.")
    return as_reader(reader)


def undo(browser, reader):
    browser.post("/undo/", {"id": reader.undo_offers.order_by("pk").last().pk})


def test_a_search_becomes_a_watch_in_one_step_and_shows_the_sentence(browser, reader):
    assert 'name="q" value="ferry OR tram"' in browser.get("/search/?q=ferry OR tram").text
    page = browser.post("/watches/add/", {"q": "ferry OR tram"}, follow=True).text
    assert "A <mark>ferry</mark> ran aground near the &lt;b&gt; lighthouse." in page
    assert "bakery" not in page and "Watching “ferry OR tram”" in page

    assert "already" in browser.post("/watches/add/", {"q": "ferry OR tram"}, follow=True).text
    assert re.search(r"ferry OR tram</bdi><span>1<", browser.get("/latest/counts/").text)
    address = Watch.objects.get().get_absolute_url()
    undo(browser, reader)
    assert browser.get(address).url == "/watches/"


def test_a_name_becomes_a_watch_on_what_is_about_it(browser):
    assert 'name="about" value="Marlow"' in browser.get("/timeline/?about=Marlow").text
    browser.post("/watches/add/", {"about": "Marlow"})
    watch = Watch.objects.get()
    assert (watch.name, watch.query) == ("Marlow", 'about:"Marlow"')
    assert titles(watch) == ["Marlow bakery wins prize"]


@pytest.mark.parametrize(
    ("sent", "refusal"),
    [
        ({}, "Type a word"),
        ({"q": "?!"}, "Type a word"),
        ({"q": "a" * 301}, "at most 300"),
        ({"q": "(a (b (c (d (e f)))))"}, "at most 4 deep"),
        ({"q": "ferry", "since": "2026-02-01", "until": "2026-01-01"}, "after the last"),
        ({"q": "ferry", "source": "999999"}, "valid choice"),
    ],
)
def test_what_cannot_be_watched_is_refused_with_the_reason(reader, sent, refusal):
    for address in ("/watches/new/", "/watches/add/"):
        assert refusal in as_reader(reader).post(address, sent, follow=True).text
    assert not Watch.objects.exists()


def test_there_is_a_limit_even_for_an_undo(reader, monkeypatch):
    monkeypatch.setattr(editing, "MOST_WATCHES", 1)
    browser, first = as_reader(reader), editing.add_watch(reader, query="ferry")
    assert "at most 1 watches" in browser.post("/watches/new/", {"q": "tram"}).text
    browser.post(f"/watches/{first.pk}/delete/")
    editing.add_watch(reader, query="tram")
    undo(browser, reader)
    assert Watch.objects.get().query == "tram"


def test_editing_pausing_and_deleting_are_undone_with_their_matches(browser, reader):
    watch = editing.add_watch(reader, query="ferry", saves=True)
    here = watch.get_absolute_url()
    browser.post(f"{here}edit/", {"q": "bread"})
    assert (Watch.objects.get().name, titles(watch)) == ("bread", ["Marlow bakery wins prize"])
    undo(browser, reader)
    assert titles(watch) == ["Harbour closed"]

    browser.post(f"{here}pause/")
    arrive("Ferry fares rise")
    assert titles(watch) == ["Harbour closed"] and "Resume" in browser.get("/watches/").text
    undo(browser, reader)
    browser.post(f"{here}delete/")
    assert not Watch.objects.exists()
    undo(browser, reader)
    assert titles(watch) == ["Ferry fares rise", "Harbour closed"] and not Mark.objects.exists()

    later = arrive("Ferry strike ends")
    assert Mark.objects.get().article == later


def test_a_watch_on_a_removed_feed_can_be_edited_and_does_not_widen(browser, reader):
    feed = make_feed(reader)
    watch = editing.add_watch(reader, source=feed.pk)
    assert watch.name == feed.title
    feed.delete()
    assert "no longer have" in browser.get(f"/watches/{watch.pk}/edit/").text
    browser.post(f"/watches/{watch.pk}/edit/", {"source": watch.source, "q": "ferry"})
    assert (Watch.objects.get().query, titles(watch)) == ("ferry", [])


def test_marking_a_watch_read_marks_its_articles_alone(browser, reader):
    watch = editing.add_watch(reader, query="ferry")
    browser.post("/latest/read/", {"watch": watch.pk, "newest": 10**9})
    assert Mark.objects.get().article.title == "Harbour closed"


def test_more_watches_take_no_more_queries(browser, reader):
    def queries():
        browser.get("/latest/counts/")  # which makes the tally of this set of watches
        with CaptureQueriesContext(connection) as made:
            assert browser.get("/latest/counts/").status_code == browser.get("/watches/").status_code == 200
        return len(made)

    editing.add_watch(reader, query="ferry")
    few = queries()
    for fields in ({"query": "bread"}, {"query": "title:boats"}, {"query": "port", "topic": "world"}):
        editing.add_watch(reader, **fields)
    assert queries() == few


def test_a_subject_needs_a_word(reader):
    assert "Type a word" in as_reader(reader).post("/watches/add/", {"about": "?!"}, follow=True).text
    assert not Watch.objects.exists()
