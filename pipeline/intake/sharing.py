"""An admin's feed becomes a house feed, or a house feed becomes the admin's own. Nothing read is lost."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce

from accounts.models import User
from aggregator.articles.change_log import changing_articles, note_changed
from aggregator.feeds.shelf import ShelvedFeed
from aggregator.feeds.subscriptions import (
    describe_house_feed,
    hide_from_those_who_have_them,
    leave_to_address_holders,
    namesakes,
)
from aggregator.models import Article, Entry, Feed, Sample, Subscription
from aggregator.signals import feed_replaced
from pipeline.models import Job
from pipeline.queue import jobs
from reading.retention import keep, remove_feed, worth_keeping


def share(own_feeds: Iterable[ShelvedFeed]) -> None:
    """Make an admin's feeds house feeds. The admin's name, folder and topic for each become everyone's."""
    for item in own_feeds:
        with changing_articles():
            if _hand_over(item.feed, None):
                title = item.choices.title or item.feed.title
                describe_house_feed(item.feed, title=title, folder=item.folder, topic=item.topic)
                item.feed.subscriptions.all().delete()
                hide_from_those_who_have_them([item.feed])
            else:
                house_feed = [other for _own, other in namesakes([item.feed], Feed.objects.owned_by(None))]
                Subscription.objects.filter(reader=item.choices.reader_id, feed__in=house_feed).update(
                    hidden=False
                )


@changing_articles()
def make_private(item: ShelvedFeed, admin: User) -> None:
    """Make a house feed the admin's own. Others keep what they would if it were removed."""
    keep(worth_keeping(Article.objects.filter(entries__feed=item.feed)))
    if _hand_over(item.feed, admin):
        choices = {"title": item.choices.title or item.feed.title, "folder": item.folder, "topic": item.topic}
        leave_to_address_holders(item.feed)
        item.feed.subscriptions.all().delete()
        Subscription.objects.create(reader=admin, feed=item.feed, **choices)
        describe_house_feed(item.feed, title="", folder="", topic="")


def _hand_over(feed: Feed, owner: User | None) -> bool:
    """Change a feed's owner. If the new one has that address already, remove the feed and return False."""
    rival = Feed.objects.filter(owner=owner, url_key=feed.url_key).exclude(pk=feed.pk)
    note_changed(Article.objects.filter(entries__feed__in=[feed, *rival]).values_list("pk", flat=True))
    removed = list(rival.exclude(removed_at=None))
    rival.exclude(removed_at=None).delete()
    if pairs := namesakes([feed], Feed.objects.owned_by(owner)):
        feed_replaced.send(Feed, old=feed, new=pairs[0][1])
        remove_feed(feed)
        return False
    feed.owner = owner
    feed.save(update_fields=["owner"])
    for old in removed:
        feed_replaced.send(Feed, old=old, new=feed)
    # What another house feed carries stays the house's.
    also_in_the_house = Entry.objects.filter(article=OuterRef("pk"), feed__in=Feed.objects.owned_by(None))
    articles = Article.objects.filter(
        pk__in=feed.entries.values_list(Coalesce("article", "candidate")), is_expired=False
    )
    articles = articles.filter(~Exists(also_in_the_house)) if owner else articles
    articles.lock()
    articles.update(owner=owner, **({"scope": feed.scope} if owner else {}))
    Job.objects.filter(article__in=articles).update(owner=owner)
    Sample.objects.filter(article__in=articles).delete()
    # They were weighed and grouped among their former owner's articles.
    jobs.enqueue(articles.filter(analysis__isnull=False), Job.Step.ANALYSE)
    return True
