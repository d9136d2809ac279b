"""Analyses articles: first their terms and keywords, then their phrases, names, summary and mind map.

The pipeline (through `store`) and the batch commands (through `Corpus`) both come to `weigh_batch`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from language.document import Document, Sentence, tokenise
from language.thesauri.thesaurus import thesaurus_for
from summarizer.entities import Entity, find_entities
from summarizer.keywords.keyphrases import keyphrases_of, ranked_phrases
from summarizer.keywords.klc import Keyword, rank_words
from summarizer.keywords.phrase_counts import phrases_of
from summarizer.keywords.themes import themes_of
from summarizer.keywords.worded_chains import WordedChain, worded_chains
from summarizer.mind_map import MindMap
from summarizer.subjects.choosing import Chosen, common_phrases, key_nouns, subject_phrases
from summarizer.subjects.credits import named_in_the_news
from summarizer.summaries.prose import prose_of
from summarizer.summaries.summary import summarise
from summarizer.terms.statistics import TermStatistics, tf_idf
from summarizer.terms.vector import TERM, TermVector, term_ids

BATCH = 200  # articles analysed together
MOST_TERMS = 300
HIGHEST_COUNT = 255  # a count is stored in one byte


class ArticleText(NamedTuple):
    title: str
    text: str
    lang: str


@dataclass(frozen=True)
class Weighed:
    """The part of an analysis that depends on other articles. Grouping, topics and ranking need no more."""

    document: Document
    terms: TermVector
    keywords: list[Keyword]
    weights: Mapping[str, float]  # TF-IDF
    chains: list[list[Keyword]]
    cohesion: Mapping[str, float]
    links: Mapping[tuple[str, str], float]


@dataclass(frozen=True)
class Findings:
    terms: TermVector
    keywords: list[Keyword]
    keyphrases: list[str]
    chains: list[WordedChain]
    entities: list[Entity]
    # The stricter choices that readers see.
    subject_names: list[Entity]
    subject_phrases: list[Chosen]
    themes: list[WordedChain]
    prose: dict[int, Sentence]
    summary: list[str]
    mind_map: MindMap


class Corpus:
    """Weighs batch after batch with no database, and counts their terms as the site counts stored ones."""

    def __init__(self, hownet_folder: Path | None = None) -> None:
        self._hownet_folder = hownet_folder
        self._counted: dict[str, TermStatistics] = defaultdict(TermStatistics)

    def add(self, texts: Iterable[ArticleText]) -> list[Weighed]:
        documents = [tokenise(*text) for text in texts]
        batch = weigh_batch(documents, [self._counted], documents, self._hownet_folder)
        for each in batch:
            self._counted[each.document.lang].add(each.terms["id"])
        return batch


def weigh_batch(
    documents: Sequence[Document],
    counted: Sequence[Mapping[str, TermStatistics]],
    uncounted: Iterable[Document],
    hownet_folder: Path | None = None,
) -> list[Weighed]:
    """Weighs each document against those of its language: the `counted`, by language, and the `uncounted`."""
    batch: dict[str, TermStatistics] = defaultdict(TermStatistics)
    for document in uncounted:
        batch[document.lang].add_document(document)
    return [
        _weigh(each, [part[each.lang] for part in (*counted, batch) if each.lang in part], hownet_folder)
        for each in documents
    ]


def analyse(
    document: Document, statistics: Sequence[TermStatistics], hownet_folder: Path | None = None
) -> Findings:
    """The whole analysis of one document, given the statistics of its language."""
    return findings_of(_weigh(document, statistics, hownet_folder))


def findings_of(weighed: Weighed) -> Findings:
    # It loads the tagger's lexicon, which the web process does without.
    from summarizer.mind_map.building import mind_map_of

    document = weighed.document
    phrases = phrases_of(document)
    ranked = ranked_phrases(phrases, document.lang, weighed.weights, weighed.cohesion)
    keyphrases = keyphrases_of(ranked, document.lang)
    entities = find_entities(document)
    names = named_in_the_news(document, entities)
    nouns = key_nouns(document, phrases, weighed.keywords, entities)
    common = common_phrases(document, ranked, entities)
    chosen = subject_phrases(document, common, nouns, entities)
    prose = prose_of(document)
    return Findings(
        terms=weighed.terms,
        keywords=weighed.keywords,
        keyphrases=keyphrases,
        chains=worded_chains(document, phrases, weighed.keywords, weighed.chains),
        entities=entities,
        subject_names=names,
        subject_phrases=chosen,
        themes=themes_of(document, names, chosen, common, nouns, weighed.links),
        prose=prose,
        summary=summarise(document, prose),
        mind_map=mind_map_of(document, prose, names, chosen),
    )


def weights_by_id(terms: TermVector) -> dict[int, float]:
    return dict(terms[["id", "weight"]].tolist())


def _weigh(document: Document, statistics: Sequence[TermStatistics], hownet_folder: Path | None) -> Weighed:
    counts = document.term_counts
    weights = tf_idf(counts, document.lang, statistics)
    keywords, chains, cohesion, links = rank_words(
        document, weights, thesaurus_for(document.lang, hownet_folder)
    )
    terms = _term_vector(_ranked_terms(document, keywords, weights), counts, weights)
    return Weighed(document, terms, keywords, weights, chains, cohesion, links)


def _ranked_terms(document: Document, keywords: list[Keyword], weights: Mapping[str, float]) -> list[str]:
    """The keywords, then the rest by TF-IDF. The cap never drops a word of the title."""
    by_weight = sorted(weights, key=weights.__getitem__, reverse=True)
    ranked = list(dict.fromkeys([keyword.term for keyword in keywords] + by_weight))
    in_title = {token.term for token in document.title.tokens if token.is_content}
    return ranked[:MOST_TERMS] + [term for term in ranked[MOST_TERMS:] if term in in_title]


def _term_vector(terms: list[str], counts: Mapping[str, int], weights: Mapping[str, float]) -> TermVector:
    vector = np.zeros(len(terms), TERM)
    vector["id"] = term_ids(terms)
    vector["count"] = np.minimum([counts[term] for term in terms], HIGHEST_COUNT)
    values = np.array([weights[term] for term in terms])
    vector["weight"] = values / np.linalg.norm(values)
    return vector
