"""The words and names by which an article is compared with others, in a form that crosses languages.

Each is cut to its first letters in Latin script, so "Hormuz", "Hormuzu" and "Hormuzské" are one key.
"""

import statistics
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from language.document import Document
from language.words import CACHED_WORDS
from summarizer.terms.vector import term_id, term_ids

MOST_WORDS = 32
LEAD = 40  # tokens; names and figures are taken from these and the headline
WORD_LETTERS, NAME_LETTERS = 5, 4
HEADLINE_BOOST = 1.5
FIGURE_WEIGHT = 0.75  # of the article's median term, as figures have no TF-IDF

WEIGHTED_KEY = np.dtype([("key", "<u4"), ("weight", "<f4")])


class Wording(NamedTuple):
    """Two vectors of unit length, each packed as `WEIGHTED_KEY`s."""

    words: bytes = b""
    names: bytes = b""  # figures, and words that are not in lower case: in a script without case, every word

    @property
    def keys(self) -> NDArray[np.uint32]:
        return np.frombuffer(self.words, WEIGHTED_KEY)["key"]


def wording_of(document: Document, weights: Mapping[int, float]) -> Wording:
    """`weights` are the document's TF-IDF weights, by term id."""
    ids = zip(document.term_counts, term_ids(document.term_counts).tolist(), strict=True)
    by_term = {term: weights[each] for term, each in ids if each in weights}
    figure_weight = FIGURE_WEIGHT * statistics.median(by_term.values() or [1])
    lead = islice(chain.from_iterable(sentence.tokens for sentence in document.sentences), LEAD)
    names = {}
    for token in chain(document.title.tokens, lead):
        if token.text[0].isdigit():
            figure = "".join(filter(str.isdigit, token.text))  # 1,200 is 1.200 in German
            names[_key(figure, len(figure))] = by_term[token.term] = figure_weight
        elif token.term in by_term and not token.text[0].islower():
            names[_key(token.text, NAME_LETTERS)] = by_term[token.term]
    for term in {token.term for token in document.title.tokens} & by_term.keys():
        by_term[term] *= HEADLINE_BOOST
    heaviest = sorted(zip(by_term.values(), by_term, strict=True))[-MOST_WORDS:]
    return Wording(_packed({_key(term, WORD_LETTERS): weight for weight, term in heaviest}), _packed(names))


@lru_cache(CACHED_WORDS)
def _key(word: str, letters: int) -> int:
    is_syllabic = unicodedata.east_asian_width(word[0]) == "W"  # where a few Latin letters are one character
    return term_id(word if is_syllabic else anyascii(word).lower()[:letters])


def _packed(weights: Mapping[int, float]) -> bytes:
    vector = np.array([*weights.items()], WEIGHTED_KEY)
    vector["weight"] /= np.linalg.norm(vector["weight"])
    return vector.tobytes()
