"""Keyword extraction based on lexical chains: Algorithm 4 of the PNFS paper."""

from collections.abc import Mapping
from typing import NamedTuple

from language.document import Document
from language.thesaurus import thesaurus_for
from summarizer.candidates import candidates_of
from summarizer.lexical_chains import LONGEST_CHAIN, chains_from, links_between

# The paper's b and c. Each feature is scaled to at most 1, and the first has a weight of 1.
CHAIN_WEIGHT = 0.05
RELATED_WEIGHT = 0.1


class Keyword(NamedTuple):
    word: str  # as written
    term: str
    weight: float  # 1 for the best


def keywords_and_chains(
    document: Document, tf_idf: Mapping[str, float]
) -> tuple[list[Keyword], list[list[Keyword]]]:
    """All the candidates, best first, and their chains of two or more, strongest first."""
    candidates = candidates_of(document, tf_idf)
    if not candidates:
        return [], []
    links = links_between(candidates, thesaurus_for(document.lang))
    chains = chains_from(links)

    chain_lengths = {position: len(chain) for chain in chains for position in chain}
    related = [0.0] * len(candidates)
    for (i, j), strength in links.items():
        related[i] += strength
        related[j] += strength
    most_related = max(*related, 1)
    weights = [
        candidate.weight / candidates[0].weight
        + CHAIN_WEIGHT * chain_lengths.get(position, 0) / LONGEST_CHAIN
        + RELATED_WEIGHT * related[position] / most_related
        for position, candidate in enumerate(candidates)
    ]
    best = max(weights)
    keywords = [
        Keyword(candidate.word, candidate.term, weight / best)
        for candidate, weight in zip(candidates, weights, strict=True)
    ]
    themes = [_best_first([keywords[position] for position in chain]) for chain in chains]
    return _best_first(keywords), sorted(themes, key=lambda theme: -sum(word.weight for word in theme))


def _best_first(keywords: list[Keyword]) -> list[Keyword]:
    return sorted(keywords, key=lambda keyword: -keyword.weight)
