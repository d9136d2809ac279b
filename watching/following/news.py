"""What each followed story has that the reader has not read."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from aggregator.feeds.shelf import name_sources
from aggregator.models import Article, Feed, Keepsake
from aggregator.models.articles import articles_with, is_carried_by
from database.prepared import prepared
from reading.models import Click, Mark
from stories.digest.novelty import MOST_OTHERS, MOST_READ, NewSentence, articles_to_compare, what_is_new
from stories.listing.membership import Membership, Share, StoryKeys
from stories.listing.muting import Muted, muted_by
from watching.following.whereabouts import Followed, Whereabouts
from watching.models.following import FIRST_PART, Follow

POLL_DELAY = timedelta(hours=1)  # a report that took longer to arrive, as in an import, goes by its own date


class Report(NamedTuple):
    published: datetime
    id: int
    story: int
    twin_key: str
    first_seen: datetime


@dataclass(frozen=True)
class Standing:
    """Where the reader is in a follow. Each list is newest first, and has a text once."""

    followed: Followed
    reports: list[Report]
    known: list[Report]
    later: list[Report]  # unread, and not from before the last that was opened
    newest_id: int  # to catch up to


@dataclass(frozen=True)
class Chapter:
    """One of a follow's stories."""

    key: int
    is_sequel: bool
    count: int
    articles: list[Article] = field(default_factory=list)  # its latest


@dataclass(frozen=True)
class Update:
    follow: Follow
    count: int
    later: list[int]  # ids, newest first
    head: Article | None  # the later report to show first
    sentences: list[NewSentence]
    chapters: list[Chapter]  # the one with the latest report first
    newest_id: int


def is_wanted(reader: User, muted: Muted, languages: Collection[str]) -> Exists:
    """A condition on articles: carried for the reader or kept by them, unmuted and in their languages."""
    itself = Article.objects.filter(pk=OuterRef("pk"))
    kept = Q(Exists(Keepsake.objects.filter(reader=reader.pk, article=OuterRef("pk")))) | Q(
        pasted_by=reader.pk
    )
    listed = muted.taken_from(
        itself.filter(is_carried_by(Feed.objects.listed_for(reader), reader) | kept), reader
    )
    return Exists(listed.filter(lang__in=languages) if languages else listed)


def wanted_by(reader: User, ids: Collection[int]) -> set[int]:
    """Those of these articles of which `is_wanted` holds."""
    return set(_wanted(reader, ids, reader.languages, muted=muted_by(reader))) if ids else set()


def standings(whereabouts: Whereabouts, follows: Sequence[Followed]) -> list[Standing]:
    """Those with later reports first, and then by their latest report. It loads no text."""
    if not follows:
        return []
    reader, membership = whereabouts.reader, whereabouts.membership
    keys = membership.sorted_out(key for each in follows for key in each.parts)
    stories, opened, read = defaultdict(list), set(), set()
    for *row, is_opened, is_read in _reports(reader, keys, shares=membership.shares):
        stories[row[2]].append(report := Report(*row))
        if is_opened:
            opened.add(report.id)
        if is_read:
            read.add(report.twin_key)
    wanted = wanted_by(
        reader, [each.id for story in stories.values() for each in story if each.twin_key not in read]
    )
    found = [
        _standing(each, [report for key in each.parts for report in stories[key]], opened, read, wanted)
        for each in follows
    ]
    return sorted(found, key=_urgency, reverse=True)


