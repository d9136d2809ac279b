"""Articles as ranking sees them: plain data, which `pnfs replay` can build without a database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np

from aggregator.topics import Topic
from language import embeddings
from recommender.arrays import Floats, unit_rows
from recommender.pool.meanings import MULTILINGUAL_SCALE, Ordinary
from recommender.term_table import TermTable
from summarizer.terms.vector import TermVector


class Content(NamedTuple):
    """What analysis made of an article's text."""

    terms: TermVector
    embedding: bytes = b""  # packed
    gist: str = ""  # what it is about, for matching keywords
    multilingual_embedding: bytes = b""
    lang: str = ""
    title: str = ""


@dataclass(kw_only=True)  # never changed, but a frozen one takes three times as long to make
class PoolArticle:
    """An analysed article, with the story and topics that it has for one reader."""

    article_id: int
    analysis_id: int
    story: int  # its key: see `with_story`
    published: datetime
    lang: str
    source: str
    content: Content
    topics: Floats  # p(topic | article)
    label: str = ""  # the topic that it is filed under, if any


class Texts:
    """Several articles' contents, as matrices with a row for each.

    `meanings` are their English embeddings and `multilingual` the others, each less what is `ordinary`.
    """

    def __init__(self, contents: Sequence[Content], ordinary: Ordinary) -> None:
        self.contents, self._ordinary = contents, ordinary
        self.terms = TermTable([content.terms for content in contents])
        self.has_english = np.array([bool(content.embedding) for content in contents], bool)
        self.has_multilingual = np.array([bool(content.multilingual_embedding) for content in contents], bool)
        meanings = embeddings.unpack([content.embedding for content in contents])
        self.meanings = unit_rows((meanings - ordinary.english) * self.has_english[:, None])

    @cached_property
    def multilingual(self) -> Floats:
        meanings = embeddings.unpack([content.multilingual_embedding for content in self.contents])
        meanings -= self._ordinary.in_languages([content.lang for content in self.contents])
        return unit_rows(meanings * self.has_multilingual[:, None])

    def cosines_to(self, others: "Texts", most: int | None = None) -> tuple[Floats, Floats]:
        """The cosines to the first `most` others: by the English model, and by the multilingual one.

        A pair has one of the two, and 0 for the other, so their sum is how close it is in meaning.
        """
        english = self.meanings @ others.meanings[:most].T
        across = np.outer(self.has_multilingual, others.has_multilingual[:most])
        across &= ~np.outer(self.has_english, others.has_english[:most])
        if not across.any():
            return english, np.zeros_like(english)
        return english, MULTILINGUAL_SCALE * (self.multilingual @ others.multilingual[:most].T) * across


def topics_of(articles: Sequence[PoolArticle]) -> Floats:
    return np.array([article.topics for article in articles]).reshape(-1, len(Topic))
