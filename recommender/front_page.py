"""The For you page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from accounts.models import User
from aggregator.models import Article
from recommender import impressions
from recommender.candidates import load_candidates
from recommender.following import Development, awaiting, developments
from recommender.items import load_items
from recommender.learning import Read
from recommender.offer import Offer
from recommender.profile import load_profile
from recommender.ranking import rank, stories_continuing, stories_read
from recommender.reasons import Reason, explain
from recommender.scoring import Scored, Scorer
from recommender.shortlist import shortlist
from recommender.site_blend import current_blend
from recommender.topic_models import Classifiers
from stories.novelty import NewSentence

__all__ = ["FrontPage", "Pick", "Reason", "for_you"]

# Finding what is new is slow, so only the best few stories are looked into.
STORIES_PER_PLACE = 2


@dataclass(frozen=True)
class Pick:
    article: Article
    reason: Reason
    new: Sequence[NewSentence] = ()  # for a story that the reader follows


@dataclass(frozen=True)
class FrontPage:
    tracked: list[Pick]
    picked: list[Pick]
    cursor: int | None = None  # of a page that was recorded and has cards


def for_you(reader: User, *, after: int | None = None, record: bool = False) -> FrontPage:
    """`after` is the cursor of a page, and gives further picks. Nothing is written without `record`."""
    classifiers, offer = Classifiers(), Offer(reader)
    profile = load_profile(reader, offer, classifiers)
    scorer = Scorer(profile, offer, *current_blend(), impressions.passed_over(reader))
    earlier = impressions.shown_up_to(reader, after)
    shown = load_items(Article.objects.filter(pk__in=earlier), reader, classifiers) if earlier else []
    tracked_count = 0 if earlier else reader.tracked_count

    # A story that the reader has opened is followed or, with nothing new, left off.
    known = {item.story for item in [*shown, *profile.disliked, *(r for r in profile.reads if r.opened)]}
    copies, unread = offer.unread()
    followed = awaiting(
        stories_read(profile), offer.window.rows[copies], 2 * STORIES_PER_PLACE * tracked_count
    )
    shortlisted = shortlist(scorer, unread, known, followed, reader.picked_count + len(earlier) // 10)
    languages = profile.languages if offer.languages else ()
    scored = scorer.score(load_candidates(reader, classifiers, shortlisted, known, languages))

    continuing = stories_continuing(profile, scored, np.isin(scored.stories, list(known)))
    news = _best_news(reader, scored, followed | continuing, tracked_count)
    left_out = scored.likeness.tracking.known | np.isin(scored.stories, [*known, *continuing])
    placed = rank(profile, scored, left_out, shown, reader.picked_count, reader.show_big_stories)
    picks = [
        (scored.items[row].article_id, *why)
        for (row, _), why in zip(placed, explain(scorer, scored, placed), strict=True)
    ]

    page = _with_articles(news, picks)
    if not record:
        return page
    features = {
        item.article_id: row.tobytes() for item, row in zip(scored.items, scored.features, strict=True)
    }
    groups = [[pick.article.pk for pick in group] for group in (page.tracked, page.picked)]
    return replace(page, cursor=impressions.record_page(reader, earlier, groups, features))


def _best_news(reader: User, scored: Scored, followed: dict[int, Read], count: int) -> list[Development]:
    """In the order of each story's best candidate."""
    scores = scored.scores
    best = sorted(followed, key=lambda key: -scores[scored.stories == key].max(initial=-np.inf))
    looked_into = {key: followed[key] for key in best[: STORIES_PER_PLACE * count]}
    return list(developments(reader, looked_into).values())[:count] if looked_into else []


def _with_articles(
    news: Sequence[Development], picks: Sequence[tuple[int, Reason, Read | None]]
) -> FrontPage:
    """Pruning may have taken an article since the page was ranked."""
    reads = [*(each.read for each in news), *(read for *_, read in picks if read)]
    articles = Article.objects.in_bulk([pk for pk, *_ in picks] + [read.article_id for read in reads])

    def citing(read: Read | None, reason: Reason) -> Reason:
        return replace(reason, read_article=articles[read.article_id], read_at=read.at) if read else reason

    return FrontPage(
        tracked=[
            Pick(each.sentences[0].article, citing(each.read, Reason("continues")), each.sentences)
            for each in news
            if each.read.article_id in articles
        ],
        picked=[
            Pick(articles[pk], citing(read, reason))
            for pk, reason, read in picks
            if pk in articles and (not read or read.article_id in articles)
        ],
    )
