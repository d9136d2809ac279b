"""Keyword extraction based on lexical chains: Algorithm 4 of the PNFS paper."""

from collections.abc import Mapping
from typing import NamedTuple

from language.document import Document
from language.thesaurus import thesaurus_for
from summarizer.candidates import Candidate, candidates_of
from summarizer.lexical_chains import LONGEST_CHAIN, Links, chains_from, links_between

# The paper's b and c: the most that a word's weight can grow by its chain, and by its links.
CHAIN_WEIGHT = 0.05
RELATED_WEIGHT = 0.3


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

    weights = _weights(candidates, links, chains)
    best = max(weights)
    keywords = [
        Keyword(candidate.word, candidate.term, weight / best)
        for candidate, weight in zip(candidates, weights, strict=True)
    ]
    themes = [_best_first([keywords[position] for position in chain]) for chain in chains]
    return _best_first(keywords), sorted(themes, key=lambda theme: -sum(word.weight for word in theme))


def _weights(candidates: list[Candidate], links: Links, chains: list[list[int]]) -> list[float]:
    chain_lengths = {position: len(chain) for chain in chains for position in chain}
    related = [0.0] * len(candidates)
    for (i, j), strength in links.items():  # a link is worth as much as the word at its other end
        related[i] += strength * candidates[j].weight / candidates[0].weight
        related[j] += strength * candidates[i].weight / candidates[0].weight
    most_related = max(*related, 1)
    weights = []
    for position, candidate in enumerate(candidates):
        chain_bonus = CHAIN_WEIGHT * chain_lengths.get(position, 0) / LONGEST_CHAIN
        related_bonus = RELATED_WEIGHT * related[position] / most_related
        weights.append(candidate.weight * (1 + chain_bonus + related_bonus))
    return weights


def _best_first(keywords: list[Keyword]) -> list[Keyword]:
    return sorted(keywords, key=lambda keyword: -keyword.weight)
