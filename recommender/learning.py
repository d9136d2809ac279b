"""What a reader's clicks and choices say about their interests."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from recommender.naive_bayes import Floats
from summarizer.term_vector import TermVector

HALF_LIFE = timedelta(days=21)
HALF_LIFE_CLICKS = 100
KEYWORDS_PER_READ = 10
LEARNED_KEYWORDS = 40
# What the reader said starts as the whole profile. Each click leaves it this much, down to a floor.
STATED_KEPT, STATED_FLOOR = 0.75, 0.2
# A language with this much of the weight of the reader's first is one that they read.
LANGUAGE_SHARE = 0.1


@dataclass(frozen=True)
class Read:
    article_id: int
    story: int  # its key for this reader
    at: datetime
    published: datetime
    lang: str
    label: str | None
    vector: TermVector
    keywords: list[dict[str, Any]]  # as in Analysis
    weight: float


@dataclass(frozen=True)
class LearnedKeyword:
    text: str
    term: str
    weight: float


def fade(age: timedelta, clicks_since: int) -> float:
    return float(0.5 ** (max(age / HALF_LIFE, 0) + clicks_since / HALF_LIFE_CLICKS))


def learn_keywords(reads: Sequence[Read], skipped: Collection[str]) -> list[LearnedKeyword]:
    """The best keywords of the articles read, strongest first, without the terms in `skipped`."""
    weights: defaultdict[str, float] = defaultdict(float)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for read in reads:
        for keyword in read.keywords[:KEYWORDS_PER_READ]:
            if keyword["term"] not in skipped:
                weights[keyword["term"]] += read.weight * keyword["weight"]
                spellings[keyword["term"]][keyword["word"]] += 1
    best = sorted(weights, key=lambda term: -weights[term])[:LEARNED_KEYWORDS]
    return [
        LearnedKeyword(spellings[term].most_common(1)[0][0], term, weights[term] / weights[best[0]])
        for term in best
        if weights[term]
    ]


def mix_topics(stated: Floats, of_reads: Floats, weights: Floats) -> Floats:
    """p(topic | reader), from a row for each stated interest and for each read.

    Rows are averaged, because one pass over all the reader's words would find only one topic. The sum is
    under 1 by the part of the reader that is unknown: nothing stated, or reads with no topic.
    """
    clicks = weights.sum()
    stated_share = max(STATED_FLOOR, STATED_KEPT**clicks)
    said = stated.sum(axis=0) / max(stated.sum(), 1)
    did = weights @ of_reads / (clicks or 1)
    mix: Floats = stated_share * said + (1 - stated_share) * did
    return mix


def languages_read(reads: Sequence[Read], typed_in: Iterable[str], default: str) -> frozenset[str]:
    """The default counts as one read, so one look at another language does not replace it."""
    weights: defaultdict[str, float] = defaultdict(float, {default: 1})
    for read in reads:
        weights[read.lang] += read.weight
    least = LANGUAGE_SHARE * max(weights.values())
    return frozenset([*typed_in, *(lang for lang, weight in weights.items() if weight >= least)])


def default_language(interface: str, articles: Mapping[str, int]) -> str:
    """The interface's language, unless the feeds have hardly anything in it."""
    main = max(sorted(articles), key=articles.__getitem__, default=interface)
    return interface if articles.get(interface, 0) >= LANGUAGE_SHARE * articles.get(main, 0) else main


def weights_of(reads: Sequence[Read]) -> Floats:
    return np.array([read.weight for read in reads])
