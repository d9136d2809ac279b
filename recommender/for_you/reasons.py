"""Says why a card is on the page. A reason is a claim, so it is given only where the data bears it out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from typing import Literal

import numpy as np
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from aggregator.models import Article
from aggregator.topics import Topic
from recommender.arrays import Mask, is_among
from recommender.pool.articles import PoolArticle, Texts
from recommender.profile.building import Profile
from recommender.profile.keywords import MAINLY, Interest, mainly_about, matches
from recommender.profile.learning import Read
from recommender.scoring import blend
from recommender.scoring.closeness import Closeness
from recommender.scoring.scorer import Scored, Scorer
from recommender.topics.stored_models import LABEL_WEIGHT, TOPICS

Kind = Literal[
    "followed", "continues", "keyword", "learned", "similar", "topic", "source", "popular", "big", "latest"
]
Act = Literal["", "chose", "read", "saved", "liked"]

PLAIN_TOPIC = 0.35  # the probability that an article's own words must give the topic that it is filed under
# The fewest stories opened that make a habit.
STORIES_ON_A_KEYWORD, STORIES_IN_A_TOPIC, STORIES_FROM_A_SOURCE = 2, 3, 4
FAVOURITE_SOURCE = POPULAR = np.log(1.5)
BIG_STORY, WIDELY_COVERED = 3, 4  # sources: to get a big story's place, and to be a reason in itself
CITED_LENGTH = 70  # characters of a headline


@dataclass(frozen=True)
class Reason:
    """Of the kind "latest" and with no `sources`, it says nothing."""

    kind: Kind
    read_article: Article | None = None  # for "continues" and "similar"
    read_at: datetime | None = None  # for the same: when it was opened, saved or liked
    keyword: str = ""  # for "keyword" and "learned"
    topic: str = ""  # for "topic", and any other card that took one of a topic's places
    act: Act = ""  # what the reader did, for "similar", "learned" and "topic"
    sources: int = 0  # that cover its story, for "big" and "latest"
    is_retelling: bool = False  # for "continues": it adds to the same event
    story_title: str = ""  # for "followed"
    later: int = 0  # for the same: how many reports have come since the reader last read or caught up


Explanation = tuple[Reason, Read | None]  # with the read to cite


def explain(scorer: Scorer, scored: Scored, placed: Sequence[tuple[int, Reason]]) -> list[Explanation]:
    """The reason to show for each placed row: its keyword lane's, or else the most telling true one."""
    if not placed:
        return []
    profile, texts = scorer.profile, scorer.texts_of([scored.articles[row] for row, _ in placed])
    keywords, close = _keywords_about(scorer, texts), _close_reads(scorer, texts)
    opened = [read for read in profile.reads if read.opened]
    topics = Counter(label for label, _ in {(read.label, read.story) for read in opened})
    sources = Counter(source for source, _ in {(read.source, read.story) for read in opened})
    usual, big = {TOPICS[n] for n in profile.main_topics()}, big_and_outside(profile, scored)

    def lifts(row: int, feature: str, least: float) -> bool:
        return bool(scored.feature(feature)[row] >= least and scored.weights[blend.FEATURES.index(feature)])

    def true_of(place: int, row: int, lane: Reason) -> Iterator[Explanation]:
        article, covered_by = scored.articles[row], int(scored.source_counts[row])
        topic = _plain_topic(article)
        if lane.keyword:
            yield lane, None
        if keyword := keywords[place]:
            yield replace(for_keyword(keyword), topic=lane.topic), None
        if read := close[place]:
            act: Act = "liked" if read.liked else "read" if read.opened else "saved"
            yield Reason("similar", topic=lane.topic, act=act), read
        if lifts(row, "popularity", POPULAR):
            yield Reason("popular", topic=lane.topic), None
        if topic in profile.chosen:
            yield Reason("topic", topic=topic, act="chose"), None
        if sources[article.source] >= STORIES_FROM_A_SOURCE and lifts(row, "source", FAVOURITE_SOURCE):
            yield Reason("source", topic=lane.topic), None
        if topic in usual and topics[topic] >= STORIES_IN_A_TOPIC:
            yield Reason("topic", topic=topic, act="read"), None
        if lane.kind == "big" and big[row] and scorer.pool.is_typical(article):
            yield Reason("big", sources=covered_by), None
        if covered_by >= WIDELY_COVERED and scorer.pool.is_typical(article):
            yield Reason("latest", topic=lane.topic, sources=covered_by), None
        yield Reason("latest", topic=lane.topic), None

    return [next(true_of(place, row, lane)) for place, (row, lane) in enumerate(placed)]


def for_keyword(keyword: Interest) -> Reason:
    if keyword.origin == "typed":
        return Reason("keyword", keyword=keyword.text)
    return Reason("learned", keyword=keyword.text, act="chose" if keyword.level > 0 else "read")


