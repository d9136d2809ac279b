"""The terms and embeddings of the index's articles.

They are nearly all of its size, so they lie in blocks that one edition of the index hands on to the next. An
arrival rewrites only the last block, and so costs the same however many there are.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, vstack

from recommender.arrays import Floats, Ids, Mask, Rows
from recommender.pool.packed_embeddings import PackedEmbeddings, RowEmbeddings
from recommender.term_table import TermTable, heaviest
from summarizer.terms.vector import unpack

HEAD = 32  # an article's heaviest terms
BLOCK = 4096  # articles, at most
LEAST_IN_USE = 0.75  # of a block, or it is rewritten without the rest

Packed = bytes | memoryview
Analysed = tuple[int, Packed, Packed, Packed]  # an analysis's id, its terms, and its two embeddings


class Hits(NamedTuple):
    """The pairs of a query and a row that share a term, each with its value."""

    queries: Rows
    rows: Rows
    values: Floats


@dataclass(frozen=True, eq=False)
class Block:
    analyses: Ids
    heads: csr_array  # each article's heaviest terms, as in TermTable.hashed
    # The English ones, the multilingual ones of the same articles, and those of the other articles.
    embeddings: Sequence[PackedEmbeddings]

    @classmethod
    def of(cls, analysed: Iterable[Analysed]) -> Self:
        found = [
            (pk, heaviest(unpack(terms), HEAD), english, *((other, b"") if english else (b"", other)))
            for pk, terms, english, other in analysed
        ]
        ids, heads, *packed = zip(*found, strict=True) if found else [()] * 5
        return cls(np.array(ids, np.int64), TermTable(heads).hashed, [*map(PackedEmbeddings.of, packed)])

    @classmethod
    def joined(cls, parts: Sequence[Self], kept: Rows) -> Self:
        """The `kept` articles of all the parts, counted end to end."""
        kinds = zip(*(part.embeddings for part in parts), strict=True)
        return cls(
            _analyses_in(parts)[kept],
            vstack([part.heads for part in parts], "csr")[kept],
            [PackedEmbeddings.joined(each, kept) for each in kinds],
        )

    @cached_property
    def postings(self) -> csr_array:
        """The inverted index: for each term, its weight in each article."""
        return self.heads.T.tocsr()

    @cached_property
    def term_presence(self) -> csr_array:
        """The postings, with every weight 1."""
        postings = self.postings
        return csr_array((np.ones_like(postings.data), postings.indices, postings.indptr), postings.shape)


def blocks_for(analyses: Ids, old: Sequence[Block], load: Callable[[list[int]], Block]) -> list[Block]:
    """Blocks that hold these analyses, unless `load` no longer finds one. Most are the `old` ones."""
    missing = np.unique(analyses[~np.isin(analyses, _analyses_in(old))]).tolist()
    blocks = [*old, *(load(missing[start : start + BLOCK]) for start in range(0, len(missing), BLOCK))]
    ends = np.cumsum([len(block.analyses) for block in blocks])
    kept, loose = [], []
    for block, in_use in zip(blocks, np.split(np.isin(_analyses_in(blocks), analyses), ends), strict=False):
        if (count := in_use.sum()) >= max(BLOCK / 2, LEAST_IN_USE * len(in_use)):
            kept.append(block)
        elif count:
            loose.append((block, in_use))
    if len(loose) == 1 and loose[0][1].mean() >= LEAST_IN_USE:
        return [*kept, loose[0][0]]
    if loose:
        parts, wanted = [block for block, _ in loose], np.flatnonzero(np.concatenate([m for _, m in loose]))
        kept += [Block.joined(parts, wanted[start : start + BLOCK]) for start in range(0, len(wanted), BLOCK)]
    return kept or [Block.of([])]


def holds(blocks: Sequence[Block], analyses: Ids) -> Mask:
    return np.isin(analyses, _analyses_in(blocks))


class Vectors:
    """The blocks, as the rows of one edition of the index have them.

    The multilingual embeddings are in two parts, as two English articles are never compared by them.
    """

    def __init__(self, blocks: Sequence[Block], analyses: Ids) -> None:
        """`analyses` has each row's, which the blocks must hold."""
        held = _analyses_in(blocks)
        order = np.argsort(held, kind="stable")
        self.blocks, self._places = blocks, order[np.searchsorted(held[order], analyses)]
        self._starts = np.cumsum([0, *(len(block.analyses) for block in blocks)])
        self.english, self.multilingual_of_english, self.multilingual_of_others = (
            RowEmbeddings(parts, self._places)
            for parts in zip(*(block.embeddings for block in blocks), strict=True)
        )
        self.has_multilingual = self.multilingual_of_english.present | self.multilingual_of_others.present

    def word_products(self, weights: Floats) -> Floats:
        """Each row's dot product with a weight for every bucket."""
        return np.concatenate([block.heads @ weights for block in self.blocks])[self._places]

    def hits(self, queries: TermTable, among: Mask, *, over: float = 0, counted: bool = False) -> Hits:
        """Those with a dot product `over` some value. If `counted`, a row's weights are taken as 1.

        `among` may have only one row of each article.
        """
        row_at = np.full(self._starts[-1], -1)
        row_at[self._places[among]] = np.flatnonzero(among)
        found = []
        for start, block in zip(self._starts, self.blocks, strict=False):
            products = queries.hashed @ (block.term_presence if counted else block.postings)
            entries = np.flatnonzero(products.data > over)
            of_queries = np.searchsorted(products.indptr, entries, "right") - 1
            found.append((of_queries, row_at[start + products.indices[entries]], products.data[entries]))
        hits = Hits(*map(np.concatenate, zip(*found, strict=True)))
        return Hits(*(each[hits.rows >= 0] for each in hits))

    def heads_of(self, rows: Rows) -> list[tuple[Ids, Floats]]:
        """The buckets of each row's heaviest terms, and their weights."""
        places, found = self._places[rows], []
        for place, n in zip(places, np.searchsorted(self._starts, places, "right") - 1, strict=True):
            heads, at = self.blocks[n].heads, place - self._starts[n]
            entries = slice(heads.indptr[at], heads.indptr[at + 1])
            found.append((heads.indices[entries], heads.data[entries]))
        return found


def _analyses_in(blocks: Sequence[Block]) -> Ids:
    return np.concatenate([block.analyses for block in blocks])
