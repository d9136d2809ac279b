"""A reader's shelf: the feeds that they see, with their own names, folders and topics for them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, FilteredRelation, Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf

from accounts.models import Reader, id_of
from aggregator.articles.change_log import changing_articles
from aggregator.feeds.opml import FOLDER_SEPARATOR, Outline
from aggregator.feeds.subscriptions import describe_house_feed, namesakes
from aggregator.models import Article, Entry, Feed, Subscription
from aggregator.models.feeds import FeedQuerySet, leads_to_icon
from database.prepared import prepared


@dataclass(frozen=True)
class ShelvedFeed:
    feed: Feed
    choices: Subscription  # unsaved where the reader has made none
    manages: bool  # whether the reader may pause it and remove it

    @property
    def name(self) -> str:
        return self.choices.title or str(self.feed)

    @property
    def folder(self) -> str:
        return self.choices.folder_for(self.feed)

    @property
    def folders(self) -> list[str]:
        """Those whose lists have it: its own, and any that this is inside."""
        path = self.folder + FOLDER_SEPARATOR
        return [path[:end] for end in range(1, len(path)) if path.startswith(FOLDER_SEPARATOR, end)]

    @property
    def topic(self) -> str:
        return self.choices.topic or self.feed.topic

    @property
    def address(self) -> str:
        """Empty unless the reader may see it. A house feed's may hold a secret."""
        return self.feed.url if self.manages else self.choices.address

    @property
    def is_paused(self) -> bool:
        return self.feed.paused


def shelf_of(reader: Reader, feeds: FeedQuerySet | None = None) -> list[ShelvedFeed]:
    """The feeds that the reader may see, by folder and name. `feeds` narrows them down."""
    chosen = {choices.feed_id: choices for choices in Subscription.objects.filter(reader=id_of(reader))}
    visible = (Feed.objects.all() if feeds is None else feeds).visible_to(reader)
    shelf = []
    for feed in visible.select_related("site").with_cooldowns():
        choices = chosen.get(feed.pk) or Subscription(reader_id=id_of(reader), feed=feed)
        shelf.append(ShelvedFeed(feed, choices, reader.is_superuser or not feed.is_house))
    return sorted(shelf, key=lambda item: (item.folder.casefold(), item.folder, item.name.casefold()))


@changing_articles()
def describe(
    item: ShelvedFeed, *, title: str, folder: str, topic: str, paused: bool = False, hidden: bool = False
) -> None:
    """Save a feed's settings, for the reader or, from an admin about a house feed, for everyone.

    A value that equals the default is not stored, so it follows later changes to the default.
    """
    feed, choices = item.feed, item.choices
    if feed.is_house and item.manages:
        # An admin's own name, folder or topic, from an app or an import, stays theirs unless they change it.
        house = {"title": feed.title, "folder": feed.folder, "topic": feed.topic}
        if title != item.name:
            house["title"], choices.title = "" if title == feed.own_title else title, ""
        if folder != item.folder:
            house["folder"], choices.folder, choices.unfiled = folder, "", False
        if topic != item.topic:
            house["topic"], choices.topic = topic, ""
        describe_house_feed(feed, **house)
    else:
        choices.title = "" if title == str(feed) else title
        choices.folder = "" if folder == feed.folder else folder
        choices.unfiled = bool(feed.folder) and not folder
        choices.topic = "" if topic == feed.topic else topic
    if item.manages and paused != feed.paused:
        # The admin's own feed at a house feed's address would go on bringing its articles.
        own = namesakes([feed], Feed.objects.owned_by(choices.reader)) if feed.is_house else []
        Feed.objects.filter(pk__in=[feed.pk, *(other.pk for _feed, other in own)]).update(paused=paused)
    choices.hidden = hidden
    choices.save()


def feeds_in_folder(reader: Reader, folder: str) -> list[Feed]:
    """The feeds in a folder and its subfolders, without hidden ones."""
    return [item.feed for item in shelf_of(reader) if not item.choices.hidden and folder in item.folders]


def exported(reader: Reader) -> Iterator[Outline]:
    """The reader's feeds, for OPML: their own, and the house feeds that they added or manage."""
    for item in shelf_of(reader):
        if item.address and (item.manages or not item.choices.hidden):
            folders = tuple(filter(None, item.folder.split(FOLDER_SEPARATOR)))
            yield Outline(item.address, item.name, folders, item.topic, item.feed.link_paths)


def feed_names(reader: Reader) -> dict[int, str]:
    """The reader's name for each feed that they may see, by its id."""
    return {feed.pk: feed.name for feed in _labels(reader, None)}


def name_sources(reader: Reader, articles: Iterable[Article]) -> None:
    """Give loaded articles the reader's names and topics for the feeds that carry them or their twins."""
    articles = list(articles)
    if not articles:
        return
    entries = _entries([article.pk for article in articles], {article.twin_key for article in articles})
    feeds = {feed.pk: feed for feed in _labels(reader, {row[1] for row in entries})}
    leads = {pk: leads_to_icon(feed) if feed.is_being_read else None for pk, feed in feeds.items()}
    names, labels = defaultdict(list), dict[str, str]()
    own, icons = dict[int, str](), dict[int, tuple[str, str] | None]()
    seen = sorted((row for row in entries if row[1] in feeds), key=lambda row: bool(feeds[row[1]].hidden))
    for key, feed, source, pk, domain in seen:
        names[key].append(name := source or feeds[feed].name)
        own.setdefault(pk, name)
        # A feed that gathers others' articles credits each to its publisher, whose icon it then gets.
        icons.setdefault(pk, leads[feed] and (("", f"https://{domain}/") if source else leads[feed]))
        labels[key] = labels.get(key) or feeds[feed].label
    for article in articles:
        article.source, *article.other_sources = dict.fromkeys(
            [own.get(article.pk, article.source), *names[article.twin_key]]
        )
        article.icon_leads = icons.get(article.pk)
        article.topic = labels.get(article.twin_key) or article.topic


@prepared
def _entries(article_ids: Collection[int], twin_keys: Collection[str]) -> QuerySet[Entry, tuple]:
    """In any feed, even one that the reader may not see."""
    entries = Entry.objects.filter(
        Q(article__is_expired=False) | Q(article__in=article_ids), article__twin_key__in=twin_keys
    )
    columns = "article__twin_key", "feed", "publisher", "article", "article__site__domain"
    return entries.order_by("pk").values_list(*columns)


@prepared
def _labels(reader: Reader, feed_ids: Collection[int] | None) -> QuerySet[Feed, Any]:
    """What a card needs of the feeds that the reader may see. A whole `ShelvedFeed` takes far longer."""
    feeds = Feed.objects.all() if feed_ids is None else Feed.objects.filter(pk__in=feed_ids)
    chosen = FilteredRelation("subscriptions", condition=Q(subscriptions__reader=id_of(reader)))
    names = (NullIf(name, Value("")) for name in ("chosen__title", "title", "own_title"))
    columns = "pk", "name", "label", "hidden", "is_being_read", "icon_url", "home_url", "url"
    return (
        feeds.visible_to(reader)
        .alias(chosen=chosen)
        .annotate(name=Coalesce(*names, "site__domain"), label=F("chosen__topic"), hidden=F("chosen__hidden"))
        .annotate(is_being_read=Q(paused=False, last_success_at__isnull=False))
        .values_list(*columns, named=True)
    )
