"""New since you read: a story's developments, from the reports that came after those the reader opened."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from django.db.models import QuerySet

from aggregator.markup.reporting import without_furniture
from aggregator.models import Article
from database.prepared import prepared
from stories.comparison.stored_correlations import Edition, correlations_of, edition_for
from stories.digest.new_passages import NewPassages, is_superseded, language_to_compare, new_passages
from stories.statements.loading import NewSentence, load_packed, newest_first, texts_of, worded
from stories.statements.packing import PackedArticle, Passage

__all__ = ["NewSentence", "Novelty", "articles_to_compare", "novelty_of", "under_headline", "what_is_new"]

K = TypeVar("K")
Stories = Mapping[K, tuple[Sequence[Article], Sequence[Article]]]  # the articles opened, and the others

MOST_READ, MOST_OTHERS = 30, 24  # the latest of each story
CACHED_STORIES = 200


class Novelty(NamedTuple):
    """What is new in a story. With no sentences, it has nothing new only if both lists are empty too."""

    sentences: list[NewSentence]
    held_back: list[Article]  # they may add something, but have no development that is fit to show
    uncompared: list[Article]  # in another language, not yet analysed, or past the limit


@prepared
def articles_to_compare(ids: Collection[int]) -> QuerySet[Article]:
    """With only the fields that this module uses, in any order."""
    return Article.objects.filter(pk__in=ids).only("title", "source", "lang", "published", "owner")


def what_is_new(stories: Stories[K], limit: int) -> dict[K, list[NewSentence]]:
    """Returns each story's new sentences. See `novelty_of`."""
    return {key: novelty.sentences for key, novelty in novelty_of(stories, limit).items()}


def novelty_of(stories: Stories[K], limit: int) -> dict[K, Novelty]:
    """Finds what is new in each story, in three queries however many stories there are.

    Nothing is new in a story until one of the articles that were opened has been analysed.
    """
    if not stories:
        return {}
    latest = {
        key: (newest_first(read)[:MOST_READ], _comparable(read, rest))
        for key, (read, rest) in stories.items()
    }
    packed = load_packed([each for read, rest in latest.values() for each in read + rest], with_vectors=True)
    edition = edition_for(packed)
    found: dict[K, list[tuple[Article, Passage]]] = {key: [] for key in stories}
    unsure: dict[K, list[Article]] = {key: [] for key in stories}
    compared: set[tuple[K, Article]] = set()
    for key, (read, rest) in latest.items():
        known = tuple(packed[article] for article in read if article in packed)
        others = [article for article in rest if article in packed]
        if others and (known or not read):
            new = _new_passages(known, tuple(packed[article] for article in others), limit, edition)
            found[key] = [(others[passage.report], passage) for passage in new.passages]
            unsure[key] = [others[at] for at in sorted(new.unsure)]
            compared |= {(key, article) for article in others}
    texts = texts_of(each for passages in found.values() for each in passages)
    return {
        key: Novelty(
            # Version 0.1.0 took some captions and bylines for prose, and its analyses are still about.
            [each for each in worded(found[key], texts) if without_furniture(each.text) == each.text],
            unsure[key] or list(dict.fromkeys(article for article, _ in found[key])),
            [each for each in rest if (key, each) not in compared and not is_superseded(each, read)],
        )
        for key, (read, rest) in stories.items()
    }


def under_headline(sentences: Iterable[NewSentence], headline: str) -> list[NewSentence]:
    """The sentences to show under a headline: all but the headline itself."""
    words = _letters(headline)
    return [sentence for sentence in sentences if _letters(sentence.text) != words]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def _comparable(read: Sequence[Article], others: Sequence[Article]) -> list[Article]:
    """Those of `others` that are searched for news."""
    lang = language_to_compare(newest_first(read), others)
    return newest_first(each for each in others if each.lang == lang and not is_superseded(each, read))[
        :MOST_OTHERS
    ]


@lru_cache(CACHED_STORIES)
def _new_passages(
    read: tuple[PackedArticle, ...], others: tuple[PackedArticle, ...], limit: int, edition: Edition
) -> NewPassages:
    return new_passages(read, others, limit, correlations_of(edition))
