"""A story's reports as one reader has them: loading, counting and marking them, always as a whole."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from django.db.models import Count, F, QuerySet

from accounts.models import Reader, User
from aggregator.models import Article
from database.prepared import prepared
from reading.marks import is_unread, mark_read, mark_unread, marks_on, was_opened
from reading.models import Click, Mark
from stories.listing.membership import Membership, Share, StoryKeys
from summarizer.models import Analysis
from summarizer.terms.vector import unpack

Key = TypeVar("Key")


def coverage(membership: Membership, key: int) -> list[Article]:
    """All of a story's articles, oldest first and each address once."""
    first: dict[str, Article] = {}
    for article in membership.members([key]).order_by("published", "pk"):
        first.setdefault(article.url_key, article)
    return list(first.values())


def report_counts(membership: Membership, keys: Collection[int]) -> dict[int, int]:
    """How many reports each story has, with reprints counted once."""
    stories = membership.sorted_out(key for key in keys if key > 0)
    return dict(_report_counts(membership.reader, stories, shares=membership.shares))


@prepared
def _report_counts(reader: Reader, keys: StoryKeys, *, shares: tuple[Share, ...]) -> QuerySet[Article, tuple]:
    stories = Membership(reader, shares).members_of(keys).values(key=F("story_key"))
    return stories.annotate(count=Count("twin_key", distinct=True)).values_list("key", "count")


def reports(articles: Sequence[Article]) -> dict[Article, list[Article]]:
    """Groups twins: maps the first article with each text to its reprints."""
    twins = defaultdict(list)
    for article in articles:
        twins[article.twin_key].append(article)
    return {first: rest for first, *rest in twins.values()}


def most_typical(articles: Sequence[Article]) -> Article:
    """Picks the article whose headline stands for the story: a central, recent one. Pass oldest first."""
    stored = dict(Analysis.objects.filter(article__in=articles).values_list("article", "terms"))
    vectors = [unpack(stored.get(article.pk, b""))[:40].tolist() for article in articles]
    centre: defaultdict[int, float] = defaultdict(float)
    for vector in vectors:
        for term, _, weight in vector:
            centre[term] += weight

    def score(position: int) -> float:
        closeness = sum(weight * centre[term] for term, _, weight in vectors[position])
        return float(closeness * (2 + position / len(articles)))

    return articles[max(range(len(articles)), key=score)]


def marks_on_stories(reader: User, article_ids: Collection[int]) -> QuerySet[Mark]:
    """The marks that can change when these articles' stories are marked read."""
    return marks_on(reader, of_same_stories(reader, article_ids).values_list("pk", flat=True))


def of_same_stories(reader: User, article_ids: Collection[int]) -> QuerySet[Article]:
    """These articles and all others of their stories, in any language."""
    membership = Membership(reader)
    return membership.members(membership.keys_of(article_ids).values())


def catch_up(reader: User, article: Article, newest_id: int) -> None:
    """Marks the article's story read, as far as it had arrived."""
    arrived = of_same_stories(reader, [article.pk]).filter(pk__lte=newest_id)
    ids = {article.pk, *arrived.values_list("pk", flat=True)}
    already = Mark.objects.filter(reader=reader, article__in=ids, read_at__isnull=False)
    mark_read(reader, ids - set(already.values_list("article", flat=True)))


def tick(reader: User, article_ids: Collection[int]) -> None:
    """Marks a card's reports read. Those that were read already keep their time."""
    unread = Article.objects.visible_to(reader).filter(is_unread(reader), pk__in=article_ids)
    mark_read(reader, unread.values_list("pk", flat=True))


def untick(reader: User, article_id: int, folded: Collection[int]) -> None:
    """Marks a card unread again, with those of its folded reports that were never opened."""
    unopened = Article.objects.filter(~was_opened(reader), pk__in=folded)
    marks_on(reader, unopened.values_list("pk", flat=True)).update(read_at=None)
    mark_unread(reader, [article_id])


def opened_and_unseen(
    reader: User, stories: Mapping[Key, Sequence[Article]]
) -> dict[Key, tuple[list[Article], list[Article]]]:
    """Splits each story into the articles that the reader opened, and those that are still unread.

    An article that was only marked read is in neither. Opening one twin does not count for the others,
    because a reprint may change the facts.
    """
    ids = [article.pk for articles in stories.values() for article in articles]
    opened = set(Click.objects.filter(reader=reader, article__in=ids).values_list("article", flat=True))
    marked = Mark.objects.filter(reader=reader, article__in=ids, read_at__isnull=False)
    done = opened | set(marked.values_list("article", flat=True))
    return {
        key: (
            [each for each in articles if each.pk in opened],
            [each for each in articles if each.pk not in done],
        )
        for key, articles in stories.items()
    }
