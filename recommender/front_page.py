"""The For you page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
from django.utils import timezone

from accounts.models import User
from aggregator.models import Article
from recommender.candidates import load_candidates
from recommender.following import Development, developments
from recommender.profile import load_profile
from recommender.ranking import TRACKED_READS, Kind, followed_stories, rank
from recommender.topic_models import Classifiers
from recommender.tracking import track
from stories.novelty import NewSentence


@dataclass(frozen=True)
class Reason:
    kind: Kind
    read_article: Article | None = None  # for "continues"
    read_at: datetime | None = None  # for "continues"
    keyword: str = ""  # for "keyword" and "learned"
    topic: str = ""  # for "topic", and for "learned" within a topic


@dataclass(frozen=True)
class Pick:
    article: Article
    reason: Reason
    new: Sequence[NewSentence] = ()  # for a story that the reader follows


@dataclass(frozen=True)
class FrontPage:
    tracked: list[Pick]
    picked: list[Pick]


def for_you(reader: User) -> FrontPage:
    classifiers = Classifiers()
    candidates = load_candidates(reader, classifiers)
    profile = load_profile(reader, classifiers, Counter(candidates.langs.tolist()))
    tracking = track(
        candidates.terms, [read.vector for read in profile.reads[:TRACKED_READS]], profile.silenced
    )

    followed = followed_stories(profile, candidates, tracking)
    news = sorted(developments(reader, followed).values(), key=_urgency, reverse=True)[: reader.tracked_count]
    # A story that the reader knows is followed or, with nothing new, left off.
    known = np.isin(candidates.stories, [*followed, *(read.story for read in profile.reads)])
    placed = rank(profile, candidates, tracking.known | known, reader.picked_count) if candidates.ids else []

    articles = Article.objects.in_bulk(
        [candidates.ids[row] for row, _ in placed] + [n.read.article_id for n in news]
    )
    # Pruning may have taken an article since the page was ranked.
    return FrontPage(
        tracked=[
            Pick(each.sentences[0].article, Reason("continues", read, each.read.at), each.sentences)
            for each in news
            if (read := articles.get(each.read.article_id))
        ],
        picked=[
            Pick(article, Reason(signal.kind, keyword=signal.keyword, topic=signal.topic))
            for row, signal in placed
            if (article := articles.get(candidates.ids[row]))
        ],
    )


def _urgency(development: Development) -> float:
    age = timezone.now() - development.sentences[0].article.published
    return development.read.weight / (1 + age / timedelta(days=1))
