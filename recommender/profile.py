"""A reader's interests, worked out afresh from their choices and clicks."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from django.conf import settings
from django.db.models import Count, F
from django.utils import timezone, translation

from accounts.models import User
from aggregator.models import Article
from recommender import learning
from recommender.learning import LearnedKeyword, Read
from recommender.models import ChosenTopic, Keyword
from recommender.naive_bayes import Floats
from recommender.phrases import readings, script_languages
from recommender.term_table import Vocabulary, vocabulary_of, without
from recommender.topic_models import TOPICS, Classifiers, label_for, with_labels
from stories.coverage import with_story
from summarizer.term_vector import TERM, term_id, unpack

REMEMBERED_CLICKS = 300
KEYWORD_AS_TOPIC = 0.5  # a typed keyword says less about its whole topic than choosing the topic does


@dataclass(frozen=True)
class TypedKeyword:
    text: str
    terms: Mapping[str, tuple[str, ...]]  # by language


@dataclass(frozen=True)
class Profile:
    reads: list[Read]  # newest first
    chosen: frozenset[str]
    typed: list[TypedKeyword]  # newest first
    learned: list[LearnedKeyword]
    silenced: Vocabulary  # the terms of removed keywords
    languages: frozenset[str]
    mix: Floats  # by topic; sums to at most 1


def load_profile(
    reader: User, classifiers: Classifiers | None = None, languages: Mapping[str, int] | None = None
) -> Profile:
    """`languages` counts the articles on offer in each. Both are looked up unless the caller has them."""
    classifiers = classifiers or Classifiers()
    if languages is None:
        on_offer = Article.objects.visible_to(reader).in_window()
        languages = dict(on_offer.values_list("lang").annotate(Count("pk")))
    reads = _reads(reader)
    chosen = frozenset(ChosenTopic.objects.filter(reader=reader).values_list("topic", flat=True))
    keywords = list(Keyword.objects.filter(reader=reader).order_by("-changed_at", "-pk"))
    texts = [keyword.text for keyword in keywords if not keyword.removed]

    available = {*languages, *(read.lang for read in reads)}
    typed_in = [lang for text in texts for lang in [x for x in script_languages(text) if x in available][:1]]
    interface = (translation.get_language() or settings.LANGUAGE_CODE).partition("-")[0]
    read_in = learning.languages_read(reads, typed_in, learning.default_language(interface, languages))

    typed = [TypedKeyword(text, readings(text, sorted(read_in), available)) for text in texts]
    typed_terms = {term for keyword in typed for terms in keyword.terms.values() for term in terms}
    removed_terms = {term for keyword in keywords if keyword.removed for term in keyword.terms}
    silenced = vocabulary_of(removed_terms - typed_terms)

    of_reads = classifiers.posteriors([r.lang for r in reads], [without(r.vector, silenced) for r in reads])
    of_topics = np.eye(len(TOPICS))[[topic in chosen for topic in TOPICS]]
    mix = learning.mix_topics(
        np.vstack([of_topics, KEYWORD_AS_TOPIC * _keyword_topics(typed, classifiers)]),
        with_labels(of_reads, [read.label for read in reads]),
        learning.weights_of(reads),
    )
    learned = learning.learn_keywords(reads, removed_terms | typed_terms)
    return Profile(reads, chosen, typed, learned, silenced, read_in, mix)


def _reads(reader: User) -> list[Read]:
    opened = Article.objects.visible_to(reader).filter(clicks__reader=reader, analysis__isnull=False)
    rows = (
        with_story(opened, reader)
        .annotate(label=label_for(reader, "pk"), at=F("clicks__at"))
        .order_by("-at", "-pk")
    )
    columns = ("pk", "story_key", "at", "published", "lang", "label", "analysis__terms", "analysis__keywords")
    now = timezone.now()
    return [
        Read(pk, story, at, published, lang, label, unpack(terms), keywords, learning.fade(now - at, since))
        for since, (pk, story, at, published, lang, label, terms, keywords) in enumerate(
            rows.values_list(*columns)[:REMEMBERED_CLICKS]
        )
    ]


def _keyword_topics(typed: list[TypedKeyword], classifiers: Classifiers) -> Floats:
    """How far each keyword points to each topic. A word that is common to all of them points to none."""
    found = [(row, lang, terms) for row, keyword in enumerate(typed) for lang, terms in keyword.terms.items()]
    posteriors = classifiers.posteriors(
        [lang for _, lang, _ in found],
        [np.array([(term_id(term), 1, 1) for term in terms], TERM) for *_, terms in found],
    )
    topics = np.zeros((len(typed), len(TOPICS)))
    np.maximum.at(topics, [row for row, *_ in found], np.where(posteriors > 2 / len(TOPICS), posteriors, 0))
    return topics
