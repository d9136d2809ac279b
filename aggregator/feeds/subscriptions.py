"""Adds feeds to the database, for the house or for a reader. Nothing here touches the network."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from importlib.resources import files

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from aggregator.addresses import FEED_TRACKING, digest, feed_key, plain_feed_address, typed_address
from aggregator.articles.change_log import changing_articles, note_changed
from aggregator.feeds.opml import FEED_LIMIT, Outline, read_opml_file
from aggregator.models import Article, Feed, Site, Subscription
from aggregator.models.feeds import FeedQuerySet
from aggregator.signals import feed_replaced
from aggregator.topics import topic_named

# For each reader, and for the house. An admin's export has both, and must be a file that the site accepts.
MOST_FEEDS = FEED_LIMIT // 2


@dataclass
class AddedFeeds:
    added: list[Feed] = field(default_factory=list)
    skipped: list[tuple[Outline, str]] = field(default_factory=list)  # each with the reason


@changing_articles()
def add_feeds(outlines: Iterable[Outline], owner: User | None = None) -> AddedFeeds:
    """Add the feeds as a reader's own or, with no owner, as house feeds."""
    addressed = [(outline, typed_address(outline.url)) for outline in outlines]
    result, had = AddedFeeds(), feeds_at([url for _outline, url in addressed], owner)
    room = MOST_FEEDS - Feed.objects.owned_by(owner).count()
    new: dict[str, Outline] = {}
    in_the_house: dict[Feed, Outline] = {}
    for outline, url in addressed:
        if not url:
            result.skipped.append((outline, _("It is not an http or https address.")))
        elif feed := had.get(url):
            result.skipped.append((outline, _had_already(feed, owner)))
            if feed.is_house:
                in_the_house.setdefault(feed, replace(outline, url=url))
        elif (key := feed_key(url)) in new:
            result.skipped.append((outline, _("It has been added already.")))
        elif len(new) >= room:
            result.skipped.append((outline, _("It is past the limit of %d feeds.") % MOST_FEEDS))
        else:
            new[key] = replace(outline, url=url)
    if owner and in_the_house:
        _follow(owner, in_the_house)
    _start_afresh([feed for feed in had.values() if feed.is_gone])
    result.added = _store(new, owner)
    return result


def fold_if_duplicate(feed: Feed, moved_to: str) -> bool:
    """Whether a new feed only redirects to one that its owner has. If so, that one is added in its place.

    A feed that has been read before stays, as it has articles of its own.
    """
    if feed.last_success_at or not moved_to or (known := feed_at(moved_to, feed.owner)) in (None, feed):
        return False
    feed_replaced.send(Feed, old=feed, new=known)
    for choices in feed.subscriptions.filter(reader=feed.owner):
        add_feeds([Outline(moved_to, choices.title, (choices.folder,), choices.topic)], feed.owner)
    return True


def leave_to_address_holders(feed: Feed) -> None:
    """Give a feed that has left the house to each reader who gave its address, as a private feed.

    Admins get none: it is they who remove house feeds.
    """
    private = Feed.objects.filter(removed_at=None).exclude(owner=None)
    successors = [own for _feed, own in namesakes([feed], private)]
    holders = feed.subscriptions.filter(hidden=False, reader__is_superuser=False).exclude(address="")
    for choices in holders.select_related("reader").order_by("pk"):
        title, topic = choices.title or feed.title, choices.topic or feed.topic
        outline = Outline(choices.address, title, (choices.folder_for(feed),), topic, feed.link_paths)
        if added := add_feeds([outline], choices.reader).added:
            successors += added
            # Should the removal be undone, they would see it twice.
            Subscription.objects.filter(pk=choices.pk).update(hidden=True)
    for own in successors:
        feed_replaced.send(Feed, old=feed, new=own)


