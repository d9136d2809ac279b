"""Mutes, which hide a word, a source or a topic from a reader's lists.

A word mutes the articles that `stories.about` finds to be about it, and not those that mention it in passing.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Reader, User, id_of
from aggregator.feeds.shelf import shelf_of
from aggregator.markup.plain_text import one_line
from aggregator.models import Article, Feed
from aggregator.models.articles import ArticleQuerySet, own_label
from aggregator.topics import Topic, topic_named
from database.prepared import prepared
from language.search_words import search_words
from reading.locking import in_turn
from reading.models import Mute
from stories.about.matcher import ACRONYM, NAME, Sought, sought
from stories.about.store import is_about
from stories.listing.languages import read_by
from stories.search.index import spaced

MOST_MUTES, LONGEST_TEXT = 300, 300
# Normalising can turn one character into 18. At four bytes each, this many fit a PostgreSQL index's 2,704.
LONGEST_VALUE = 600
SAME_END = timedelta(hours=1)  # "for a week", asked twice, is one mute
COUNTED_AMONG = 1000  # the latest articles, so that counting costs the same however large the archive


@dataclass(frozen=True)
class Muted:
    """What some mutes hide, as plain data."""

    sources: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    words: tuple[Sought, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.sources or self.topics or self.words)

    def taken_from(self, articles: ArticleQuerySet, reader: Reader) -> ArticleQuerySet:
        return _with_topics(articles, reader).exclude(self._condition(reader)) if self else articles

    def among(self, articles: ArticleQuerySet, reader: Reader) -> ArticleQuerySet:
        return _with_topics(articles, reader).filter(self._condition(reader))

    def _condition(self, reader: Reader) -> Q:
        # An article is its own twin. Without the others, muting a full text would bring its teaser back.
        twins = Article.objects.filter(Q(owner=None) | Q(owner=id_of(reader)), twin_key=OuterRef("twin_key"))
        is_about_one = Q(Exists(twins.filter(is_about(*self.words)))) if self.words else Q(pk__in=[])
        return Q(source__in=self.sources) | Q(shown_topic__in=self.topics) | is_about_one


def mutes_of(reader: Reader) -> QuerySet[Mute]:
    return _in_force(reader, timezone.now())


def _in_force(reader: Reader, now: datetime) -> QuerySet[Mute]:
    return Mute.objects.filter(Q(until=None) | Q(until__gt=now), reader=id_of(reader)).order_by("-pk")


_loaded = prepared(_in_force)


def muted_by(reader: Reader, mutes: Sequence[Mute] | None = None) -> Muted:
    """By all the reader's mutes, or by some of them."""
    mutes = _loaded(reader, timezone.now()) if mutes is None else mutes
    words = [each for each in mutes if each.kind == Mute.Kind.WORD]
    languages = read_by(reader) if words else ()
    return Muted(
        sources=tuple(each.value for each in mutes if each.kind == Mute.Kind.SOURCE),
        topics=tuple(each.value for each in mutes if each.kind == Mute.Kind.TOPIC),
        words=tuple(_sought_by(each, languages) for each in words),
    )


def has_mutes(reader: Reader) -> bool:
    return bool(_loaded(reader, timezone.now()))


def muted_value(kind: str, text: str) -> str:
    """The form in which two spellings of a mute are equal. "Apple" and "apple" are two mutes."""
    if kind != Mute.Kind.WORD:
        return text
    wanted = sought(text)
    return spaced(search_words(text)) + (wanted.needles[0] if wanted.minds_case else "")


def muted_words(reader: Reader) -> set[str]:
    """The `muted_value` of each word that the reader has muted."""
    words = (each for each in _loaded(reader, timezone.now()) if each.kind == Mute.Kind.WORD)
    return {muted_value(each.kind, _typed(each)) for each in words}


def mute(reader: User, kind: str, text: str, until: datetime | None = None, label: str = "") -> Mute:
    if len(text) > LONGEST_TEXT:
        raise ValidationError(_("A mute can have at most %d characters.") % LONGEST_TEXT)
    value = muted_value(kind, text := one_line(text, LONGEST_TEXT))
    if len(value) > LONGEST_VALUE:
        raise ValidationError(_("That is too long to mute once its characters are spelled out."))
    if not value.strip() or (kind == Mute.Kind.TOPIC and value not in Topic.values):
        raise ValidationError(_("There is nothing there to mute."))
    label = label or (str(Topic(value).label) if kind == Mute.Kind.TOPIC else text)
    ends_alike = Q(until__range=(until - SAME_END, until + SAME_END)) if until else Q(until=None)
    with in_turn(reader):
        if same := _meaning(value, mutes_of(reader).filter(ends_alike, kind=kind)):
            return same[0]
        defaults = {"label": label, "until": until}
        made, _is_new = Mute.objects.update_or_create(
            reader=reader, kind=kind, value=value, defaults=defaults
        )
        check_mute_count(reader)
    return made


