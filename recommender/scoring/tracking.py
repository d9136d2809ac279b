"""Tracks stories by nearest neighbours: Algorithm 2 of the PNFS paper (section 4.1).

By its cosine to the nearest read, an article is already known to the reader, a development, or new.
Words say little across languages, so there the cosine is estimated from the multilingual embeddings.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recommender.arrays import Floats, Mask, Rows
from recommender.term_table import TermTable, Vocabulary, without
from summarizer.terms.vector import TermVector

RELATED = 0.25  # t1, above which it is a development; the paper's 0.3 misses nearly half of them
REDUNDANT = 0.6  # t2, above which it is already known
NEIGHBOURS = 3
BESIDES_ONE_WORD = 0.08  # the cosine needed without the best shared word: two Johnsons are not one story
# Among English pairs, the cosine of the words is about this times the cube of that of the embeddings.
WORDS_FOR_MEANING = 1.3


@dataclass(frozen=True)
class Tracking:
    """How each candidate stands to the reads."""

    known: Mask
    nearest: Rows  # the read that it is most like
    likeness: Floats  # to that read; 0 if it rests on one word
    by_one_word: Mask  # it would be a development if one shared word were enough
    score: Floats  # the mean similarity to the nearest few reads

    @property
    def continues(self) -> Mask:
        return (self.likeness > RELATED) & ~self.known


def track(
    candidates: TermTable, reads: Sequence[TermVector], silenced: Vocabulary, across: Floats | None = None
) -> Tracking:
    """Compares candidates with reads. `silenced` terms make no development, but still reveal a reprint.

    `across` has the multilingual cosine of each pair that is not both English. Only words make one known.
    """
    count = len(candidates.vectors)
    if not reads or not count:
        no, nothing = np.zeros(count, bool), np.zeros(count)
        return Tracking(no, np.zeros(count, np.intp), nothing, no, nothing)

    own, wanted = candidates.beside(TermTable(reads))
    cosines = (own @ wanted.T).toarray()
    known = cosines.max(axis=1) > REDUNDANT
    if len(silenced):
        own, wanted = candidates.beside(TermTable([without(read, silenced) for read in reads]))
        cosines = (own @ wanted.T).toarray()

    by_words = cosines
    if across is not None and across.any():
        # An embedding has no words to silence, so a read counts by the part of it that is left.
        left = wanted.power(2).sum(axis=1) if len(silenced) else 1
        cosines = np.maximum(by_words, WORDS_FOR_MEANING * across * across * across * left)

    nearest, likeness = cosines.argmax(axis=1), cosines.max(axis=1)
    best_word = own.multiply(wanted[nearest]).max(axis=1).toarray()
    thin = (likeness - best_word < BESIDES_ONE_WORD) & (by_words[np.arange(count), nearest] == likeness)
    score = np.sort(cosines)[:, -NEIGHBOURS:].sum(axis=1) / NEIGHBOURS
    return Tracking(known, nearest, likeness * ~thin, thin & (likeness > RELATED), score)


def cosines_between(rows: TermTable, columns: TermTable) -> Floats:
    of_rows, of_columns = rows.beside(columns)
    cosines: Floats = (of_rows @ of_columns.T).toarray()
    return cosines
