"""Builds a reader's profile from their choices and reads. It is not stored, so edits count at once."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from django.db.models import QuerySet
from django.utils import timezone

from database.prepared import prepared
from recommender.arrays import Floats
from recommender.cache import BoundedCache
from recommender.models import MAX_KEYWORD_LENGTH
from recommender.pool.articles import PoolArticle, topics_of
from recommender.pool.loading import CACHED_ARTICLES
from recommender.pool.reader_pool import ReaderPool
from recommender.pool.reader_rows import ReaderArticles
from recommender.profile import learning
from recommender.profile.feedback import OPENED, Signal
from recommender.profile.keywords import Interest, Origin, readings, script_languages
from recommender.profile.learning import LEARNED_KEYWORDS, Read
from recommender.profile.reader_state import ReaderState, StoredKeyword
from recommender.term_table import BUCKETS, TermTable, Vocabulary, vocabulary_of
from recommender.topics.stored_models import TOPICS, Classifiers
from summarizer.models import Analysis
from summarizer.subjects.interests import Topical, main_subjects
from summarizer.subjects.site import Placed, SiteSubjects
from summarizer.subjects.stored_census import placed_in, site_subjects
from summarizer.terms.vector import TERM, term_id

KEYWORD_AS_TOPIC = 0.5  # a typed keyword says less about its whole topic than choosing the topic does
# How strong a stated keyword is shown to be. A learned one has at most 1, so raising it always adds weight.
LEVEL_WEIGHTS = {-1: 0, 0: 1, 1: 1.5, 2: 2}
MIN_TOPIC_SHARE = 0.04  # less is the classifier's doubt, and not an interest
MAIN_TOPIC_SHARE, MOST_TOPIC_SHARE = 0.12, 0.7

_subjects: BoundedCache[int, Sequence[Placed]] = BoundedCache(CACHED_ARTICLES)  # by analysis
_main_subjects: BoundedCache[tuple[int, Hashable], Sequence[Topical]] = BoundedCache(CACHED_ARTICLES)


@dataclass(frozen=True)
class Profile:
    reads: list[Read]  # newest first
    disliked: list[Read]
    chosen: frozenset[str]  # topics
    stated: list[Interest]  # keywords that were typed or adjusted; newest first
    learned: list[Interest]  # the others; strongest first
    removed: list[Interest]
    silenced: Vocabulary  # the terms of the removed keywords
    languages: frozenset[str]
    mix: Floats  # p(topic | reader); sums to at most 1

    def topic_shares(self) -> dict[int, float]:
        """The part of a page that each topic should get, by its number. The rest goes to any news."""
        shares = {topic: float(self.mix[topic]) for topic in self._topics_from(MIN_TOPIC_SHARE)}
        total = sum(shares.values()) + round(max(0, 1 - self.mix.sum()), 3)
        return {topic: min(part / total, MOST_TOPIC_SHARE) for topic, part in shares.items()}

    def main_topics(self) -> list[int]:
        return self._topics_from(MAIN_TOPIC_SHARE)

    def wanted_keywords(self) -> list[int]:
        """Which of `stated` get places of their own on a page: the raised first, and then the newest."""
        stated = self.stated
        wanted = [n for n, each in enumerate(stated) if each.level >= (0 if each.origin == "typed" else 1)]
        return sorted(wanted, key=lambda n: -stated[n].level)

    def _topics_from(self, share: float) -> list[int]:
        return [n for n, part in enumerate(self.mix) if part >= share or TOPICS[n] in self.chosen]


def load_profile(articles: ReaderArticles, state: ReaderState, pool: ReaderPool) -> Profile:
    site = site_subjects(articles.membership.reader.pk) if state.liked else SiteSubjects()
    reads, disliked = _reads(articles, state, site)
    chosen, keywords = state.topics, state.keywords

    available = {*pool.languages, *(read.lang for read in reads), *state.languages}
    wanted = [keyword.text for keyword in keywords if not keyword.removed and keyword.level >= 0]
    typed_in = [lang for text in wanted for lang in [x for x in script_languages(text) if x in available][:1]]
    default = learning.default_language(state.interface_language, pool.languages)
    languages = state.languages or learning.languages_read(reads, typed_in, default)

    def interest(keyword: StoredKeyword) -> Interest:
        terms = readings(keyword.text, sorted(languages), available)
        origin: Origin = "typed" if keyword.typed else "learned"
        return Interest(keyword.text, terms, origin, keyword.level, LEVEL_WEIGHTS[keyword.level])

    stated = [interest(keyword) for keyword in keywords if not keyword.removed]
    removed = [interest(keyword) for keyword in keywords if keyword.removed]
    silenced = vocabulary_of(_terms_of(removed) - _terms_of(stated))
    learned = _learned(reads, [*stated, *removed], site)
    reads = _discounted(reads, silenced)

    of_topics = np.eye(len(TOPICS))[[topic in chosen for topic in TOPICS]]
    of_keywords = _keyword_topics([keyword for keyword in stated if keyword.level >= 0], articles.classifiers)
    said = np.vstack([of_topics, KEYWORD_AS_TOPIC * of_keywords])
    mix = learning.mix_topics(said, topics_of(reads), learning.weights_of(reads))
    return Profile(reads, disliked, chosen, stated, learned, removed, silenced, languages, mix)


def _reads(articles: ReaderArticles, state: ReaderState, site: SiteSubjects) -> tuple[list[Read], list[Read]]:
    ids = [each.article_id for each in (*state.liked, *state.disliked)]
    loaded = {each.article_id: each for each in articles.load(ids)}
    subjects = _subjects_of(loaded.values(), site)
    now = timezone.now()

    def reads_of(signals: Sequence[Signal]) -> list[Read]:
        return [
            Read(
                **vars(article),
                at=signal.at,
                opened=signal.opened,
                liked=signal.liked,
                is_valued=signal.strength > OPENED,
                subjects=subjects.get(article.analysis_id, ()),
                weight=signal.strength * learning.fade(now - signal.at, since),
            )
            for since, signal in enumerate(signals)
            if (article := loaded.get(signal.article_id))
        ]

    return reads_of(state.liked), reads_of(state.disliked)


def _subjects_of(articles: Iterable[PoolArticle], site: SiteSubjects) -> dict[int, Sequence[Topical]]:
    """By analysis. They are chosen once for each edition of the census."""
    by_key = {(each.analysis_id, site.edition): each for each in articles}

    def choose(keys: list[tuple[int, Hashable]]) -> Iterator[tuple[tuple[int, Hashable], Sequence[Topical]]]:
        for pk, subjects in _subjects.get_many([pk for pk, _ in keys], _load_subjects).items():
            article = by_key[pk, site.edition]
            yield (pk, site.edition), main_subjects(subjects, article.lang, site, article.content.title)

    return {pk: found for (pk, _), found in _main_subjects.get_many(list(by_key), choose).items()}


def _load_subjects(ids: list[int]) -> list[tuple[int, Sequence[Placed]]]:
    return [(each.pk, placed_in(each, each.article)) for each in _with_subjects(ids)]


@prepared
def _with_subjects(ids: Collection[int]) -> QuerySet[Analysis]:
    columns = ("entities", "keyphrases", "attested", "article__title", "article__source", "article__lang")
    return Analysis.objects.filter(pk__in=ids).select_related("article").only(*columns)


def _terms_of(keywords: Sequence[Interest]) -> set[str]:
    return {term for keyword in keywords for terms in keyword.terms.values() for term in terms}


def _learned(reads: Sequence[Read], stored: Sequence[Interest], site: SiteSubjects) -> list[Interest]:
    """The keywords learned from reads: each in one form, and none of those already `stored`."""
    taken = {terms for keyword in stored for terms in keyword.terms.values()}
    learned = []
    for found in learning.learn_keywords(reads, site, 2 * LEARNED_KEYWORDS + len(stored)):
        terms = readings(found.text, [found.lang], [found.lang])
        if terms and terms[found.lang] not in taken and len(found.text) <= MAX_KEYWORD_LENGTH:
            taken.add(terms[found.lang])
            learned.append(Interest(found.text, terms, "learned", 0, found.weight, found.stories > 1))
    return learned[:LEARNED_KEYWORDS]


def _discounted(reads: list[Read], silenced: Vocabulary) -> list[Read]:
    """Lowers each read's weight by the part of it that is about removed keywords."""
    if not len(silenced):
        return reads
    counted = np.ones(BUCKETS, np.float32)
    counted[silenced % BUCKETS] = 0
    kept = TermTable([read.content.terms for read in reads]).hashed.power(2) @ counted
    return [replace(read, weight=read.weight * float(part)) for read, part in zip(reads, kept, strict=True)]


def _keyword_topics(keywords: list[Interest], classifiers: Classifiers) -> Floats:
    """How far each keyword points to each topic. A word that is common to all of them points to none."""
    if not keywords:
        return np.zeros((0, len(TOPICS)))
    found = [(row, lang, terms) for row, each in enumerate(keywords) for lang, terms in each.terms.items()]
    posteriors = classifiers.posteriors(
        [lang for _, lang, _ in found],
        [np.array([(term_id(term), 1, 1) for term in terms], TERM) for *_, terms in found],
    )
    topics = np.zeros((len(keywords), len(TOPICS)))
    np.maximum.at(topics, [row for row, *_ in found], np.where(posteriors > 2 / len(TOPICS), posteriors, 0))
    return topics
