"""Stores each article's gist, and finds in SQL the articles that are about something."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from django.db.models import Q, QuerySet

from aggregator.articles.change_log import note_changed
from aggregator.models import Article
from stories.about.matcher import Sought, gist_of
from stories.about.surnames import Witness, bearer, people_in, telling_words, with_bearer
from stories.models import Gist, Surname
from summarizer.models import Analysis
from summarizer.subjects import Subject, subjects_in

SAME_NEWS = timedelta(days=7)  # articles this far apart still explain each other's surnames
MOST_WITNESSES = 100  # the latest, for one surname
AT_ONCE = 500  # values in one query

T = TypeVar("T")
Witnesses = dict[tuple[str, int | None], list[tuple[datetime, Witness]]]


@dataclass(frozen=True)
class Reading:
    """What an article is about, ready to be stored."""

    gist: Gist
    surnames: list[Surname]


def is_about(*wanted: Sought) -> Q:
    """The condition on articles that `Sought.is_in` is on their gists, for any of `wanted`."""
    needles = dict.fromkeys(needle for each in wanted for needle in each.needles)
    return Q(gist__words__has_any=tuple(needles)) if needles else Q(pk__in=[])


def read_article(article: Article, text: str = "", analysis: Analysis | None = None) -> Reading:
    subjects = subjects_in(analysis.entities, analysis.keyphrases) if analysis else []
    passages = [article.title, article.teaser]
    words = gist_of(passages, article.lang, subjects, text)
    people: Mapping[str, str] = {}
    if analysis:
        names = [Subject(each["name"], each["type"]) for each in analysis.entities]
        people = people_in([*(each for each in subjects if each.kind), *names], passages, words)
    surnames = [
        Surname(article=article, key=key, person=name, published=article.published)
        for key, name in people.items()
    ]
    return Reading(Gist(article=article, words=words + "".join(people.values())), surnames)


def save_headline_gists(articles: Sequence[Article]) -> None:
    """For new articles, so that mutes apply before analysis."""
    Gist.objects.bulk_create([read_article(article).gist for article in articles], ignore_conflicts=True)


def save_readings(readings: Sequence[Reading]) -> None:
    """Replaces the articles' gists, and gives bare surnames, here and in earlier articles, their bearers."""
    gists = [each.gist for each in readings]
    Gist.objects.bulk_create(
        gists, update_conflicts=True, unique_fields=["article"], update_fields=["words", "is_stale"]
    )
    Surname.objects.filter(article__in=[gist.pk for gist in gists]).delete()
    new = Surname.objects.bulk_create(surname for each in readings for surname in each.surnames)
    changed = [gist.pk for gist in gists]
    for owner in {each.article.owner_id for each in new}:
        changed += _name_bearers([each for each in new if each.article.owner_id == owner], owner)
    note_changed(changed)


def _name_bearers(new: Sequence[Surname], owned_by: int | None) -> list[int]:
    """Returns the articles that it changed. A reader's `new` surnames change only that reader's."""
    times = [each.published for each in new]
    start, end = min(times) - SAME_NEWS, max(times) + SAME_NEWS
    near = Surname.objects.filter(published__range=(start, end))
    near = near.filter(article__owner=owned_by) if owned_by else near
    # The earliest of those has a week of witnesses before it too.
    in_reach = Surname.objects.filter(published__range=(start - SAME_NEWS, end))
    witnesses = _witnesses(in_reach, {each.key for each in new})
    known = {key for key, _owner in witnesses}
    # An earlier article is looked at again only when there is a new witness.
    conditions = [Q(key__in=keys) for keys in _in_batches({each.key for each in new if each.person})]
    conditions += [Q(pk__in=ids) for ids in _in_batches([each.pk for each in new if each.key in known])]
    columns = ("article", "key", "article__owner", "published", "article__gist__words")
    bare = {row for each in conditions for row in near.filter(each, person="").values_list(*columns)}

    changed: dict[int, str] = {}
    for article, key, owner, published, words in sorted(bare, key=lambda row: row[:2]):
        # A reader's articles go by the house's and their own, and the house's by the house's alone.
        heard = [
            witness
            for whose in {None, owner}
            for at, witness in witnesses.get((key, whose), ())
            if abs(at - published) <= SAME_NEWS
        ]
        person, gist = bearer(key, telling_words(words), heard), changed.get(article, words)
        if not (person and person in gist) and (revised := with_bearer(gist, key, person)) != gist:
            changed[article] = revised
    gists = [Gist(article_id=pk, words=words) for pk, words in changed.items()]
    Gist.objects.bulk_update(gists, ["words"], batch_size=100)
    return list(changed)


def _witnesses(among: QuerySet[Surname], keys: Collection[str]) -> Witnesses:
    """By surname and owner: the latest articles that name someone in full, with their times."""
    in_full = among.exclude(person="").filter(article__is_expired=False).order_by("-published")
    columns = ("key", "person", "article__owner", "published", "article__gist__words")
    found: Witnesses = defaultdict(list)
    for batch in _in_batches(keys):
        for key, person, owner, published, words in in_full.filter(key__in=batch).values_list(*columns):
            if len(found[key, owner]) < MOST_WITNESSES:
                found[key, owner].append((published, Witness(person, telling_words(words))))
    return found


def _in_batches(values: Collection[T]) -> Iterable[list[T]]:
    ordered = list(values)
    return (ordered[start : start + AT_ONCE] for start in range(0, len(ordered), AT_ONCE))
