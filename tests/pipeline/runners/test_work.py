from threading import Event

from django.utils import timezone

from aggregator.feeds.opml import Outline
from aggregator.markup.plain_text import plain_text
from aggregator.models import Article
from pipeline.intake.subscribing import subscribe as subscribe_now
from pipeline.models import Job
from pipeline.queue.names import Queue
from pipeline.runners.work import work, work_for
from pipeline.steps.analyse import Analyse
from reading.retention import remove_feed
from tests.editions import BUSINESS, SPORT
from tests.pipeline.conftest import refresh, subscribe
from tests.publisher import Reply, page


def test_a_feed_becomes_filtered_analysed_articles_with_a_guessed_topic(publisher):
    subscribe(publisher.publish(SPORT[:1] + BUSINESS[:1]))
    assert refresh() == []
    for article, (title, paragraphs), topic in zip(
        Article.objects.order_by("-pk"), SPORT[:1] + BUSINESS[:1], ["sports", "business"], strict=True
    ):
        assert (article.title, article.topic, article.source) == (title, topic, "The Test Courier")
        assert plain_text(article.body.html).splitlines() == paragraphs
        assert article.analysis.keywords
    assert not Job.objects.exists()


def test_the_filter_keeps_the_pictures(publisher):
    subscribe(publisher.publish(SPORT[:1]))
    publisher.serve("/feed/0", page(*SPORT[0]).replace("<p>", '<img src="/cup.jpg" alt="The cup"><p>', 1))
    refresh()
    article = Article.objects.get()
    assert article.picture_url == f"{publisher.origin}/cup.jpg"
    assert f'src="{article.picture_url}"' in article.body.html


def test_broken_feeds_and_pages_show_their_cause_and_stop_nothing_else(publisher, client, reader):
    subscribe(publisher.serve("/page", "<html><body>Hello</body></html>"), reader)
    subscribe(publisher.origin + "/missing", reader)
    subscribe(publisher.publish(SPORT), reader)
    publisher.serve("/feed/1", status=500)

    assert len(refresh()) == 3

    assert Article.objects.filter(analysis__isnull=False).count() == 3
    client.force_login(reader)
    feeds_page = client.get("/feeds/").text
    assert all(cause in feeds_page for cause in ("not to a feed", "HTTP 404", "HTTP 500"))
    assert "This is an excerpt" in client.get(Article.objects.get(origin="excerpt").get_absolute_url()).text


def test_a_page_that_failed_in_passing_is_tried_again_later(publisher):
    subscribe(publisher.publish(SPORT[:1]))
    publisher.serve("/feed/0", status=502)
    refresh()
    publisher.publish(SPORT[:1])
    Job.objects.update(due_at=timezone.now())
    refresh()
    assert Article.objects.values_list("origin", "page_error").get() == ("page", "")


def test_a_slow_site_holds_up_no_other(publisher, new_publisher):
    slow, others_done = new_publisher(), Event()
    slow.routes["/feed"] = lambda _: Reply(status=404 if others_done.wait(20) else 500)
    subscribe(slow.origin + "/feed")
    subscribe(publisher.publish(SPORT))
    causes = []

    def watch(done, left):
        if Article.objects.filter(analysis__isnull=False).count() == len(SPORT):
            others_done.set()

    work(60, on_failure=lambda _, cause: causes.append(cause), progress=watch)
    assert "404" in causes[0]


def test_the_waiting_pages_of_a_removed_feed_are_not_fetched(publisher, reader):
    remove_feed(subscribe_now(Outline(publisher.publish(SPORT)), reader).added[0])
    refresh()
    assert len(publisher.requests) == 1


def test_a_feed_that_nobody_reads_is_not_fetched(publisher, reader):
    remove_feed(subscribe(publisher.publish(SPORT), reader))
    refresh()
    assert not publisher.requests


def test_a_worker_does_only_its_queues_steps_and_stays_for_what_is_on_its_way(publisher):
    subscribe(publisher.publish(SPORT))
    seen = []

    def steps_waiting():
        return set(Job.objects.values_list("step", flat=True))

    def as_other_workers(*_progress):
        """They work between the grouping worker's rounds, in the first two of which it has nothing to do."""
        seen.append(steps_waiting())
        if len(seen) == 1:
            assert not work_for([Queue.FETCHING], 60, lambda *_: None)
        elif len(seen) == 2:
            assert not work(60, only=(Analyse,))

    assert not work_for([Queue.GROUPING], 60, as_other_workers)
    assert seen == [set(), {Job.Step.ANALYSE}, set()]
    assert Article.objects.filter(placement__isnull=False).count() == len(SPORT)
