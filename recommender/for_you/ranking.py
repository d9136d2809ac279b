"""The "Picked for you" group: deals the places on a page among a reader's interests.

Algorithm 3 of the PNFS paper (section 4.1) takes the top scores, which lets the strongest interest fill the
page. Here each keyword and topic has a lane of candidates and a share of the places, which `slots` fills.
"""

import math
from collections.abc import Collection, Sequence

import numpy as np

from recommender.arrays import Floats, Mask, is_among
from recommender.for_you.reasons import Reason, big_and_outside, for_keyword
from recommender.for_you.slots import Lane, Slots
from recommender.pool.articles import PoolArticle
from recommender.profile.building import MOST_TOPIC_SHARE, Profile
from recommender.profile.keywords import MAINLY
from recommender.profile.learning import STATED_KEPT, weights_of
from recommender.scoring.scorer import LEVEL_VALUES, Scored
from recommender.topics.stored_models import TOPICS

KEYWORD_SHARE = 0.2  # of the picks, for one keyword
# The most for all keywords together: for a new reader, after many reads, and when some are raised.
KEYWORDS_AT_FIRST, KEYWORDS_LATER, KEYWORDS_RAISED = 0.5, 0.2, 0.6
BIG_SHARE = 0.1  # of the picks, for big stories outside the reader's main topics
UNWANTED = 0.4  # from this value of that feature, an article only fills a page that would be short


def rank(
    profile: Profile,
    scored: Scored,
    left_out: Mask,
    shown: Sequence[PoolArticle],
    places: int,
    big_stories: bool,
    related: Collection[tuple[int, int]],
    followed: Collection[int],
) -> list[tuple[int, Reason]]:
    """The picks in order, as rows of `scored`, each with its lane's reason.

    `shown` are on earlier pages, and the stories `followed` are on this one. `related` pairs stories.
    """
    topics = np.where(scored.topics.any(axis=1), scored.topics.argmax(axis=1), -1)
    slots = Slots(
        scored.texts.terms,
        scored.stories,
        np.array([each.source for each in scored.articles]),
        topics,
        related,
    )
    for story in followed:
        slots.count_subject_of(story)
    for each in shown:
        slots.keep_apart_from(each.content.terms)
    readable = np.array([each.lang in profile.languages for each in scored.articles], bool)
    odds = np.exp(scored.scores.astype(float)) * ~left_out
    odds *= readable | ~is_among(
        scored.stories, scored.stories[readable]
    )  # no translation for what they can read
    wanted = odds * readable * (scored.feature("unwanted") < UNWANTED)

    lanes = _keyword_lanes(profile, scored, wanted, places)
    shares = profile.topic_shares()
    big = big_and_outside(profile, scored)
    if not big_stories:
        wanted *= ~big
    elif (scores := wanted * big * scored.source_counts).any():
        lanes.append(Lane(Reason("big"), BIG_SHARE, scores, limit=BIG_SHARE * places))
    for lane in lanes:  # no topic may take these lanes' best stories, or the card would give the wrong reason
        ranked = scored.stories[np.argsort(-lane.scores)[: np.count_nonzero(lane.scores)]]
        wanted[is_among(scored.stories, [*dict.fromkeys(ranked)][: math.ceil(lane.share * places)])] = 0

    rest = 1 - sum(lane.share for lane in lanes)
    for topic, share in shares.items():
        scores = wanted * (topics == topic) * scored.topics[:, topic]
        lanes.append(Lane(Reason("topic", topic=TOPICS[topic]), rest * share, scores))
    full = [topic for topic, share in shares.items() if share == MOST_TOPIC_SHARE]
    at_large = rest * round(1 - sum(shares.values()), 3)
    lanes.append(Lane(Reason("latest"), at_large, wanted * ~is_among(topics, full)))
    placed = slots.fill([*lanes, Lane(Reason("latest"), 0, odds * readable)], places)
    return placed + slots.fill([Lane(Reason("latest"), 0, odds)], places - len(placed))


def _keyword_lanes(profile: Profile, scored: Scored, odds: Floats, places: int) -> list[Lane[Reason]]:
    """Lanes for the first keywords that any candidate is mainly about, as many as can each have a place."""
    most = max(KEYWORDS_LATER, KEYWORDS_AT_FIRST * STATED_KEPT ** weights_of(profile.reads).sum())
    scores = odds[:, None] * (scored.keywords >= MAINLY)
    matching = [n for n in profile.wanted_keywords() if scores[:, n].any()]
    matching = matching[: math.ceil(most * places)]
    lanes = []
    for n in matching:
        keyword = profile.stated[n]
        why = for_keyword(keyword)
        share = max(min(KEYWORD_SHARE, most / len(matching)), 1 / places)
        lanes.append(Lane(why, share * (1 + LEVEL_VALUES[keyword.level]) / 2, scores[:, n]))
    excess = max(1, sum(lane.share for lane in lanes) / KEYWORDS_RAISED)
    for lane in lanes:
        lane.share /= excess
    return lanes
