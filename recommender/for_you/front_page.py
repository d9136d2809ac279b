"""Gives a reader's For you page: plans it, loads its articles and records that it was shown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.db import OperationalError
from django.db.models import QuerySet

from accounts.models import User
from aggregator.models import Article
from database.prepared import prepared
from recommender.for_you import impressions
from recommender.for_you.following import SENTENCES_ON_A_CARD
from recommender.for_you.planning import Follows, Plan, plan_for
from recommender.for_you.reasons import Reason
from recommender.profile.learning import Read
from stories.digest.novelty import NewSentence
from watching.following.news import Standing, new_sentences, standings
from watching.following.whereabouts import Whereabouts

__all__ = ["FrontPage", "Pick", "Reason", "for_you", "review"]


@dataclass(frozen=True)
class Pick:
    article: Article
    reason: Reason
    new: Sequence[NewSentence] = ()  # for a story that the reader follows


@dataclass(frozen=True)
class FrontPage:
    tracked: list[Pick]  # the stories followed on purpose, and then the guesses
    picked: list[Pick]
    cursor: int | None = None  # of a page that was recorded and has cards


def for_you(reader: User, *, after: int | None = None, record: bool = False) -> FrontPage:
    """The first page, or the one `after` a page's cursor. Nothing is written unless `record` is set."""
    earlier = impressions.shown_up_to(reader, after)
    page, plan = _planned(reader, earlier)
    if not record:
        return page
    groups = [[pick.article.pk for pick in group] for group in (page.tracked, page.picked)]
    try:
        return replace(page, cursor=impressions.record_page(reader, earlier, groups, plan.features))
    except OperationalError:  # a full disk must not stop anyone reading
        return page


def review(reader: User, since: datetime) -> FrontPage:
    """The page for all the days since a moment, which may be before the window. Nothing is written."""
    return _planned(reader, (), since)[0]


def cursor_after(reader: User, page: FrontPage, after: int | None) -> int | None:
    """A cursor for an API client's next page. It leaves no impressions, as nobody may have seen these."""
    shown = [
        *impressions.shown_up_to(reader, after),
        *(pick.article.pk for pick in page.tracked + page.picked),
    ]
    is_last = (
        not page.picked or len(page.picked) < reader.picked_count or len(shown) >= impressions.MOST_SHOWN
    )
    return None if is_last else impressions.cursor_for(reader, shown)


def visible_articles(reader: User, ids: Collection[int]) -> dict[int, Article]:
    return {article.pk: article for article in _visible(reader, set(ids))}


class _FollowedCard(NamedTuple):
    standing: Standing
    sentences: list[NewSentence]

    @property
    def head(self) -> int:
        return self.sentences[0].article.pk if self.sentences else self.standing.later[0].id


def _planned(reader: User, earlier: Sequence[int], since: datetime | None = None) -> tuple[FrontPage, Plan]:
    whereabouts, places = Whereabouts(reader), reader.tracked_count
    followed = _followed(whereabouts, places) if places and not earlier else []
    # With no places of their own, followed stories compete as picks.
    keys = whereabouts.followed_keys if places else frozenset()
    decided = whereabouts.decided_keys.union(*(each.refused for each in whereabouts.all))
    plan = plan_for(whereabouts.membership, earlier, Follows(keys, decided, len(followed)), since)
    return _with_articles(reader, followed, plan), plan


def _followed(whereabouts: Whereabouts, places: int) -> list[_FollowedCard]:
    """A card for each follow that has later reports."""
    with_news = [each for each in standings(whereabouts, whereabouts.active) if each.later][:places]
    news = new_sentences(with_news, SENTENCES_ON_A_CARD)
    cards: dict[int, _FollowedCard] = {}  # two follows may have come to share a story
    for n, standing in enumerate(with_news):
        card = _FollowedCard(standing, news.get(n, []))
        cards.setdefault(card.head, card)
    return list(cards.values())


def _with_articles(reader: User, followed: Sequence[_FollowedCard], plan: Plan) -> FrontPage:
    """Loads the cards' articles, leaving out any that has been pruned since they were chosen."""
    reads = [*(each.read for each in plan.developments), *(read for *_, read in plan.picks if read)]
    ids = (
        [pk for pk, *_ in plan.picks] + [read.article_id for read in reads] + [each.head for each in followed]
    )
    ids += [sentence.article.pk for each in followed for sentence in each.sentences]
    ids += [sentence.article.pk for each in plan.developments for sentence in each.sentences]
    articles = visible_articles(reader, ids)

    def loaded(sentences: Sequence[NewSentence]) -> list[NewSentence]:
        return [NewSentence(s.text, articles[s.article.pk]) for s in sentences if s.article.pk in articles]

    def citing(read: Read | None, reason: Reason) -> Reason:
        return replace(reason, read_article=articles[read.article_id], read_at=read.at) if read else reason

    tracked = []
    for card in followed:
        if head := articles.get(card.head):
            reason = Reason(
                "followed", story_title=card.standing.followed.follow.title, later=len(card.standing.later)
            )
            tracked.append(Pick(head, reason, loaded(card.sentences)))
    for each in plan.developments:
        new = loaded(each.sentences)
        if new and each.read.article_id in articles:
            reason = Reason("continues", is_retelling=each.is_retelling)
            tracked.append(Pick(new[0].article, citing(each.read, reason), new))
    picked = [
        Pick(articles[pk], citing(read, reason))
        for pk, reason, read in plan.picks
        if pk in articles and (not read or read.article_id in articles)
    ]
    return FrontPage(tracked, picked)


@prepared
def _visible(reader: User, ids: Collection[int]) -> QuerySet[Article]:
    return Article.objects.visible_to(reader).filter(pk__in=ids)