def starter_feeds(languages: Iterable[str]) -> list[Outline]:
    """The starter list, whose outer folders are language codes."""
    wanted = set(languages)
    with files("aggregator").joinpath("data/starter.opml").open("rb") as file:
        outlines = [outline for outline in read_opml_file(file) if outline.folders[0] in wanted]
    return [replace(outline, folders=tuple(map(str.capitalize, outline.folders[1:]))) for outline in outlines]


def poll_soon(feed: Feed) -> None:
    """One that is due already keeps its place among its site's feeds."""
    now = timezone.now()
    Feed.objects.filter(pk=feed.pk).exclude(due_at__lte=now).update(due_at=now)


def feeds_at(urls: Collection[str], owner: User | None) -> dict[str, Feed]:
    """The owner's feed or else the house's, for each of these addresses that has one."""
    return _by_address(Feed.objects.visible_to(owner or AnonymousUser()), urls)


def feed_at(url: str, owner: User | None) -> Feed | None:
    return feeds_at([url], owner).get(url)


def namesakes(feeds: Collection[Feed], among: FeedQuerySet) -> list[tuple[Feed, Feed]]:
    """Pairs of one of `feeds` and another feed that has, or first had, the same address."""
    by_key = {key: feed for feed in feeds for key in _keys_of(feed)}
    others = _candidates(among, [feed.url for feed in feeds], by_key)
    pairs = ((by_key[key], other) for other in others for key in _keys_of(other) if key in by_key)
    return [(feed, other) for feed, other in dict.fromkeys(pairs) if feed != other]


@changing_articles()
def describe_house_feed(feed: Feed, *, title: str, folder: str, topic: str) -> None:
    Feed.objects.filter(pk=feed.pk).update(title=title, folder=folder, topic=topic)
    if topic:
        refiled = Article.objects.filter(entries__feed=feed).exclude(topic=topic)
        note_changed(refiled.values_list("pk", flat=True))
        refiled.update(topic=topic)


def hide_from_those_who_have_them(house_feeds: Collection[Feed]) -> None:
    """Hide new house feeds from readers who have the same address privately, who would see it twice."""
    private = Feed.objects.filter(removed_at=None).exclude(owner=None)
    pairs = dict.fromkeys((feed, own.owner_id) for feed, own in namesakes(house_feeds, private))
    Subscription.objects.bulk_create(
        [Subscription(reader_id=reader, feed=feed, hidden=True) for feed, reader in pairs if reader],
        update_conflicts=True,
        unique_fields=["reader", "feed"],
        update_fields=["hidden"],
    )


def _keys_of(feed: Feed) -> tuple[str, str]:
    """Of its present address and its first."""
    return feed_key(feed.url), feed.url_key


def _candidates(feeds: FeedQuerySet, urls: Collection[str], keys: Collection[str]) -> list[Feed]:
    """Those of `feeds` that may be at one of the addresses, or have one of the keys. Oldest first."""
    if not urls:
        return []
    is_not_plain = Q(url__contains="#") | Q(url__contains="?", url__iregex=rf"[?&]({FEED_TRACKING}|$)")
    is_at = Q(url__in={plain_feed_address(url) for url in urls}) | is_not_plain
    found = {*feeds.filter(is_at), *feeds.filter(url_key__in=keys)}
    return sorted(found, key=lambda feed: feed.pk)


def _by_address(feeds: FeedQuerySet, urls: Collection[str]) -> dict[str, Feed]:
    # Version 0.1.0 made its keys from the whole address, tracking and all.
    keys = {url: (feed_key(url), digest(url)) for url in urls}
    found = _candidates(feeds, urls, {key for pair in keys.values() for key in pair})
    own_last = sorted(found, key=lambda feed: (not feed.is_house, -feed.pk))
    by_key = {key: feed for feed in own_last for key in _keys_of(feed)}
    return {url: feed for url, (new, old) in keys.items() if (feed := by_key.get(new) or by_key.get(old))}


