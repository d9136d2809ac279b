import pytest

from aggregator.models import Article
from pipeline.upkeep.erasing import erase
from reading import tags
from reading.highlights import store
from reading.highlights.anchoring import Selector
from reading.models import Highlight, Tag, Tagging
from tests.factories import as_reader, finish_jobs, make_article, make_feed
from tests.reading.test_tags import counts
from tests.web.keeping.test_highlights import QUOTE, TEXT, marked
from tests.web.reader_data.conftest import download, unpacked, upload


def kept_by(reader):
    columns = "quote", "prefix", "suffix", "position", "note", "words", "created_at"
    taggings = Tagging.objects.filter(tag__reader=reader).values_list("tag__name", "article__url_key", "at")
    return sorted(reader.highlights.values_list(*columns)), sorted(taggings)


def keep_some(reader):
    public, private = make_article("Public", TEXT), make_article("Private", TEXT, make_feed(reader))
    tags.add_tags(reader, [public.pk, private.pk], ["Boats", "霧"])
    store.add_highlight(reader, private, Selector(QUOTE), "Ask\nwhy")
    store.note_on_article(reader, public, "For Monday")


def test_tags_and_highlights_travel_with_their_text_and_go_with_the_account(reader, other_reader):
    keep_some(reader)
    file, before = download(reader), kept_by(reader)
    assert unpacked(file)["version"] == 2
    erase(reader)
    assert not any(model.objects.exists() for model in (Tag, Tagging, Highlight))
    for _ in range(2):
        upload(other_reader, file)
        assert kept_by(other_reader) == before
    finish_jobs()
    assert marked(as_reader(other_reader), other_reader.pasted.get()) == [QUOTE]


@pytest.mark.parametrize(
    ("here", "imported", "after"),
    [
        ("Nothing new", "No", "Nothing new\n\nNo"),
        ("One\n\nMine", "One\n\nTwo", "One\n\nMine\n\nTwo"),
        ("One\n\nTwo", "Two", "One\n\nTwo"),
    ],
)
def test_an_imported_note_joins_the_one_that_is_here_once(reader, other_reader, here, imported, after):
    article = make_article("Public", TEXT)
    for each, note in ((reader, imported), (other_reader, here)):
        store.note_on_article(each, article, note)
        store.add_highlight(each, article, Selector(QUOTE), note)
    file = download(reader)

    for is_news in (after != here, False):
        assert ("2 notes were added to notes" in upload(other_reader, file).text) == is_news
        assert [each.note for each in other_reader.highlights.all()] == [after, after]
    assert other_reader.highlights.get(quote="").words == store.words_of("", after, article.lang)


def test_a_passage_with_no_note_takes_the_imported_one(reader, other_reader):
    article = make_article("Public", TEXT)
    store.add_highlight(reader, article, Selector(QUOTE), "Ask why")
    store.add_highlight(other_reader, article, Selector(QUOTE))
    upload(other_reader, download(reader))
    assert other_reader.highlights.get().note == "Ask why"


def test_the_notes_of_twins_both_arrive(reader, other_reader):
    articles = [make_article(title, TEXT) for title in ("One", "Two")]
    for article in articles:
        store.note_on_article(reader, article, article.title)
    Article.objects.update(twin_key=articles[0].twin_key)
    upload(other_reader, download(reader))
    assert sorted(other_reader.highlights.get().note.split()) == ["One", "Two"]


def test_a_note_that_has_no_room_beside_the_one_that_is_here_is_counted(reader, other_reader):
    article = make_article("Public", TEXT)
    store.note_on_article(reader, article, "For Monday")
    store.note_on_article(other_reader, article, full := "x" * store.LONGEST_NOTE)
    assert "1 tag, highlight or note was left out" in upload(other_reader, download(reader)).text
    assert other_reader.highlights.get().note == full


def test_what_is_past_a_limit_is_left_out_and_counted(reader, other_reader, monkeypatch):
    keep_some(reader)
    monkeypatch.setattr(tags, "MOST_TAGS", 1)
    monkeypatch.setattr(store, "MOST_HIGHLIGHTS", 1)
    assert "3 tags, highlights and notes were left out" in upload(other_reader, download(reader)).text
    assert (counts(other_reader), other_reader.highlights.count()) == ({"Boats": 2}, 1)
