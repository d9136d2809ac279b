"""Which story each article is in for one reader: the one that grouping chose, unless they corrected it.

A story goes by its *key*: its id or, for an article that is in none yet, minus the article's.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import BigIntegerField, Case, Count, F, Max, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from accounts.models import Reader, User, id_of
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet
from aggregator.models.conditions import once_per_reader
from database.prepared import prepared
from stories.models import Correction, Placement, Story

Whose = TypeVar("Whose", bound=Reader, covariant=True)


class Share(NamedTuple):
    """Those of a reader's corrections that have one story and part, and that grouping has in one story."""

    own: int
    part: int | None
    grouped: int | None
    size: int


class Regrouping(NamedTuple):
    """A reader's corrections as plain data. Each pair ends with one of their own stories; the last counts."""

    moved: tuple[tuple[str, int], ...] = ()  # twin keys, which go before `joined`
    joined: tuple[tuple[int, int], ...] = ()  # grouping's stories


def joined_stories(shares: Collection[Share]) -> dict[int, int]:
    """Maps each of grouping's stories that has half of a part or more to the reader's. Pass oldest first.

    So a correction follows a merge, and the bulk of a split, but one stray report drags no other story in.
    """
    totals = Counter[tuple[int, int | None]]()
    for each in shares:
        totals[each.own, each.part] += each.size
    return {
        each.grouped: each.own
        for each in shares
        if each.grouped and each.part is not None and 2 * each.size >= totals[each.own, each.part]
    }


def regrouping_of(reader: User) -> Regrouping:
    moved = tuple(reader.corrections.order_by("pk").values_list("article__twin_key", "story"))
    return Regrouping(moved, tuple(joined_stories(_shares(reader)).items()) if moved else ())


class StoryKeys(NamedTuple):
    """Some stories, sorted by where their articles are to be found."""

    wanted: Collection[int]
    grouped: Collection[int]  # grouping's stories that they are, or have taken in
    alone: Collection[int]  # articles that are in none
    own: Collection[int]  # those that the reader's corrections made


class Membership(Generic[Whose]):
    """Answers for one reader. Making one takes a query, so keep it while they correct nothing.

    A prepared query makes its own from another's `shares`.
    """

    def __init__(self, reader: Whose, shares: tuple[Share, ...] | None = None) -> None:
        self.reader = reader
        self.shares = _shares(reader) if shares is None else shares
        self._joined = joined_stories(self.shares)

    def with_story(self, articles: ArticleQuerySet) -> ArticleQuerySet:
        """Annotates `story_key`."""
        choices: list[Any] = [F("placement__story"), -F("pk")]
        if self._joined:
            joined = defaultdict(list)
            for grouped, own in self._joined.items():
                joined[own].append(grouped)
            cases = [When(placement__story__in=ids, then=own) for own, ids in joined.items()]
            choices.insert(0, Case(*cases, output_field=BigIntegerField()))
        if self.shares:
            choices.insert(0, _moved_to(self.reader))
        return articles.annotate(story_key=Coalesce(*choices, output_field=BigIntegerField()))

    @cached_property
    def _visible(self) -> Any:
        """Built once, as that takes longer than most queries on it do."""
        return self.with_story(Article.objects.visible_to(self.reader))

    def keys_of(self, article_ids: Iterable[int]) -> dict[int, int]:
        """The story of each of these articles that the reader may see."""
        return dict(_keys_of(self.reader, list(article_ids), shares=self.shares))

    def members(self, keys: Iterable[int], among: ArticleQuerySet | None = None) -> ArticleQuerySet:
        """These stories' articles, with `story_key`: all that the reader may see, or those `among` some."""
        return self.members_of(self.sorted_out(keys), among)

    def sorted_out(self, keys: Iterable[int]) -> StoryKeys:
        wanted = set(keys)
        return StoryKeys(
            wanted,
            grouped=wanted | {story for story, own in self._joined.items() if own in wanted},
            alone=[-key for key in wanted if key < 0],
            own=wanted & {each.own for each in self.shares},
        )

    def members_of(self, keys: StoryKeys, among: ArticleQuerySet | None = None) -> ArticleQuerySet:
        """`members`, for a prepared query."""
        ids: Any = Placement.objects.filter(story__in=keys.grouped).values("article")
        if keys.alone:
            ids = ids.union(Article.objects.filter(pk__in=keys.alone).values("pk"))
        if keys.own:
            moved = Correction.objects.filter(story__in=keys.own).values("article__twin_key")
            ids = ids.union(Article.objects.filter(twin_key__in=moved).values("pk"))
        found = (self._visible if among is None else self.with_story(among)).filter(pk__in=ids)
        return found.filter(story_key__in=keys.wanted) if self.shares else found  # type: ignore[misc]

    def is_own(self, key: int) -> bool:
        return any(each.own == key for each in self.shares)

    def story_at(self, story_id: int) -> int | None:
        """The key of the story that an address leads to now, after merges and corrections."""
        story = Story.objects.filter(pk=story_id).select_related("made_from").first()
        if story and story.reader_id:
            if self.is_own(story_id):
                return story_id
            story = story.made_from if story.reader_id == id_of(self.reader) else None
        if not story:
            return None
        live = story.merged_into_id or story.pk
        return self._joined.get(live, live)


def with_story(articles: ArticleQuerySet, reader: Reader) -> ArticleQuerySet:
    """Annotates `story_key`."""
    return Membership(reader).with_story(articles)


def _shares(reader: Reader) -> tuple[Share, ...]:
    return tuple(map(Share._make, _counted_corrections(reader))) if reader.is_authenticated else ()


@prepared
def _counted_corrections(reader: Reader) -> QuerySet[Correction, tuple]:
    rows = Correction.objects.filter(reader=id_of(reader))
    counted = rows.values_list("story", "part", "article__placement__story").annotate(size=Count("pk"))
    return counted.alias(latest=Max("pk")).order_by("latest")


@prepared
def _keys_of(reader: Reader, ids: Collection[int], *, shares: tuple[Share, ...]) -> QuerySet[Article, tuple]:
    articles = Article.objects.visible_to(reader).filter(pk__in=ids)
    return Membership(reader, shares).with_story(articles).values_list("pk", F("story_key"))


@once_per_reader
def _moved_to(reader: Reader) -> Subquery:
    twins = Article.objects.filter(twin_key=OuterRef(OuterRef("twin_key")))
    rows = Correction.objects.filter(reader=id_of(reader), article__in=twins)
    return Subquery(rows.order_by("-pk").values("story")[:1])
