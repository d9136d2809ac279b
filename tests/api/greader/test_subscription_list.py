from aggregator.models import Entry, Subscription
from reading import marks, tags
from tests.api.greader_client import ALL, LABEL, READ, App
from tests.factories import make_article, make_feed
from tests.stories.listing.grouped import make_story


def test_every_origin_is_a_subscription(app, reader, feed):
    hidden, own = make_feed(), make_feed(reader)
    shared, stray = make_article("A", feed=hidden), make_article("B", feed=hidden)
    Entry.objects.bulk_create(Entry(feed=each, article=shared) for each in (feed, own))
    Subscription.objects.create(reader=reader, feed=hidden, hidden=True)
    marks.save_for_later(reader, [stray.pk])

    origins = [item["origin"]["streamId"] for item in app.items(shared, stray)]

    assert origins == [f"feed/{feed.pk}", "feed/saved-elsewhere"]
    assert set(origins) < app.feeds().keys()
    assert [app.ids(stream) for stream in (*origins, f"feed/{own.pk}")] == [[shared.pk], [stray.pk], []]


def test_a_tagged_story_counts_once_and_not_at_all_when_a_folded_report_is_read(reader):
    app, reports = App(reader, "stories"), make_story("Harbour", 3)
    tags.add_tags(reader, [each.pk for each in reports], ["Work"])

    (item,) = app.ids(xt=READ)
    assert (app.counts()[ALL], app.counts()[LABEL + "Work"]) == (1, 1)

    marks.mark_read(reader, [next(each.pk for each in reports if each.pk != item)])
    assert app.ids(xt=READ) == []
    assert not any(app.counts().values())