def _had_already(feed: Feed, owner: User | None) -> str:
    if not (owner and feed.is_house):
        reason = _("It has been added already.")
    elif owner.is_superuser:
        reason = _("It is a house feed, so you have it already. Any name and folder that you gave are kept.")
    else:
        reason = _(
            "It is a house feed, so you have it already. Any name and folder that you gave are kept, "
            "and it stays yours if the house drops it."
        )
    if feed.paused:
        return f"{reason} {_('It is paused.')}"
    return (
        f"{reason} {_('Its publisher had removed it, so it is being tried again.')}"
        if feed.is_gone
        else reason
    )


def _follow(reader: User, outlines: Mapping[Feed, Outline]) -> None:
    """Keep what a reader said of house feeds whose addresses they gave. The rest stays as it was."""
    chosen = {choices.feed_id: choices for choices in Subscription.objects.filter(reader=reader)}
    rows = []
    for feed, outline in outlines.items():
        before = chosen.get(feed.pk) or Subscription()
        given = _description(outline)
        if given["folder"] == feed.folder:  # the house's folder says nothing new of its topic
            given["topic"] = outline.topic
        usual = {"title": str(feed), "folder": feed.folder, "topic": feed.topic}
        own = {name: given[name] or getattr(before, name) for name in usual}
        own = {name: "" if value == usual[name] else value for name, value in own.items()}
        unfiled = before.unfiled and not given["folder"]
        rows.append(Subscription(reader=reader, feed=feed, address=outline.url, unfiled=unfiled, **own))
    Subscription.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["reader", "feed"],
        update_fields=["title", "folder", "topic", "unfiled", "hidden", "address"],
    )


def _start_afresh(feeds: Collection[Feed], **changes: object) -> None:
    rows = Feed.objects.filter(pk__in=[feed.pk for feed in feeds])
    rows.update(due_at=timezone.now(), error="", failures=0, deferrals=0, **changes)


def _store(new: Mapping[str, Outline], owner: User | None) -> list[Feed]:
    rows = Feed.objects.filter(owner=owner, url_key__in=new)
    for key, outline in new.items():
        if (old_key := digest(outline.url)) != key and not rows.filter(url_key=key).exists():
            # A removed feed from version 0.1.0 comes back under today's key.
            Feed.objects.filter(owner=owner, url_key=old_key).update(url_key=key)
    were_removed = list(rows)
    _start_afresh(were_removed, removed_at=None, paused=False)
    for feed in were_removed:
        if feed.link_paths != (paths := new[feed.url_key].link_paths):
            rows.filter(pk=feed.pk).update(link_paths=paths)
    sites = Site.objects.of_all(outline.url for outline in new.values())
    Feed.objects.bulk_create(
        [
            Feed(
                owner=owner,
                url_key=key,
                url=each.url,
                link_paths=each.link_paths,
                site=sites[each.url],
                **({} if owner else _description(each)),
            )
            for key, each in new.items()
        ],
        ignore_conflicts=True,
    )
    feeds = list(rows.select_related("site").order_by("pk"))
    if owner:
        Subscription.objects.bulk_create(
            [Subscription(reader=owner, feed=feed, **_description(new[feed.url_key])) for feed in feeds],
            update_conflicts=True,
            unique_fields=["reader", "feed"],
            update_fields=["title", "folder", "topic", "hidden"],
        )
    else:
        for feed in were_removed:
            describe_house_feed(feed, **_description(new[feed.url_key]))
        hide_from_those_who_have_them(feeds)
    return feeds


def _description(outline: Outline) -> dict[str, str]:
    """The title, folder and topic that an outline gives its feed."""
    return {
        # Some exporters put the address, secret and all, where the title belongs.
        "title": "" if "://" in outline.title else outline.title,
        "folder": outline.folder,
        "topic": outline.topic or next(filter(None, map(topic_named, reversed(outline.folders))), ""),
    }
