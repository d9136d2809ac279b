"""Counts the cards that are unread."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F

from accounts.models import User
from aggregator.models import Article, Feed
from reading.marks import is_unread, read_keys
from stories.listing.folding import Report, _by_story, _rows, head_of
from stories.listing.languages import read_by
from stories.listing.membership import Membership
from stories.listing.muting import without_muted


class UnreadStories:
    """Counts the cards that a reader's lists have under Unread."""

    def __init__(self, reader: User) -> None:
        membership, feeds = Membership(reader), Feed.objects.listed_for(reader)
        listed = without_muted(Article.objects.carried_for(reader), reader)
        self._languages = read_by(reader)

        # A story with nothing read has a card wherever it has a report. Only the others need a closer look.
        unread = membership.with_story(listed.filter(is_unread(reader)).known_to_be_in(feeds))
        story_of: dict[str, int] = {}  # twins count once, even before they are grouped
        self._unread: dict[int, set[tuple[int, str]]] = defaultdict(set)
        for feed, twin, key, lang in unread.values_list("entries__feed", "twin_key", F("story_key"), "lang"):
            self._unread[feed].add((story_of.setdefault(twin, key), lang))
        read = membership.with_story(Article.objects.filter(twin_key__in=read_keys(reader)))
        self._begun = set(story_of.values()).intersection(read.values_list(F("story_key"), flat=True))
        self._reports: dict[int, list[tuple[int, str, Report]]] = defaultdict(list)
        rows = _rows(reader, membership.members(self._begun, listed), "entries__feed", "twin_key")
        for place, (*report, feed, twin) in enumerate(rows):
            self._reports[feed].append((place, twin, Report(*report)))

    def count(self, feed_ids: Collection[int], only_in: Collection[str] = ()) -> int:
        """In the list of these feeds, narrowed to some languages if any are given."""

        def is_wanted(lang: str) -> bool:
            return not only_in or lang in only_in

        keys = {key for feed in feed_ids for key, lang in self._unread[feed] if is_wanted(lang)}
        rows = [row for feed in feed_ids for row in self._reports[feed] if is_wanted(row[2].lang)]
        first_twins = {row[1]: row for row in sorted(rows, key=lambda row: -row[2].pk)}
        begun = _by_story(report for *_, report in sorted(first_twins.values()))
        return len(keys - self._begun) + sum(not head_of(each, self._languages).is_read for each in begun)
