"""Each count, worked out by going through all the articles. The tallies must agree with these."""

from collections import Counter, defaultdict

from django.db.models import Count, Exists, F, Max, OuterRef

from aggregator.models import Article, Entry, Feed
from reading.marks import is_read, is_unread
from reading.paging import as_microseconds
from stories.listing.folding import Report, head_of
from stories.listing.languages import read_by
from stories.listing.membership import Membership
from stories.listing.muting import without_muted
from watching.watches.listing import articles_of


class UnreadStories:
    def __init__(self, reader):
        membership, feeds = Membership(reader), Feed.objects.listed_for(reader)
        listed = without_muted(Article.objects.carried_for(reader), reader).filter(entries__feed__in=feeds)
        self._languages = read_by(reader)
        self._rows = _rows(reader, membership.with_story(listed), "entries__feed", "twin_key")

    def count(self, feed_ids, only_in=()):
        rows = [row for row in self._rows if row[5] in feed_ids and (not only_in or row[2] in only_in)]
        first_twins = {row[6]: row[0] for row in sorted(rows, reverse=True)}
        return _unread_heads([row[:5] for row in rows if row[0] in first_twins.values()], self._languages)


def of_watch(watch):
    found = Membership(watch.reader).with_story(articles_of(watch))
    return _unread_heads(_rows(watch.reader, found), read_by(watch.reader))


def of_app(library, watches):
    """By stream or `watch:ID`, the unread items and, for a feed, when the newest arrived."""
    unread = library.current.filter(is_unread(library.reader)).exclude(library.has_read_report)
    at_home = unread.exclude(library.is_moved).values(feed=library.filed_in)
    rows = at_home.annotate(count=Count("pk"), last=Max("first_seen"))
    counts = Counter({f"feed/{row['feed']}": row["count"] for row in rows})
    for watch in watches:
        found = articles_of(watch)
        items = library.folds.filter(article__in=found).values("item")
        on_it = unread.filter(twin_key__in=found.values("twin_key")) | unread.filter(pk__in=items)
        counts[f"watch:{watch.pk}"] = on_it.count()
    return +counts, {f"feed/{row['feed']}": as_microseconds(row["last"]) for row in rows}


def articles_by_feed():
    return dict(Entry.objects.filter(article__is_expired=False).values_list("feed").annotate(Count("pk")))


def _rows(reader, articles, *more):
    kept = Exists(reader.marks.filter(article=OuterRef("pk"), kept_unread=True))
    columns = "pk", F("story_key"), "lang", is_read(reader), kept, *more
    return list(articles.order_by("-published", "-pk").values_list(*columns))


def _unread_heads(rows, languages):
    stories = defaultdict(list)
    for report in map(Report._make, rows):
        stories[report.story].append(report)
    return sum(not head_of(story, languages).is_read for story in stories.values())
