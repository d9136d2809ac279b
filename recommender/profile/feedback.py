"""Collects the opens, saves, likes and dislikes that a reader's profile is learned from."""

from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import User
from aggregator.models import Article
from database.prepared import prepared
from reading.models import Click, Mark
from recommender.profile.learning import REMEMBERED

OPENED, SAVED, LIKED = 1, 1.5, 2  # the strength of each, which add up
MOST_DISLIKES = 100


class Signal(NamedTuple):
    article_id: int
    at: datetime  # when it was opened, if it was
    opened: bool
    strength: float
    liked: bool = False


def learning_since(reader: User) -> datetime:
    """When the reader last reset their learning. Nothing earlier counts."""
    return reader.learning_reset_at or datetime(1970, 1, 1, tzinfo=UTC)


def signals_of(reader: User) -> tuple[list[Signal], list[Signal]]:
    """The articles liked and those disliked, newest first.

    "Less like this" cancels an open or a save, of a twin too. Said while learning was paused, it has no
    strength: it keeps its story off the page, and lowers nothing else.
    """
    since = learning_since(reader)
    opened = dict(_clicks(reader, since))
    times, strengths = dict(opened), defaultdict[int, float](float, dict.fromkeys(opened, OPENED))
    liked, against = set(), []

    for mark in _marks(reader, since):
        pk = mark.article_id
        counts_from = mark.saved_at and (mark.saved_at if mark.save_is_interest else mark.save_learned_at)
        if counts_from and counts_from > since:
            strengths[pk] += SAVED
            times.setdefault(pk, counts_from)
        if mark.feedback_at and mark.feedback_at > since:
            if mark.feedback == Mark.Feedback.MORE and mark.feedback_is_interest:
                strengths[pk] += LIKED
                times.setdefault(pk, mark.feedback_at)
                liked.add(pk)
            elif mark.feedback == Mark.Feedback.LESS:
                against.append(Signal(pk, mark.feedback_at, pk in opened, float(mark.feedback_is_interest)))

    cancelled = set(_twins_of([each.article_id for each in against]))
    kept = [pk for pk in times if pk not in cancelled]
    latest = sorted(kept, key=times.__getitem__, reverse=True)[:REMEMBERED]
    signals = [Signal(pk, times[pk], pk in opened, strengths[pk], pk in liked) for pk in latest]
    return signals, against[:MOST_DISLIKES]


@prepared
def _clicks(reader: User, since: datetime) -> QuerySet[Click, tuple]:
    clicks = Click.objects.filter(reader=reader.pk, is_interest=True, at__gt=since).order_by("-at", "-pk")
    return clicks.values_list("article", "at")[:REMEMBERED]


@prepared
def _marks(reader: User, since: datetime) -> QuerySet[Mark]:
    """Those that save or judge an article. With an OR in place of the union, every mark would be read."""
    own = Mark.objects.filter(reader=reader.pk).values("pk")
    still_counts = Q(saved_at__gt=since, save_is_interest=True) | Q(save_learned_at__gt=since)
    saved = own.filter(still_counts, saved_at__isnull=False)
    judged = own.filter(feedback_at__gt=since).exclude(feedback=Mark.Feedback.NONE)
    marks = Mark.objects.filter(pk__in=saved.union(judged, all=True))
    marks = marks.order_by(Coalesce("feedback_at", "save_learned_at", "saved_at").desc(), "-saved_at", "-pk")
    return marks[: REMEMBERED + MOST_DISLIKES]


@prepared
def _twins_of(ids: Collection[int]) -> QuerySet[Article, int]:
    keys = Article.objects.filter(pk__in=ids).values("twin_key")
    return Article.objects.filter(twin_key__in=keys).values_list("pk", flat=True)
