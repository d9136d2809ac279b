"""Adding and removing feeds. Nothing here touches the network."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from importlib.resources import files

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from aggregator.addresses import digest, typed_address
from aggregator.models import Article, Feed, Site, Subscription
from aggregator.opml import Outline, read_opml_file
from aggregator.topics import topic_named


@dataclass
class ImportReport:
    added: list[Feed] = field(default_factory=list)
    skipped: list[tuple[Outline, str]] = field(default_factory=list)  # each with the reason


def add_feeds(outlines: Iterable[Outline], subscriber: User | None = None) -> ImportReport:
    """Add the feeds as the subscriber's own or, with no subscriber, as house feeds."""
    report, had = ImportReport(), feeds_by_address(subscriber)
    for outline in outlines:
        if not (url := typed_address(outline.url)):
            report.skipped.append((outline, _("It is not an http or https address.")))
            continue
        feed = had.get(url) or feed_at(url)
        if subscriber and feed.is_house:
            Subscription.objects.filter(feed=feed, reader=subscriber).update(hidden=False)
            report.skipped.append((outline, _("It is a house feed, so you have it already.")))
        elif _subscribe(feed, outline, subscriber) if subscriber else _add_to_house(feed, outline):
            report.added.append(feed)
        else:
            report.skipped.append((outline, _("It has been added already.")))
    return report


def starter_feeds(languages: Iterable[str]) -> list[Outline]:
    """The starter list, whose outer folders are language codes."""
    wanted = set(languages)
    with files("aggregator").joinpath("data/starter.opml").open("rb") as file:
        outlines = [outline for outline in read_opml_file(file) if outline.folders[0] in wanted]
    return [replace(outline, folders=tuple(map(str.capitalize, outline.folders[1:]))) for outline in outlines]


def unsubscribe(feed: Feed, subscriber: User) -> None:
    """The feed's articles stay stored, so that subscribing again brings back what was read."""
    Subscription.objects.filter(feed=feed, reader=subscriber).delete()


def remove_from_house(feed: Feed) -> None:
    Feed.objects.filter(pk=feed.pk).update(is_house=False, topic="", title="", folder="", paused=False)


def poll_soon(feed: Feed) -> None:
    Feed.objects.filter(pk=feed.pk).update(due_at=timezone.now())


def feeds_by_address(subscriber: User | None) -> dict[str, Feed]:
    """What the subscriber, or the house, has: by where each feed is now, after any move."""
    return {feed.url: feed for feed in Feed.objects.visible_to(subscriber or AnonymousUser())}


def feed_at(url: str) -> Feed:
    return Feed.objects.get_or_create(
        url_key=digest(url), defaults={"url": url, "site": Site.objects.of(url)}
    )[0]


@transaction.atomic
def describe_house_feed(feed: Feed, *, title: str, folder: str, topic: str, paused: bool) -> None:
    Feed.objects.filter(pk=feed.pk).update(title=title, folder=folder, topic=topic, paused=paused)
    if topic:
        Article.objects.filter(entries__feed=feed).exclude(topic=topic).update(topic=topic)


def _subscribe(feed: Feed, outline: Outline, subscriber: User) -> bool:
    if Subscription.objects.filter(feed=feed, reader=subscriber, is_own=True).exists():
        return False
    choices = {"is_own": True, "hidden": False, **_description(outline)}
    Subscription.objects.update_or_create(feed=feed, reader=subscriber, defaults=choices)
    return True


@transaction.atomic
def _add_to_house(feed: Feed, outline: Outline) -> bool:
    if not Feed.objects.filter(pk=feed.pk, is_house=False).update(is_house=True):
        return False
    describe_house_feed(feed, paused=False, **_description(outline))
    return True


def _description(outline: Outline) -> dict[str, str]:
    return {
        # Some exporters put the address, secret and all, where the title belongs.
        "title": "" if "://" in outline.title else outline.title,
        "folder": outline.folder,
        "topic": outline.topic or next(filter(None, map(topic_named, reversed(outline.folders))), ""),
    }
