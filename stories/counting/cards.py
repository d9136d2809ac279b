"""What the tallies of stories and of their unread cards share. Their keys are those of `Membership`."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import F, QuerySet

from accounts.models import User
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet
from database.prepared import prepared
from reading.marks import is_kept_unread, is_marked_read, is_read
from stories.counting.blocks import Lines
from stories.counting.readers import ReaderCounting, showable, twin_keys_of
from stories.counting.tally import in_batches, in_order
from stories.counting.touches import Touched
from stories.listing.folding import Report, head_of
from stories.listing.languages import read_by
from stories.listing.membership import Membership, Share, StoryKeys
from stories.listing.muting import Muted
from stories.models import Correction

# The fields of a `Report`, then its twin key, and the names of some lists that have it.
Listed = tuple[int, int, str, bool, bool, str, Collection[str]]


def unread_cards(reports: Iterable[Listed], languages: Collection[str]) -> dict[int, list[str]]:
    """For each story, the lists in which its card is unread.

    Pass whole stories with all their twins, newest first. A report may come once for each of its lists.
    """
    stories, twins = defaultdict(list), defaultdict(list)
    for each in reports:
        stories[each[1]].append(each)
        twins[each[5]].append(each)
    found = {}
    for key, story in stories.items():
        unread: set[str] = set()
        for _pk, _story, _lang, was_read, _is_kept, twin_key, names in story:
            if was_read or len(twins[twin_key]) > 1:
                unread = _lists_with_unread_head(story, twins, languages)
                break
            unread.update(names)  # most stories have a card wherever they have a report
        if unread:
            found[key] = sorted(unread)
    return found


def _lists_with_unread_head(
    story: list[Listed], twins: Mapping[str, list[Listed]], languages: Collection[str]
) -> set[str]:
    in_list = defaultdict(list)
    for each in story:
        report, (twin_key, names) = Report(*each[:5]), each[5:]
        with_an_earlier_twin = (theirs for pk, *_, theirs in twins[twin_key] if pk < report.pk)
        for name in set(names).difference(*with_an_earlier_twin):
            in_list[name].append(report)
    return {name for name, shown in in_list.items() if not head_of(shown, languages).is_read}


def columns_for(reader: User) -> tuple[Any, ...]:
    """The first six of a `Listed`."""
    return "pk", F("story_key"), "lang", is_read(reader), is_kept_unread(reader), "twin_key"


def with_twins(membership: Membership, keys: StoryKeys) -> ArticleQuerySet:
    """The articles of these stories, and their twins in any other. Newest first, with `story_key`."""
    members = membership.members_of(keys, Article.objects.all())
    twins = Article.objects.filter(twin_key__in=members.values("twin_key"))
    return membership.with_story(twins).order_by("-published", "-pk")


class StoryCounting(ReaderCounting):
    def keys_for(self, touched: Touched) -> set[int]:
        twin_keys, corrections = twin_keys_of(touched), _corrections(self.reader)
        keys = touched.stories | {-pk for pk in touched.articles}
        keys.update(story or -pk for batch in in_batches(twin_keys) for pk, story in _placements(batch))
        keys.update(own for own, twin_key, _grouped in corrections if twin_key in twin_keys)
        # A change to one of the reader's own stories may win or lose it one of grouping's, and so on.
        ties = {(own, grouped) for own, _twin_key, grouped in corrections if grouped}
        while more := {key for tie in ties if not keys.isdisjoint(tie) for key in tie} - keys:
            keys |= more
        return keys


class CardCounting(StoryCounting):
    def __init__(self, reader: User, kind: str, basis: object, feeds: Mapping[int, object]) -> None:
        self.languages = read_by(reader)
        super().__init__(reader, f"{kind}:{reader.pk}", (sorted(self.languages), basis), feeds)

    @abstractmethod
    def candidates(self) -> ArticleQuerySet:
        """All the articles that the lists have, and any others that it would be slow to leave out."""

    @abstractmethod
    def listed(self, rows: list[tuple]) -> list[Listed]:
        """Those that the lists have, in order. A row has the `columns_for` a report, and one of its feeds."""

    def unmarked(self) -> ArticleQuerySet:
        """Those that a count from nothing goes through."""
        return self.candidates().filter(~is_marked_read(self.reader))

    def every_key(self) -> Iterable[int]:
        return in_order(Membership(self.reader).with_story(self.unmarked()), "story_key")

    def lines_of(self, keys: list[int]) -> Lines:
        membership = Membership(self.reader)
        rows = _reports(self.reader, membership.sorted_out(keys), shares=membership.shares, muted=self.muted)
        return self.lines_from(self.listed(rows))

    def lines_from(self, reports: list[Listed]) -> Lines:
        return {key: (names, 0) for key, names in unread_cards(reports, self.languages).items()}


@prepared
def _reports(
    reader: User, keys: StoryKeys, *, shares: tuple[Share, ...], muted: Muted
) -> QuerySet[Article, tuple]:
    reports = showable(with_twins(Membership(reader, shares), keys), reader, muted)
    return reports.values_list(*columns_for(reader), "entries__feed")


@prepared
def _placements(twin_keys: Collection[str]) -> QuerySet[Article, tuple]:
    return Article.objects.filter(twin_key__in=twin_keys).values_list("pk", "placement__story")


@prepared
def _corrections(reader: User) -> QuerySet[Correction, tuple]:
    rows = Correction.objects.filter(reader=reader.pk)
    return rows.values_list("story", "article__twin_key", "article__placement__story")
