"""The briefing: the few stories from For you that have arrived since some moment, with summaries."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from aggregator.feeds.shelf import name_sources
from aggregator.models import Article
from database.prepared import prepared
from reading.marks import is_read, mark_read
from recommender.for_you.front_page import FrontPage, Pick, Reason, for_you, review
from stories.about.matcher import sought
from stories.digest.novelty import NewSentence
from stories.digest.overview import latest_state
from stories.listing.coverage import of_same_stories, reports
from stories.listing.membership import Membership, Share, StoryKeys
from stories.listing.muting import Muted, muted_by
from stories.models import Gist
from summarizer.models import Analysis

LENGTH = 7
FOLLOWED_PLACES = 3  # more only where the picks leave room
DEPTH = 60  # how far down For you to look for what is recent enough
SUMMARY_SENTENCES = 3
REVIEW_AFTER = timedelta(days=2)  # a longer absence gets the best of all its days, and not the newest
LONGEST_REVIEW = timedelta(days=10)


@dataclass(frozen=True)
class BriefingEntry:
    article: Article  # its `other_sources` are those of the whole story
    reason: Reason
    new: Sequence[NewSentence]  # for a story that the reader follows
    summary: Sequence[NewSentence]  # for any other
    others: Sequence[int] = ()  # the ids of the story's other reports

    @property
    def shown_reason(self) -> Reason | None:
        """Being from the latest news explains nothing here, and is untrue in a review of the week."""
        return None if self.reason.kind == "latest" else self.reason


def briefing(reader: User, since: datetime | None) -> list[BriefingEntry]:
    """The reader's briefing of what arrived after `since`. It leaves no impressions."""
    eager = copy(reader)
    eager.picked_count, eager.tracked_count = DEPTH, reader.tracked_count and 2 * LENGTH
    since = within_reach(since)
    is_a_review = since and timezone.now() - since > REVIEW_AFTER
    picks = select(review(eager, since) if since and is_a_review else for_you(eager), since)
    membership = Membership(reader)
    keys = membership.keys_of(pick.article.pk for pick in picks)
    told = membership.sorted_out(keys.values())
    listed = _listed(reader, told, shares=membership.shares, muted=muted_by(reader))
    stories = defaultdict(list)
    for article in listed:
        stories[article.story_key].append(article)  # type: ignore[attr-defined]
    cited = [sentence.article for pick in picks for sentence in pick.new]
    name_sources(reader, [*(pick.article for pick in picks), *cited, *listed])
    return [_entry(pick, stories[keys.get(pick.article.pk, 0)], since) for pick in picks]


def within_reach(since: datetime | None) -> datetime | None:
    """Where a briefing really starts."""
    return since and max(since, timezone.now() - LONGEST_REVIEW)


def select(page: FrontPage, since: datetime | None) -> list[Pick]:
    """The cards that reached the site after `since`, whenever published. Followed stories lead."""
    followed = []
    for pick in page.tracked:
        new = [sentence for sentence in pick.new if _is_news(sentence.article, since)]
        new.sort(key=lambda sentence: sentence.article.published, reverse=True)
        if new:
            followed.append(replace(pick, article=new[0].article, new=new))
        elif not pick.new and _is_news(pick.article, since):
            followed.append(pick)
    picked = [pick for pick in page.picked if _is_news(pick.article, since)]
    return (followed[: max(FOLLOWED_PLACES, LENGTH - len(picked))] + picked)[:LENGTH]


def mark_stories_read(reader: User, article_ids: Collection[int], arrived_by: datetime) -> None:
    unread = of_same_stories(reader, article_ids).filter(~is_read(reader), first_seen__lte=arrived_by)
    mark_read(reader, unread.values_list("pk", flat=True))


def _entry(pick: Pick, listed: Sequence[Article], since: datetime | None) -> BriefingEntry:
    picked = pick.article
    story = [picked, *(each for each in listed if each != picked)]
    story.sort(key=lambda each: each.lang != picked.lang)  # so that the sources named are readable
    article, summary = (picked, []) if pick.new else _told(pick, story, since)
    sources = dict.fromkeys([*article.other_sources, *(each.source for each in story)])
    article.other_sources = [source for source in sources if source != article.source]
    others = [each.pk for each in story if each != article]
    return BriefingEntry(article, pick.reason, list(pick.new), summary, others)


def _told(pick: Pick, story: Sequence[Article], since: datetime | None) -> tuple[Article, list[NewSentence]]:
    """The report that heads the entry, and the sentences under it."""
    article = pick.article
    readable = list(reports([each for each in story if each.lang == article.lang]))
    if len(readable) > 1:
        heads = [each for each in _true_of(pick, readable) if _is_news(each, since)]
        head, sentences = latest_state(readable, heads, SUMMARY_SENTENCES)
        if head and sentences:
            return head, sentences
        article = head or article
    own = next(iter(_summary(article.pk)), None)
    text = " ".join((own or [])[:SUMMARY_SENTENCES]) or article.teaser
    return article, [NewSentence(text, article)] if text and text != article.title else []


def _true_of(pick: Pick, articles: Sequence[Article]) -> Sequence[Article]:
    """Those that the pick's reason would still be true of. Most reasons are about the whole story."""
    if pick.reason.kind == "source":
        return [each for each in articles if each.source == pick.article.source]
    if pick.reason.keyword:
        keyword = sought(pick.reason.keyword, [pick.article.lang])
        about = {pk for pk, gist in _gists([each.pk for each in articles]) if keyword.is_in(gist)}
        return [each for each in articles if each == pick.article or each.pk in about]
    return articles


def _is_news(article: Article, since: datetime | None) -> bool:
    return since is None or article.first_seen > since


@prepared
def _listed(
    reader: User, stories: StoryKeys, *, shares: tuple[Share, ...], muted: Muted
) -> QuerySet[Article]:
    carried = muted.taken_from(Article.objects.carried_for(reader), reader)
    return Membership(reader, shares).members_of(stories, carried).order_by("-published", "pk")


@prepared
def _summary(article_id: int) -> QuerySet[Analysis, list[str]]:
    return Analysis.objects.filter(article=article_id).values_list("summary", flat=True)


@prepared
def _gists(ids: Collection[int]) -> QuerySet[Gist, tuple[int, str]]:
    return Gist.objects.filter(pk__in=ids).values_list("pk", "words")
