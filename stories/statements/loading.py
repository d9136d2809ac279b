"""Loads articles' statements, and the wording of the few that are shown."""

import zlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet

from aggregator.markup.plain_text import plain_text
from aggregator.models import Article, ArticleBody
from database.prepared import prepared
from stories.models import Statements
from stories.statements.packing import PackedArticle, Passage


@dataclass(frozen=True)
class NewSentence:
    """A sentence to show, with the article that it comes from."""

    text: str
    article: Article


def checksum_of(text: str) -> int:
    return zlib.crc32(text.encode())


def newest_first(articles: Iterable[Article]) -> list[Article]:
    return sorted(articles, key=lambda article: (article.published, article.pk), reverse=True)


def load_packed(articles: Collection[Article], with_vectors: bool = False) -> dict[Article, PackedArticle]:
    """Loads the articles' statements in one query, in order, leaving out those not yet analysed."""
    rows = _stored({article.pk for article in articles}, with_vectors=with_vectors)
    stored = {pk: columns for pk, *columns in rows}
    return {article: _packed(article, *stored[article.pk]) for article in articles if article.pk in stored}


@prepared
def _stored(ids: Collection[int], *, with_vectors: bool) -> QuerySet[Statements, tuple]:
    meanings = ("vectors", "encoder", "article__analysis__multilingual_embedding") * with_vectors
    return Statements.objects.filter(pk__in=ids).values_list("pk", "packed", *meanings)


def _packed(
    article: Article, statements: bytes, vectors: bytes = b"", encoder: str = "", gist: bytes | None = None
) -> PackedArticle:
    return PackedArticle(
        bytes(statements),
        article.published,
        article.source,
        article.lang,
        bytes(vectors),
        encoder,
        bytes(gist or b""),
    )


def texts_of(passages: Iterable[tuple[Article, Passage]]) -> dict[int, str]:
    """Loads the texts that the passages lie in, by article id, in one query."""
    return analysed_texts({article.pk for article, passage in passages if not passage.is_headline})


def analysed_texts(ids: Collection[int]) -> dict[int, str]:
    """A text that was edited after its analysis is left out, because the offsets no longer fit it."""
    return {body.pk: text for body in _bodies(ids) if (text := _analysed_text(body, body.checksum))}


@prepared
def _bodies(ids: Collection[int]) -> QuerySet[Any]:
    return ArticleBody.objects.filter(pk__in=ids).annotate(checksum=F("article__statements__checksum"))


def _analysed_text(body: ArticleBody, checksum: int) -> str:
    if checksum_of(body.text_to_analyse) == checksum:
        return body.text_to_analyse
    whole = plain_text(body.html)  # which is what version 0.1.0 analysed
    return whole if checksum_of(whole) == checksum else ""


def worded(passages: Iterable[tuple[Article, Passage]], texts: Mapping[int, str]) -> list[NewSentence]:
    """Cuts each passage out of its article's title or text."""
    return [
        NewSentence(
            article.title if is_headline else texts[article.pk][start:end].replace("\n", " "), article
        )
        for article, (_, start, end, is_headline) in passages
        if is_headline or article.pk in texts
    ]
