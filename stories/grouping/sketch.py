"""Reduces an article's text to the sketch by which its reprints are found, which takes under a kilobyte."""

import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from language.document import Document
from language.tokens import Token
from stories.grouping.shingles import Checksums, canonise, shingles_of, signature_of
from summarizer.terms.vector import term_id

MOST_TERMS, MOST_FIGURES = 24, 60
HEADLINE_BOOST = 2.2
FEWEST_SHINGLES = 15  # a shorter text is never taken for a reprint

_HEADER = struct.Struct("<5I")


@dataclass(frozen=True, slots=True)
class Sketch:
    """Four arrays and a count. They stay packed, as tens of thousands of sketches are in memory."""

    packed: bytes

    @property
    def shingles(self) -> int:
        """How many shingles the text has."""
        return int(_HEADER.unpack_from(self.packed)[0])

    @property
    def terms(self) -> Checksums:
        """The ids of the heaviest terms."""
        return self._part(0)

    @property
    def signature(self) -> Checksums:
        return self._part(2)

    @property
    def headline(self) -> Checksums:
        """The term ids of the headline's content words and numbers."""
        return self._part(3)

    @property
    def figures(self) -> Checksums:
        """The term ids of the numbers in the headline and text."""
        return self._part(4)

    def _part(self, number: int) -> Checksums:
        bounds = (0, *_HEADER.unpack_from(self.packed)[1:], (len(self.packed) - _HEADER.size) // 4)
        start, end = bounds[number : number + 2]
        return np.frombuffer(self.packed, "<u4", end - start, _HEADER.size + 4 * start)


def sketch_of(document: Document, weights: Mapping[int, float], has_own_text: bool = True) -> Sketch:
    """Sketches a document, given its TF-IDF `weights` by term id.

    A bare headline's document may be made of other sources' headlines. That is not its own text, and gets
    no signature.
    """
    tokens = [token for sentence in document.sentences for token in sentence.tokens]
    headline = _ids(token for token in document.title.tokens if token.is_content or token.text[0].isdigit())
    boosts = dict.fromkeys(headline.tolist(), HEADLINE_BOOST)
    terms = np.array(list(weights), "<u4")
    boosted = np.array([weight * boosts.get(term, 1) for term, weight in weights.items()])
    kept = np.lexsort((terms, -boosted))[:MOST_TERMS]
    shingles = shingles_of(canonise(tokens) if has_own_text else [])
    parts = [
        terms[kept],
        terms[:0],  # the stored format has a part here that nothing reads
        signature_of(shingles if len(shingles) >= FEWEST_SHINGLES else shingles[:0]),
        headline,
        _ids([token for token in document.title.tokens + tokens if token.text[0].isdigit()])[:MOST_FIGURES],
    ]
    header = _HEADER.pack(len(shingles), *accumulate(map(len, parts[:-1])))
    return Sketch(header + b"".join(part.tobytes() for part in parts))


def _ids(tokens: Iterable[Token]) -> Checksums:
    return np.array([*dict.fromkeys(term_id(token.term) for token in tokens)], "<u4")
