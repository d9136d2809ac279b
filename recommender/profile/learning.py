"""Learns topics, keywords, sources and languages from what a reader has read.

This is the learning component of the PNFS paper (section 4.2), as plain functions.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from language.search_words import search_words
from recommender.arrays import Floats
from recommender.pool.articles import PoolArticle
from summarizer.subjects.interests import Topical
from summarizer.subjects.site import SiteSubjects

REMEMBERED = 300  # reads
HALF_LIFE = timedelta(days=21)
HALF_LIFE_CLICKS = 100
# A reader's topics follow their latest reads more closely than the rest of their profile does.
MIX_HALF_LIFE_CLICKS = 30
# A place or a lone word turns up in anyone's reading. It is an interest only if it is in this many times
# more of the reader's stories than of the site's, and is then worth less than other subjects.
LIFT, ORDINARY = 1.5, 0.5
LEARNED_KEYWORDS = 40
# A subject's prominence, summed over the reads, from which it is an interest. One read gives at most 1.
EVIDENCE, ORDINARY_EVIDENCE, CRYPTIC_EVIDENCE = 1.5, 2.3, 3.2
# Stated interests start as the whole topic mix. Each read multiplies their share by this, down to a floor.
STATED_KEPT, STATED_FLOOR = 0.75, 0.2
# A language with this much of the weight of the reader's first is one that they read.
LANGUAGE_SHARE = 0.1
PRIOR_READS = 3  # imagined, of each source and language, so that one click makes no favourite


@dataclass
class Read(PoolArticle):
    """An article that the reader opened, saved, liked or disliked."""

    at: datetime
    opened: bool
    subjects: Sequence[Topical]  # its main ones
    weight: float  # the signal's strength, faded
    liked: bool = False
    is_valued: bool = False  # saved or liked


class LearnedKeyword(NamedTuple):
    text: str
    lang: str
    weight: float
    stories: int  # in how many of those read it was a subject


def fade(age: timedelta, clicks_since: int) -> float:
    """The part of its weight that a read keeps, as time passes and later reads follow."""
    return float(0.5 ** (max(age / HALF_LIFE, 0) + clicks_since / HALF_LIFE_CLICKS))


def learn_keywords(reads: Sequence[Read], site: SiteSubjects, most: int) -> list[LearnedKeyword]:
    """The established subjects of the articles read, strongest first. One that recurs is worth more."""
    about: defaultdict[str, list[tuple[Read, Topical]]] = defaultdict(list)
    for read in reads:
        for subject in read.subjects:
            about[subject.key].append((read, subject))
    stories_read, is_young = len({read.story for read in reads}), site.is_young
    learned = []
    for found in about.values():
        if len(found) < EVIDENCE and not is_young:  # most are, and a read gives at most 1
            continue
        (read, subject), stories = found[0], len({read.story for read, _ in found})
        if is_young or _is_an_interest([each for _, each in found], stories, stories_read):
            weight = sum(read.weight * each.prominence for read, each in found) * min(stories, 2)
            worth = ORDINARY if subject.is_ordinary else 1
            learned.append(LearnedKeyword(subject.name, read.lang, weight * worth, stories))
    best = _distinct(nlargest(most, [each for each in learned if each.weight], key=attrgetter("weight")))
    return [each._replace(weight=each.weight / best[0].weight) for each in best]


def _is_an_interest(uses: Sequence[Topical], stories: int, stories_read: int) -> bool:
    """Whether a subject's `uses`, in so many of the stories read, are more than chance."""
    if not any(each.is_headlined for each in uses):  # the reader would not know where it came from
        return False
    evidence = sum(each.prominence for each in uses)
    if uses[0].is_ordinary:
        needed = CRYPTIC_EVIDENCE if uses[0].is_cryptic else ORDINARY_EVIDENCE
        return evidence >= needed and stories >= LIFT * uses[0].share * stories_read
    return evidence >= EVIDENCE


def _distinct(keywords: Sequence[LearnedKeyword]) -> list[LearnedKeyword]:
    """Without those that repeat a stronger one, with more or fewer words: "Labour" and "Labour Party"."""
    kept: dict[frozenset[str], LearnedKeyword] = {}
    for keyword in keywords:
        words = frozenset(search_words(keyword.text))
        if not any(words <= other or other <= words for other in kept):
            kept[words] = keyword
    return list(kept.values())


def mix_topics(stated: Floats, of_reads: Floats, weights: Floats) -> Floats:
    """p(topic | reader), from a row for each stated interest and for each read, newest first.

    Rows are averaged, because one pass over all the reader's words would find only one topic. The sum is
    under 1 by the part of the reader that is unknown: nothing stated, or reads with no topic.
    """
    stated_share = max(STATED_FLOOR, STATED_KEPT ** weights.sum())
    said = stated.sum(axis=0) / max(stated.sum(), 1)
    weights = weights * 0.5 ** (np.arange(len(weights)) / MIX_HALF_LIFE_CLICKS)
    did = weights @ of_reads / (weights.sum() or 1)
    mix: Floats = stated_share * said + (1 - stated_share) * did
    return mix


def source_affinity(reads: Sequence[Read], shares: Mapping[str, float], sources: Sequence[str]) -> Floats:
    """The logarithm of how much more each source is read than its share of the pool would predict."""
    read: defaultdict[str, float] = defaultdict(float)
    for each in reads:
        read[each.source] += each.weight
    total, prior = sum(read.values()), PRIOR_READS
    return np.log([(read[name] + prior) / (total * shares.get(name, 0) + prior) for name in sources])


def language_affinity(reads: Sequence[Read], articles: Mapping[str, int]) -> dict[str, float]:
    """The same for each language, given how many `articles` the pool has in it.

    It is never negative: a language that is not read yet must be shown before it can be.
    """
    read: defaultdict[str, float] = defaultdict(float)
    for each in reads:
        read[each.lang] += each.weight
    per_article = sum(read.values()) / max(sum(articles.values()), 1)
    return {
        lang: max(0, math.log((read[lang] + PRIOR_READS) / (per_article * count + PRIOR_READS)))
        for lang, count in articles.items()
    }


def languages_read(reads: Sequence[Read], typed_in: Iterable[str], default: str) -> frozenset[str]:
    """The languages that a reader seems to read. `default` counts as a read, so one click cannot oust it."""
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
