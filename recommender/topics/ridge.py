"""A ridge classifier on an article's terms, character n-grams and embedding. It is not from the papers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from language.embeddings import unpack
from recommender.arrays import Floats
from recommender.topics.hashing import BUCKETS, id_buckets, ngram_buckets
from summarizer.findings import ArticleText
from summarizer.terms.vector import TermVector

LEAD = 300  # characters
BEST_TERMS = 150
UNSPACED = {"zh", "ja"}  # where one character is about a morpheme, so n-grams are shorter
# The hashed features come in three blocks: the terms, the title's n-grams and the lead's.
BLOCK_WEIGHTS = (0.7, 1.0, 1.0)
PART = 300  # samples hashed at once, which takes about 60 KB for each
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
        counts = np.array([sum(part.sum(axis=0, dtype=np.int32) for part in parts) for parts in blocks])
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


def _hashed_blocks(samples: Sequence[TopicInput], lang: str) -> list[list[csr_array]]:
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

    Each block is TF-IDF at unit length, so that a long lead cannot drown the title. The matrix is kept as its
    factors, as building and transposing it would take several times the memory.
    """

    def __init__(self, blocks: list[list[csr_array]], samples: Sequence[TopicInput], idf: Floats) -> None:
        self._blocks: list[tuple[Floats | int, list[csr_array], Floats | int]] = []
        for parts, rarity, weight in zip(blocks, idf.astype(np.float32), BLOCK_WEIGHTS, strict=True):
            lengths = np.sqrt(np.concatenate([part @ rarity**2 for part in parts]))
            self._blocks.append((weight / lengths.clip(1)[:, None], parts, rarity[:, None]))
        embeddings = [unpack([sample.embedding for sample in part]) for part in _in_parts(samples)]
        self._blocks.append((1, embeddings, 1))

    def times(self, weights: Floats) -> Floats:
        """The matrix times `weights`, which are by feature."""
        products = []
        for at, (by_row, parts, by_column) in enumerate(self._blocks):
            own = by_column * weights[at * BUCKETS : (at + 1) * BUCKETS]
            products.append(by_row * np.vstack([part @ own for part in parts]))
        product: Floats = np.sum(products, axis=0)
        return product

    def weighted_sum(self, weights: Floats) -> Floats:
        """The transposed matrix times `weights`, which are by sample."""
        sums = []
        for by_row, parts, by_column in self._blocks:
            own = np.split(by_row * weights, range(PART, len(weights), PART))
            sums.append(by_column * sum(part.T @ each for part, each in zip(parts, own, strict=True)))
        return np.vstack(sums)
