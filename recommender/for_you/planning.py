"""Decides what is on a page of For you, and why. The package's docstring lists the steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from accounts.models import User
from recommender.arrays import is_among
from recommender.cache import BoundedCache
from recommender.for_you import impressions
from recommender.for_you.candidates import load_candidates, related_pairs, shortlist
from recommender.for_you.following import (
    Development,
    best_developments,
    liveliest,
    stories_continuing,
    stories_of_interest,
)
from recommender.for_you.ranking import rank
from recommender.for_you.reasons import Reason, explain
from recommender.pool.article_index import current_index, reaching_back
from recommender.pool.reader_pool import ReaderPool, pool_of
from recommender.pool.reader_rows import ReaderArticles
from recommender.profile.building import load_profile
from recommender.profile.learning import Read
from recommender.profile.reader_state import state_of
from recommender.scoring.blend import for_a_review
from recommender.scoring.scorer import Scorer
from recommender.scoring.site_blend import current_blend
from recommender.topics.stored_models import Classifiers
from stories.listing.membership import Membership

CACHED_PLANS = 32


@dataclass(frozen=True)
class Plan:
    developments: list[Development]
    picks: list[tuple[int, Reason, Read | None]]  # an article's id, its reason, and the read that this cites
    features: Mapping[int, bytes]  # by article, as an impression stores them


class Follows(NamedTuple):
    """What the reader follows on purpose, which the plan leaves alone."""

    followed: frozenset[int] = frozenset()  # story keys
    decided: frozenset[int] = frozenset()  # with those that were stopped, and sequels that were refused
    places: int = 0  # that they take on the page


_plans: BoundedCache[tuple, Plan] = BoundedCache(CACHED_PLANS)


def plan_for(
    membership: Membership[User],
    earlier: Sequence[int],
    follows: Follows,
    review_from: datetime | None = None,
) -> Plan:
    """Plans the page that follows the articles `earlier`, or the first page if there are none.

    With `review_from`, the page reviews all the days since then, and being recent counts for nothing.
    """
    reader = membership.reader

    # 1. Read all that the page depends on. While none of it changes, neither does the plan.
    index, classifiers, (weights, popularity) = current_index(), Classifiers(), current_blend()
    if review_from:
        index, weights = reaching_back(index, review_from), for_a_review(weights)
    state, passed_over = state_of(membership, index), impressions.passed_over(reader)
    key = (
        (reader.pk, reader.tracked_count, reader.picked_count, reader.show_big_stories),
        (state, frozenset(passed_over.items()), tuple(earlier), follows, review_from),
        (index.edition, frozenset(classifiers.ids.values()), popularity),
    )
    if plan := _plans.get(key):
        return plan

    # 2. The reader's articles and interests.
    pool = (ReaderPool if review_from else pool_of)(index, state.shelf)  # a review's is too large to keep
    articles = ReaderArticles(membership, state.shelf, classifiers)
    profile = load_profile(articles, state, pool)
    scorer = Scorer(profile, pool, weights, popularity, passed_over)

    # 3. The candidates. A story that the reader knows is never picked, but may be a guess.
    shown = articles.load(earlier)
    known = {each.story for each in [*shown, *profile.disliked, *(r for r in profile.reads if r.opened)]}
    known |= follows.followed
    guesses = 0 if earlier else min(reader.tracked_count - follows.places, (reader.tracked_count + 1) // 2)
    unread = pool.unread(state.read, state.muted)
    of_interest = stories_of_interest(profile, pool, follows.decided)
    opened = liveliest(of_interest, pool, unread.with_twins, guesses)
    shortlisted = shortlist(scorer, unread.listed, known, opened, reader.picked_count + len(earlier) // 10)
    languages = profile.languages if pool.languages else ()
    candidates = load_candidates(articles, state.muted, shortlisted, known, languages)

    # 4. Their scores.
    scored = scorer.score(candidates)

    # 5. More on what you read.
    related = related_pairs(articles, pool, {*scored.stories.tolist(), *opened})
    continued = {*of_interest, *follows.followed}  # a follow takes in only the sequels that it is sure of
    continuing = stories_continuing(scorer, scored, continued, known | follows.decided, related)
    developments = best_developments(
        membership, state.muted, scorer, scored, opened | continuing, guesses, review_from
    )

    # 6. Picked for you.
    left_out = scored.likeness.tracking.known | is_among(scored.stories, [*known, *continuing])
    followed = [each.story for each in developments]
    placed = rank(
        profile, scored, left_out, shown, reader.picked_count, reader.show_big_stories, related, followed
    )

    # 7. The reasons.
    ids, reasons = [each.article_id for each in candidates], explain(scorer, scored, placed)
    picks = [(ids[row], *why) for (row, _), why in zip(placed, reasons, strict=True)]

    features = {pk: row.tobytes() for pk, row in zip(ids, scored.features, strict=True)}
    _plans.update({key: (plan := Plan(developments, picks, features))})
    return plan