def check_mute_count(reader: User) -> None:
    if mutes_of(reader).count() > MOST_MUTES:
        raise ValidationError(_("You can have at most %d mutes. Remove one first.") % MOST_MUTES)


def rest_topic(reader: User, topic: str) -> None:
    """Mutes a topic for a week, unless it is already muted for longer."""
    until = timezone.now() + timedelta(days=7)
    if not mutes_of(reader).filter(kind=Mute.Kind.TOPIC, value=topic).exclude(until__lt=until).exists():
        mute(reader, Mute.Kind.TOPIC, topic, until)


@transaction.atomic
def mute_source_named(reader: User, name: str, until: datetime | None = None) -> Mute:
    """Mutes a source by the name on its cards, which may be the reader's own name for the feed."""
    named = {each.feed.source for each in shelf_of(reader) if each.name.casefold() == name.casefold()}
    published = (
        Article.objects.visible_to(reader).filter(source__iexact=name).values_list("source", flat=True)
    )
    if not (sources := named or published[:1]):
        raise ValidationError(_("None of your articles is from a source of that name."))
    mutes = [mute(reader, Mute.Kind.SOURCE, source, until, label=name) for source in sources]
    return mutes[0]


def mute_as_typed(reader: User, kind: str, text: str, days: int | None) -> Mute:
    """Makes a mute from a form, where a source or topic is named. With no `days`, it never ends."""
    until = timezone.now() + timedelta(days=days) if days else None
    if kind == Mute.Kind.SOURCE:
        return mute_source_named(reader, text, until)
    return mute(reader, kind, topic_named(text) if kind == Mute.Kind.TOPIC else text, until)


def unmute(reader: User, kind: str, text: str) -> None:
    value, mutes = (
        muted_value(kind, one_line(text, LONGEST_TEXT)),
        Mute.objects.filter(reader=reader, kind=kind),
    )
    mutes.filter(pk__in=[each.pk for each in _meaning(value, mutes)]).delete()


def without_muted(articles: ArticleQuerySet, reader: Reader) -> ArticleQuerySet:
    return muted_by(reader).taken_from(articles, reader)


def only_muted(articles: ArticleQuerySet, reader: Reader, mutes: Sequence[Mute]) -> ArticleQuerySet:
    return muted_by(reader, mutes).among(articles, reader)


def split_muted(articles: Sequence[Article], reader: Reader) -> tuple[list[Article], list[Article]]:
    """Those to show, and those that the reader's mutes hide."""
    hidden: Collection[int] = ()
    if articles and (muted := muted_by(reader)):
        hidden = set(_hidden_among(reader, [article.pk for article in articles], muted=muted))
    return [each for each in articles if each.pk not in hidden], [
        each for each in articles if each.pk in hidden
    ]


def hidden_counts(reader: User, mutes: Sequence[Mute]) -> tuple[dict[int, int], int]:
    """How many of the reader's latest articles each mute hides, by its id, and how many those are."""
    if not mutes:
        return {}, 0
    latest = Article.objects.carried_for(reader).known_to_be_in(Feed.objects.listed_for(reader))
    columns = ("gist__words", "source", Coalesce(own_label(reader), "topic"))
    rows, languages = (
        list(latest.order_by("-published", "-pk").values_list(*columns)[:COUNTED_AMONG]),
        read_by(reader),
    )
    gists = [gist or "" for gist, _source, _topic in rows]

    def count(mute: Mute) -> int:
        if mute.kind == Mute.Kind.WORD:
            return len(_sought_by(mute, languages).among(gists))
        return sum(
            mute.value == (source if mute.kind == Mute.Kind.SOURCE else topic) for _, source, topic in rows
        )

    return {each.pk: count(each) for each in mutes}, len(rows)


def _meaning(value: str, mutes: Iterable[Mute]) -> list[Mute]:
    """Those that would be stored as `value` today. Version 0.1.0 kept capitals in the label alone."""
    return [each for each in mutes if muted_value(each.kind, _typed(each)) == value]


def _with_topics(articles: ArticleQuerySet, reader: Reader) -> ArticleQuerySet:
    return articles.alias(shown_topic=Coalesce(own_label(reader), "topic"))


@prepared
def _hidden_among(reader: Reader, ids: Collection[int], *, muted: Muted) -> QuerySet[Article, int]:
    return muted.among(Article.objects.filter(pk__in=ids), reader).values_list("pk", flat=True)


def _sought_by(mute: Mute, languages: Collection[str]) -> Sought:
    return sought(mute.label, languages) if _typed(mute) == mute.label else Sought((mute.value,))


def _typed(mute: Mute) -> str:
    """A word's label has its capitals. Only an imported one can differ from its value, which then counts."""
    words = mute.value.partition(NAME)[0].partition(ACRONYM)[0]
    is_faithful = mute.kind == Mute.Kind.WORD and words == spaced(search_words(mute.label))
    return mute.label if is_faithful else mute.value
