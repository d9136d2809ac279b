"""A ridge classifier on an article's terms, character n-grams and embedding. It is not from the papers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import iadd
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from language.embeddings import unpack
from recommender.arrays import Floats
from recommender.topics.hashing import BUCKETS, Rows, id_buckets, ngram_buckets
from summarizer.findings import ArticleText
from summarizer.terms.vector import TermVector

LEAD = 300  # characters
BEST_TERMS = 150
UNSPACED = {"zh", "ja"}  # where one character is about a morpheme, so n-grams are shorter
# The hashed features come in three blocks: the terms, the title's n-grams and the lead's.
BLOCK_WEIGHTS = (0.7, 1.0, 1.0)
PART = 200  # samples hashed at once, which takes about 60 KB for each
PENALTY = 0.7
TOLERANCE = 0.003  # of the solver; a smaller one changes no accuracy


class TopicInput(NamedTuple):
    """What the topic classifiers see of an article."""

    terms: TermVector
    title: str = ""
    lead: str = ""
    embedding: bytes = b""  # packed; by the English model in English, and by the multilingual one otherwise
    feed: int | None = None


def topic_input(
    terms: TermVector, text: ArticleText, english: bytes, multilingual: bytes, feed: int | None = None
) -> TopicInput:
    embedding = english if text.lang == "en" else multilingual
    return TopicInput(terms, text.title, text.text[:LEAD], embedding, feed)


@dataclass(frozen=True)
class RidgeModel:
    idf: Floats  # by block, then bucket
    weights: Floats  # by feature, then topic

    @classmethod
    def fit(cls, by_topic: Sequence[Sequence[TopicInput]], lang: str) -> Self:
        """Solves the dual problem, which has an unknown for each sample and topic, by conjugate gradients."""
        from scipy.sparse.linalg import LinearOperator, cg  # which pages never need

        samples = [sample for examples in by_topic for sample in examples]
        blocks = _hashed_blocks(samples, lang)
        counts = np.array(
            [sum(np.bincount(part.buckets, minlength=BUCKETS) for part in parts) for parts in blocks]
        )
        idf = (1 + np.log((1 + len(samples)) / (1 + counts))).astype(np.float16)
        features = _Features(blocks, samples, idf)
        # The targets are centred, so that a score of 0 means no evidence.
        one_hot = np.repeat(np.eye(len(by_topic), dtype=np.float32), [*map(len, by_topic)], axis=0)
        targets = one_hot - 1 / len(by_topic)

        def kernel_times(flat: Floats) -> Floats:
            duals = flat.reshape(targets.shape)
            return features.times(features.weighted_sum(duals)).ravel() + PENALTY * flat

        kernel = LinearOperator((targets.size, targets.size), kernel_times, dtype=np.float32)
        duals, _ = cg(kernel, targets.ravel(), rtol=TOLERANCE)
        return cls(idf, features.weighted_sum(duals.reshape(targets.shape)).astype(np.float16))

    def scores(self, samples: Sequence[TopicInput], lang: str) -> Floats:
        """By sample, then topic: near 0 with no evidence, and towards 1 for a typical article."""
        return _Features(_hashed_blocks(samples, lang), samples, self.idf).times(self.weights)


def _hashed_blocks(samples: Sequence[TopicInput], lang: str) -> list[list[Rows]]:
    """Which terms and character n-grams each sample has: by block, in parts of a few samples."""
    sizes = (1, 2) if lang in UNSPACED else (3, 4, 5)
    parts = _in_parts(samples)
    return [
        [id_buckets([sample.terms["id"][:BEST_TERMS] for sample in part]) for part in parts],
        [ngram_buckets([_padded(sample.title) for sample in part], sizes) for part in parts],
        [ngram_buckets([_padded(sample.lead) for sample in part], sizes) for part in parts],
    ]


def _in_parts(samples: Sequence[TopicInput]) -> list[Sequence[TopicInput]]:
    return [samples[at : at + PART] for at in range(0, len(samples), PART)]


def _padded(text: str) -> str:
    return f" {text[:LEAD].casefold()} " if text else ""


class _Features:
    """The matrix of samples by features: three hashed blocks, and then the embedding.

    Each block is TF-IDF at unit length, so that a long lead cannot drown the title. The matrix is never built
    whole, which for a large site would take hundreds of megabytes.
    """

    def __init__(self, blocks: list[list[Rows]], samples: Sequence[TopicInput], idf: Floats) -> None:
        self._embeddings = [unpack([sample.embedding for sample in part]) for part in _in_parts(samples)]
        self._blocks = []
        for parts, rarity, weight in zip(blocks, idf.astype(np.float32), BLOCK_WEIGHTS, strict=True):
            squares = rarity**2
            lengths = np.sqrt(np.concatenate([part.matrix() @ squares for part in parts]))
            self._blocks.append((weight / lengths.clip(1)[:, None], parts, rarity[:, None]))

    def times(self, weights: Floats) -> Floats:
        """The matrix times `weights`, which are by feature."""
        *by_block, of_embedding = np.split(weights, BUCKETS * np.arange(1, len(self._blocks) + 1))
        product: Floats = np.vstack([part @ of_embedding for part in self._embeddings])
        for (scale, parts, rarity), own in zip(self._blocks, by_block, strict=True):
            scaled = rarity * own
            product += scale * np.vstack([part.matrix() @ scaled for part in parts])
        return product

    def weighted_sum(self, weights: Floats) -> Floats:
        """The transposed matrix times `weights`, which are by sample."""

        def summed(parts: Iterable[csr_array | Floats], by_sample: Floats) -> Floats:
            by_part = np.split(by_sample, range(PART, len(by_sample), PART))
            total: Floats = reduce(iadd, (part.T @ own for part, own in zip(parts, by_part, strict=True)))
            return total

        hashed = [
            rarity * summed(map(Rows.matrix, parts), scale * weights) for scale, parts, rarity in self._blocks
        ]
        return np.vstack([*hashed, summed(self._embeddings, weights)])
