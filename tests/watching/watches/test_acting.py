import pytest

from aggregator.models import Article, ArticleBody, Subscription
from pipeline.models import Job
from pipeline.queue.jobs import enqueue
from pipeline.steps import Analyse, Group, MatchWatches
from reading import marks, tags
from reading.models import Mark, Tagging
from stories.listing.muting import mute
from tests.factories import make_article, make_feed
from tests.watching.watches.arriving import analyse, arrive, titles
from watching.arrivals import note_arrivals
from watching.models.alerts import Prospect
from watching.models.watches import Arrival, Hit
from watching.watches import acting
from watching.watches.editing import add_watch, change_watch

TEXT = "The harbour was closed on Monday. A ferry ran aground near the lighthouse. Nobody was hurt."


@pytest.fixture(autouse=True)
def _finds_stay_unjudged(monkeypatch):
    monkeypatch.setattr("tests.factories.STEPS", (Analyse, Group, MatchWatches))


@pytest.fixture
def watch(reader):
    return add_watch(reader, query="ferry", saves=True, tag="Boats", marks_read=True, notifies=True)


def traces():
    return Mark.objects.count() + Tagging.objects.count() + Prospect.objects.count()


def undo_all(reader, article):
    marks.unsave(reader, [article.pk])
    reader.marks.update(read_at=None)
    tags.remove_tags(reader, [article.pk], ["Boats"])
    Prospect.objects.all().delete()


def assert_undone(reader):
    assert set(reader.marks.values_list("read_at", "saved_at")) == {(None, None)}
    assert not Tagging.objects.exists() and not Prospect.objects.exists()


def test_news_is_saved_tagged_marked_and_handed_to_alerts_and_none_of_it_is_interest(reader, watch):
    article = arrive("Harbour closed", TEXT)
    arrive("Bakery wins prize", "The bread was good.")

    mark = Mark.objects.get()
    assert (mark.article, mark.reader) == (article, reader)
    assert mark.read_at and mark.saved_at and not mark.save_is_interest and not reader.clicks.exists()
    assert Article.objects.get(tags.has_tag(reader, "boats")) == article
    assert list(Prospect.objects.values_list("name", "sentence")) == [
        ("ferry", "A ferry ran aground near the lighthouse.")
    ]
    assert not Arrival.objects.exists()


@pytest.mark.parametrize("fields", [{"is_news": False}, {"hours_old": 72}])
def test_backlog_and_old_items_are_listed_and_left_alone(watch, fields):
    arrive("Harbour closed", TEXT, **fields)
    assert (titles(watch), traces()) == (["Harbour closed"], 0)


def test_what_came_before_the_watch_or_its_change_is_left_alone(reader):
    watch = add_watch(reader, query="ferry")
    note_arrivals([article := make_article("Harbour closed", TEXT)], watch.acts_from)
    change_watch(watch, saves=True)
    analyse(article)
    assert (titles(watch), traces()) == (["Harbour closed"], 0)


def test_an_undone_action_sticks_through_edits_and_reprints(reader, watch):
    article = arrive("Harbour closed", TEXT)
    undo_all(reader, article)
    for text, listed in (("All is calm.", []), (TEXT, ["Harbour closed"])):
        ArticleBody.objects.update(html=f"<p>{text}</p>")
        Article.objects.update(teaser=text)
        note_arrivals([article], watch.acts_from)
        analyse(article)
        assert titles(watch) == listed
    arrive("Harbour closed", TEXT, twin_key=article.twin_key)
    assert titles(watch) == ["Harbour closed"]
    assert_undone(reader)


def test_a_second_analysis_that_matches_more_does_not_act(watch):
    article = arrive("Harbour closed", "All is calm.")
    ArticleBody.objects.update(html=f"<p>{TEXT}</p>")
    analyse(article)
    assert (titles(watch), traces()) == (["Harbour closed"], 0)


def test_a_page_that_comes_after_its_teaser_is_still_news(watch):
    article = make_article("Harbour closed", "All is calm.")
    note_arrivals([article], watch.acts_from)
    enqueue([article], Job.Step.FILTER)
    analyse(article)
    Job.objects.all().delete()
    ArticleBody.objects.update(html=f"<p>{TEXT}</p>")
    analyse(article)
    assert Mark.objects.get().saved_at


def test_muted_articles_and_hidden_feeds_are_left_alone_unless_the_feed_is_asked_for(reader, watch):
    mute(reader, "word", "harbour")
    hidden = make_feed()
    Subscription.objects.create(reader=reader, feed=hidden, hidden=True)
    arrive("Harbour closed", TEXT)
    arrive("Ferry fares rise", feed=hidden)
    assert (titles(watch), titles(watch, with_muted=True), traces()) == ([], ["Harbour closed"], 0)

    on_feed = add_watch(reader, query="ferry", source=hidden.pk, saves=True)
    later = arrive("Ferry strike ends", feed=hidden)
    assert titles(on_feed) == ["Ferry fares rise", "Ferry strike ends"]
    assert Mark.objects.get().article == later


def test_a_reader_at_the_limit_of_tags_holds_nothing_up(watch, monkeypatch):
    monkeypatch.setattr(tags, "MOST_TAGS", 0)
    arrive("Harbour closed", TEXT)
    assert Mark.objects.get().saved_at and not Tagging.objects.exists()


def test_an_article_that_is_full_of_tags_keeps_no_other_from_being_tagged(reader, watch):
    batch = full, other = [arrive(title, is_news=False) for title in ("Ferry late", "Ferry sold")]
    tags.add_tags(reader, [full.pk], map(str, range(tags.MOST_ON_AN_ARTICLE)))
    acting.carry_out(acting.plan_for(batch, ids := {full.pk, other.pk}), ids)
    assert Article.objects.get(tags.has_tag(reader, "boats")) == other


def test_a_watch_that_changes_while_a_batch_is_matched_keeps_its_own_hits(reader, watch):
    ferry, bread = arrive("Ferry late", is_news=False), arrive("Bread prize", is_news=False)
    plan = acting.plan_for([ferry, bread], {ferry.pk, bread.pk})
    change_watch(watch, query="bread")
    late = add_watch(reader, query="prize")
    acting.carry_out(plan, {ferry.pk, bread.pk})
    assert (titles(watch), titles(late), traces()) == (["Bread prize"], ["Bread prize"], 0)
    assert Hit.objects.count() == 2


def test_renaming_a_watch_while_a_batch_is_matched_loses_nothing(watch):
    ferry = arrive("Ferry late", is_news=False)
    plan = acting.plan_for([ferry], {ferry.pk})
    change_watch(watch, name="Boats")
    acting.carry_out(plan, {ferry.pk})
    assert Mark.objects.get().saved_at
