"""Adding and removing feeds. Nothing here touches the network."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.resources import files

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from aggregator.addresses import digest, typed_address
from aggregator.models import Feed, Site, Subscription
from aggregator.opml import Outline, read_opml_file
from aggregator.topics import topic_named


@dataclass
class ImportReport:
    added: list[Feed] = field(default_factory=list)
    skipped: list[tuple[Outline, str]] = field(default_factory=list)  # each with the reason


@transaction.atomic
def add_feeds(outlines: Iterable[Outline], subscriber: User | None = None) -> ImportReport:
    """Add the feeds as the subscriber's own or, with no subscriber, as house feeds."""
    report = ImportReport()
    for outline in outlines:
        if not (url := typed_address(outline.url)):
            report.skipped.append((outline, _("It is not an http or https address.")))
            continue
        feed = Feed.objects.visible_to(subscriber or AnonymousUser()).filter(url=url).first() or _feed_at(url)
        if _subscribe(feed, subscriber) if subscriber else _add_to_house(feed, outline):
            report.added.append(feed)
        else:
            report.skipped.append((outline, _("It has been added already.")))
    return report


def starter_feeds(languages: Iterable[str]) -> list[Outline]:
    """The starter list, whose outer folders are language codes."""
    wanted = set(languages)
    with files("aggregator").joinpath("data/starter.opml").open("rb") as file:
        return [outline for outline in read_opml_file(file) if outline.folders[0] in wanted]


def unsubscribe(feed: Feed, subscriber: User) -> None:
    """The feed's articles stay stored, so that subscribing again brings back what was read."""
    Subscription.objects.filter(feed=feed, reader=subscriber).delete()


def remove_from_house(feed: Feed) -> None:
    Feed.objects.filter(pk=feed.pk).update(is_house=False, topic="")


def poll_soon(feed: Feed) -> None:
    Feed.objects.filter(pk=feed.pk).update(due_at=timezone.now())


def _feed_at(url: str) -> Feed:
    return Feed.objects.get_or_create(
        url_key=digest(url), defaults={"url": url, "site": Site.objects.of(url)}
    )[0]


def _subscribe(feed: Feed, subscriber: User) -> bool:
    return Subscription.objects.get_or_create(feed=feed, reader=subscriber)[1]


def _add_to_house(feed: Feed, outline: Outline) -> bool:
    topic = next(filter(None, map(topic_named, reversed(outline.folders))), "")
    # Some exporters put the address, secret and all, where the title belongs.
    title = "" if "://" in outline.title else outline.title
    return bool(
        Feed.objects.filter(pk=feed.pk, is_house=False).update(is_house=True, topic=topic, title=title)
    )