def updates(reader: User, shown: Sequence[Standing], sentences: int, reports: int) -> list[Update]:
    """With up to so many new sentences each, and so many reports of each story. Pass only one page."""
    if not shown:
        return []
    chapters = [_by_story(each.reports) for each in shown]
    news = new_sentences(shown, sentences) if sentences else {}
    needed = {each.id for by_story in chapters for story in by_story.values() for each in story[:reports]}
    needed.update(sentence.article.pk for new in news.values() for sentence in new)
    needed.update(report.id for each in shown for report in each.later[:1])
    articles = {article.pk: article for article in articles_with(needed)}
    name_sources(reader, articles.values())
    for n, new in news.items():
        news[n] = [replace(s, article=articles[s.article.pk]) for s in new if s.article.pk in articles]

    def loaded(some: Sequence[Report]) -> list[Article]:
        return [articles[each.id] for each in some if each.id in articles]

    return [
        Update(
            follow=each.followed.follow,
            count=len(each.reports),
            later=[report.id for report in each.later],
            head=news[n][0].article if news.get(n) else next(iter(loaded(each.later[:1])), None),
            sentences=news.get(n, []),
            chapters=[
                Chapter(key, each.followed.parts[key] != FIRST_PART, len(story), loaded(story[:reports]))
                for key, story in chapters[n].items()
            ],
            newest_id=each.newest_id,
        )
        for n, each in enumerate(shown)
    ]


def new_sentences(shown: Sequence[Standing], most: int) -> dict[int, list[NewSentence]]:
    """By position in `shown`. Their articles are those of `articles_to_compare`, and so not fit to show."""
    compared = {
        n: (each.known[:MOST_READ], each.later[: 2 * MOST_OTHERS])
        for n, each in enumerate(shown)
        if each.known and each.later
    }
    ids = [report.id for known, later in compared.values() for report in known + later]
    articles = {article.pk: article for article in articles_to_compare(ids)}

    def loaded(some: Sequence[Report]) -> list[Article]:
        return [articles[each.id] for each in some if each.id in articles]

    return what_is_new({n: (loaded(known), loaded(later)) for n, (known, later) in compared.items()}, most)


@prepared
def _wanted(
    reader: User, ids: Collection[int], languages: Collection[str], *, muted: Muted
) -> QuerySet[Article, int]:
    return Article.objects.filter(is_wanted(reader, muted, languages), pk__in=ids).values_list(
        "pk", flat=True
    )


@prepared
def _reports(reader: User, stories: StoryKeys, *, shares: tuple[Share, ...]) -> QuerySet[Article, tuple]:
    """Each `Report`, with whether it was opened and whether it is marked read."""
    own = {"reader": reader.pk, "article": OuterRef("pk")}
    state = Exists(Click.objects.filter(**own)), Exists(Mark.objects.filter(**own, read_at__isnull=False))
    members = Membership(reader, shares).members_of(stories)
    return members.values_list("published", "pk", F("story_key"), "twin_key", "first_seen", *state)


def _standing(
    followed: Followed,
    reports: list[Report],
    opened: Collection[int],
    read: Collection[str],
    wanted: Collection[int],
) -> Standing:
    """Until a report is opened, the reader is taken to know those that were there when they followed."""
    last = max((each.published for each in reports if each.id in opened), default=None)

    def is_known(report: Report) -> bool:
        was_there = (
            not last and min(report.first_seen, report.published + POLL_DELAY) <= followed.follow.followed_at
        )
        return was_there or report.id in opened or report.twin_key in read

    known = _once([each for each in reports if is_known(each)])
    told = {each.twin_key for each in known}
    unread = _once([each for each in reports if each.twin_key not in told and each.id in wanted])
    later = [each for each in unread if not last or each.published >= last]
    newest_id = max((each.id for each in reports), default=0)
    return Standing(followed, sorted(known + unread, reverse=True), known, later, newest_id)


def _once(reports: list[Report]) -> list[Report]:
    """The earliest of each set of twins, newest first."""
    return sorted({each.twin_key: each for each in sorted(reports, reverse=True)}.values(), reverse=True)


def _urgency(standing: Standing) -> tuple[bool, datetime, int]:
    follow, reports = standing.followed.follow, standing.later or standing.reports
    return bool(standing.later), reports[0].published if reports else follow.followed_at, follow.pk


def _by_story(reports: Sequence[Report]) -> dict[int, list[Report]]:
    stories = defaultdict(list)
    for each in reports:
        stories[each.story].append(each)
    return stories
