"""The terms and embeddings of the index's articles.

They are nearly all of its size, so they lie in blocks that one edition of the index hands on to the next. An
arrival rewrites only the last block, and so costs the same however many there are.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from recommender.arrays import Floats, Ids, Mask, Rows
from recommender.pool.packed_embeddings import PackedEmbeddings, RowEmbeddings
from recommender.term_table import TermTable, heaviest
from summarizer.terms.vector import TermVector, unpack

HEAD = 32  # an article's heaviest terms
BLOCK = 4096  # articles, at most
LEAST_IN_USE = 0.75  # of a block, or it is rewritten without the rest
READ_TERMS = 12  # a read's heaviest, by which its neighbours are looked for
NEAR = 0.125  # their cosine, which is half of what makes a development when all terms count
REMEMBERED_READS = 2500  # for each block, at about 200 bytes

Packed = bytes | memoryview
Analysed = tuple[int, Packed, Packed, Packed]  # an analysis's id, its terms, and its two embeddings


NEIGHBOUR = np.dtype([("place", "i4"), ("cosine", "f4")])


@dataclass(frozen=True, eq=False)
class Block:
    analyses: Ids
    heads: csr_array  # each article's heaviest terms, as in TermTable.hashed
    # The English ones, the multilingual ones of the same articles, and those of the other articles.
    embeddings: Sequence[PackedEmbeddings]
    _neighbours: dict[int, bytes] = field(default_factory=dict)  # by a read's analysis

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

    def near(self, reads: Mapping[int, TermVector]) -> NDArray[np.void]:
        """A `NEIGHBOUR` for each article that is near each read. A read is looked up only once."""
        found = {pk: self._neighbours.get(pk) for pk in reads}
        if new := [pk for pk in reads if found[pk] is None]:
            cosines = TermTable([heaviest(reads[pk], READ_TERMS) for pk in new]).hashed @ self.postings
            entries = np.flatnonzero(cosines.data > NEAR)
            near = np.empty(len(entries), NEIGHBOUR)
            near["place"], near["cosine"] = cosines.indices[entries], cosines.data[entries]
            packed, ends = near.tobytes(), np.searchsorted(entries, cosines.indptr) * NEIGHBOUR.itemsize
            found |= {
                pk: packed[start:end] for pk, (start, end) in zip(new, pairwise(ends.tolist()), strict=True)
            }
            if len(self._neighbours) > REMEMBERED_READS:
                self._neighbours.clear()
            self._neighbours.update({pk: found[pk] or b"" for pk in new})
        return np.frombuffer(b"".join(filter(None, found.values())), NEIGHBOUR)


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

    def matching(self, queries: TermTable, among: Mask) -> tuple[Rows, Rows, Floats]:
        """The pairs of a query and a row that has any of its terms: their numbers, and how many it has.

        `among` may have only one row of each article.
        """
        found = [(queries.hashed @ block.term_presence).tocoo() for block in self.blocks]
        rows = self._rows_at([each.col for each in found], among)
        of_queries, counts = (
            np.concatenate([getattr(each, name) for each in found]) for name in ("row", "data")
        )
        return of_queries[rows >= 0], rows[rows >= 0], counts[rows >= 0]

    def near(self, reads: Mapping[int, TermVector], among: Mask) -> tuple[Rows, Floats]:
        """For each read by its analysis, the rows that are `NEAR` it, end to end, and their cosines.

        `among` may have only one row of each article.
        """
        found = [block.near(reads) for block in self.blocks]
        rows = self._rows_at([each["place"] for each in found], among)
        return rows[rows >= 0], np.concatenate([each["cosine"] for each in found])[rows >= 0]

    def heads_of(self, rows: Rows) -> list[tuple[Ids, Floats]]:
        """The buckets of each row's heaviest terms, and their weights."""
        places, found = self._places[rows], []
        for place, n in zip(places, np.searchsorted(self._starts, places, "right") - 1, strict=True):
            heads, at = self.blocks[n].heads, place - self._starts[n]
            entries = slice(heads.indptr[at], heads.indptr[at + 1])
            found.append((heads.indices[entries], heads.data[entries]))
        return found

    def _rows_at(self, by_block: Sequence[Rows], among: Mask) -> Rows:
        """The rows of some places in each block, end to end, with -1 for one that is not `among` these."""
        row_at = np.full(self._starts[-1], -1)
        row_at[self._places[among]] = np.flatnonzero(among)
        places = [start + own for start, own in zip(self._starts, by_block, strict=False)]
        return row_at.take(np.concatenate(places))


def _analyses_in(blocks: Sequence[Block]) -> Ids:
    return np.concatenate([block.analyses for block in blocks])