def big_and_outside(profile: Profile, scored: Scored) -> Mask:
    """The candidates that many sources cover, in a story that is in none of the reader's topics or reads."""
    usual = {TOPICS[n] for n in profile.main_topics()}
    inside = [each.story for each in scored.articles if each.label in usual]
    inside += [read.story for read in profile.reads]
    is_filed = np.array([bool(usual and each.label) for each in scored.articles], bool)
    return is_filed & (scored.source_counts >= BIG_STORY) & ~is_among(scored.stories, inside)


def _plain_topic(article: PoolArticle) -> str:
    """The topic that it is filed under, unless its words point elsewhere: a feed's label can be wrong."""
    if not article.label:
        return ""
    by_words = (article.topics[TOPICS.index(article.label)] - LABEL_WEIGHT) / (1 - LABEL_WEIGHT)
    return article.label if by_words >= PLAIN_TOPIC else ""


def _keywords_about(scorer: Scorer, texts: Texts) -> list[Interest | None]:
    """For each text, a keyword that it is mainly about: one asked for, or else one much read about."""
    profile = scorer.profile
    asked = [profile.stated[n] for n in profile.wanted_keywords()]
    others = [each for each in profile.stated if each.level == 0 and each.origin == "learned"]
    keywords = [*asked, *others, *(each for each in profile.learned if each.is_settled)]
    about, opened = matches(texts, keywords) >= MAINLY, [read for read in profile.reads if read.opened]

    @cache
    def is_a_reason(n: int) -> bool:
        if n < len(asked):
            return True
        stories = set()
        for row in mainly_about((read.content for read in opened), keywords[n]):
            stories.add(opened[row].story)
            if len(stories) >= STORIES_ON_A_KEYWORD:
                return True
        return False

    return [
        next((keywords[n] for n in np.flatnonzero(row).tolist() if is_a_reason(n)), None) for row in about
    ]


def _close_reads(scorer: Scorer, texts: Texts) -> list[Read | None]:
    """For each text, the nearest read that it is plainly close to. A removed keyword makes nothing close."""
    if not (reads := scorer.profile.reads):
        return [None] * len(texts.contents)
    closeness = Closeness.between(texts, scorer.read_texts)
    removed = matches(texts, scorer.profile.removed) > 0
    nearest = [None if about.any() else closeness.nearest_close(row) for row, about in enumerate(removed)]
    return [None if column is None else reads[column] for column in nearest]


def in_words(reason: Reason) -> str:
    sentence, parts = wording_of(reason)
    return sentence.format(**parts)


WORDING = {  # by kind and act
    ("continues", ""): gettext_lazy("Continues “{title}”, which you read {when}"),
    ("keyword", ""): gettext_lazy("Your keyword: {keyword}"),
    ("learned", "chose"): gettext_lazy("You asked for more about {keyword}"),
    ("learned", "read"): gettext_lazy("You have been reading about {keyword}"),
    ("similar", "read"): gettext_lazy("Close to “{title}”, which you read"),
    ("similar", "saved"): gettext_lazy("Close to “{title}”, which you saved"),
    ("similar", "liked"): gettext_lazy("Close to “{title}”, which you liked"),
    ("topic", "chose"): gettext_lazy("Your topic: {topic}"),
    ("topic", "read"): gettext_lazy("You have been reading {topic} news"),
    ("source", ""): gettext_lazy("You often read this source"),
    ("popular", ""): gettext_lazy("Much read on this site"),
    ("big", ""): gettext_lazy("A big story outside your usual topics: {sources} sources cover it"),
    ("latest", ""): gettext_lazy("{sources} sources cover this story"),
}


def wording_of(reason: Reason) -> tuple[str, dict[str, str]]:
    """A sentence with gaps, and the plain text that fills them. It is empty if there is nothing to say."""
    if reason.kind == "followed":
        sentence = ngettext(
            "{later} later report on “{title}”", "{later} later reports on “{title}”", reason.later
        )
    elif reason.kind == "latest" and not reason.sources:
        sentence = ""
    elif reason.kind == "continues" and reason.is_retelling:
        sentence = _("More on “{title}”, which you read {when}")
    else:
        sentence = str(WORDING[reason.kind, reason.act])
    return sentence, {
        "title": _shortened(reason.read_article.title if reason.read_article else reason.story_title),
        "later": str(reason.later),
        "keyword": reason.keyword,
        "topic": str(Topic(reason.topic).label) if reason.topic else "",
        "when": _day(reason.read_at) if reason.read_at else "",
        "sources": str(reason.sources),
    }


def _shortened(title: str) -> str:
    """Cut after a whole word, unless its script has no spaces."""
    if len(title) <= CITED_LENGTH:
        return title
    start = title[:CITED_LENGTH]
    words = start.rpartition(" ")[0]
    return (words if 2 * len(words) > CITED_LENGTH else start).rstrip(" ,;:-–—") + "…"


def _day(moment: datetime) -> str:
    day = timezone.localdate(moment)
    age = timezone.localdate() - day
    if age <= timedelta(days=1):
        return _("yesterday") if age else _("today")
    return _("on %s") % date_format(day, "l" if age < timedelta(days=7) else "j F")
