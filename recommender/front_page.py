"""The For you page."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
from aggregator.models import Article
from recommender.candidates import load_candidates
from recommender.profile import load_profile
from recommender.ranking import Kind, Placed, rank
from recommender.topic_models import Classifiers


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


@dataclass(frozen=True)
class FrontPage:
    tracked: list[Pick]
    picked: list[Pick]


def for_you(reader: User) -> FrontPage:
    classifiers = Classifiers()
    candidates = load_candidates(reader, classifiers)
    if not candidates.ids:
        return FrontPage([], [])
    profile = load_profile(reader, classifiers, Counter(candidates.langs.tolist()))
    tracked, picked = rank(profile, candidates, reader.tracked_count, reader.picked_count)

    shown = [candidates.ids[row] for row, _ in tracked + picked]
    continued = [signal.read.article_id for _, signal in tracked if signal.read]
    articles = Article.objects.in_bulk(shown + continued)

    def picks(placed: Placed) -> list[Pick]:
        found = []
        for row, signal in placed:
            if signal.read:
                reason = Reason(signal.kind, articles.get(signal.read.article_id), signal.read.at)
            else:
                reason = Reason(signal.kind, keyword=signal.keyword, topic=signal.topic)
            # Pruning may have taken either article since the page was ranked.
            if (article := articles.get(candidates.ids[row])) and (reason.read_article or not signal.read):
                found.append(Pick(article, reason))
        return found

    return FrontPage(picks(tracked), picks(picked))
