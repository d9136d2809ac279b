"""The two groups of For you, from a profile and the candidates."""

import math
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from recommender.candidates import Candidates
from recommender.layout import Lane, Page
from recommender.learning import STATED_KEPT, Read, weights_of
from recommender.matching import learned_matches, typed_matches
from recommender.naive_bayes import Floats, topic_fit
from recommender.profile import Profile
from recommender.topic_models import TOPICS
from recommender.tracking import Tracking

TRACKED_READS = 100
HALF_FRESH = timedelta(days=1).total_seconds()
LEARNED_GAIN = 4
LEARNED_REASON = 0.15  # the likeness from which learned keywords, more than its topic, place an article
MIN_TOPIC_SHARE = 0.04  # less is the classifier's doubt, and not an interest
# The part of the picks for one typed keyword; and for all of them, before and after many clicks.
KEYWORD_SHARE, KEYWORDS_AT_FIRST, KEYWORDS_LATER = 0.2, 0.5, 0.2
OTHER_LANGUAGES = 0.1

Kind = Literal["continues", "keyword", "learned", "topic", "latest"]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Signal:
    """What placed an article."""

    kind: Kind
    keyword: str = ""
    topic: str = ""


Placed = list[tuple[int, Signal]]  # with the candidate's row


def followed_stories(profile: Profile, candidates: Candidates, tracking: Tracking) -> dict[int, Read]:
    """By key: the stories of recent reads and those that continue them, each with its read."""
    reads = profile.reads[:TRACKED_READS]
    followed = {read.story: read for read in reversed(reads)}
    rows = np.flatnonzero(
        tracking.continues & ~np.isin(candidates.stories, [read.story for read in profile.reads])
    )
    continued = set()
    for row in rows[np.argsort(-tracking.score[rows], kind="stable")]:
        if (read := reads[tracking.nearest[row]]).story not in continued:
            continued.add(read.story)
            followed.setdefault(int(candidates.stories[row]), read)
    return followed


def rank(profile: Profile, candidates: Candidates, left_out: Mask, picked: int) -> Placed:
    page = Page(candidates.terms.vectors, candidates.sources, candidates.stories)
    freshness = 1 / (1 + (candidates.published.max(initial=0) - candidates.published) / HALF_FRESH)
    by_keyword = learned_matches(candidates.terms, profile.learned)
    likeness = by_keyword.sum(axis=1)
    appeal = freshness * (1 + LEARNED_GAIN * likeness)
    readable = np.isin(candidates.langs, sorted(profile.languages))
    novel = ~left_out
    keyword_lanes = _keyword_lanes(profile, candidates, freshness, novel, readable, picked)
    rest = 1 - sum(lane.share for lane in keyword_lanes)
    for lane in keyword_lanes:  # their best are theirs, so that they come with that reason
        novel[lane.rows[np.argsort(-lane.scores)[: math.ceil(lane.share * picked)]]] = False
    lanes = [
        *keyword_lanes,
        *_topic_lanes(profile, candidates, appeal, novel & readable, rest),
        _lane(Signal("latest"), 0, novel & ~readable, freshness, limit=OTHER_LANGUAGES * picked),
    ]

    def explained(row: int, signal: Signal) -> Signal:
        if signal.kind == "keyword" or likeness[row] < LEARNED_REASON or not readable[row]:
            return signal
        return replace(signal, kind="learned", keyword=profile.learned[by_keyword[[row]].argmax()].text)

    return [(row, explained(row, signal)) for row, signal in page.fill(lanes, picked)]


def _lane(why: Signal, share: float, members: Mask, scores: Floats, limit: float = np.inf) -> Lane[Signal]:
    return Lane(why, share, np.flatnonzero(members), scores[members], limit)


def _keyword_lanes(
    profile: Profile, candidates: Candidates, freshness: Floats, novel: Mask, readable: Mask, places: int
) -> list[Lane[Signal]]:
    """Lanes for the newest keywords that match anything, as many as can each have a place."""
    most = max(KEYWORDS_LATER, KEYWORDS_AT_FIRST * STATED_KEPT ** weights_of(profile.reads).sum())
    lanes = []
    matches = typed_matches(candidates.terms, candidates.pairs, profile.typed)
    for keyword, strength in zip(profile.typed, matches, strict=True):
        members = (strength > 0) & novel & (readable | np.isin(candidates.langs, list(keyword.terms)))
        if members.any():
            lanes.append(_lane(Signal("keyword", keyword=keyword.text), 0, members, strength * freshness))
        if len(lanes) >= most * places:
            break
    for lane in lanes:
        lane.share = max(min(KEYWORD_SHARE, most / len(lanes)), 1 / max(places, 1))
    return lanes


def _topic_lanes(
    profile: Profile, candidates: Candidates, appeal: Floats, eligible: Mask, share: float
) -> list[Lane[Signal]]:
    """A lane for each topic of interest, and one of everything for what is not known about the reader."""
    prior = (candidates.topics.sum(axis=0) + 1) / (candidates.topics.sum() + len(TOPICS))
    scores = topic_fit(candidates.topics, profile.mix, prior) * appeal
    main_topic = np.where(candidates.topics.any(axis=1), candidates.topics.argmax(axis=1), -1)
    shares = {
        index: part
        for index, part in enumerate(profile.mix)
        if part >= MIN_TOPIC_SHARE or TOPICS[index] in profile.chosen
    }
    unknown = round(max(0, 1 - profile.mix.sum()), 3)
    scale = share / (sum(shares.values()) + unknown)
    lanes = []
    for index, part in shares.items():
        why, surely_about_it = Signal("topic", topic=TOPICS[index]), candidates.topics[:, index]
        lanes.append(_lane(why, scale * part, eligible & (main_topic == index), scores * surely_about_it))
    return [*lanes, _lane(Signal("latest"), scale * unknown, eligible, appeal)]
