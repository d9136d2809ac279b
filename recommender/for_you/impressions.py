"""Records what a reader was shown.

An impression is one card shown. Impressions lower the articles that a reader keeps passing over, and teach
the site its weights. A cursor lists the cards up to the end of a page, so that the next page can go on.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, FloatField, QuerySet, Sum, TextField, Value
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import User
from aggregator.models import Article
from database.prepared import prepared
from recommender.models import Cursor, Impression
from recommender.profile.feedback import learning_since

# A card is recorded at most once in this time, and counts against its article only once it is over.
ONE_VISIT = timedelta(minutes=30)
HALF_SEEN = 6  # the position at which a card has an even chance of being looked at
KEPT_FOR, CURSORS_KEPT_FOR = timedelta(days=30), timedelta(days=2)
MOST_SHOWN = 1000  # cards that can be paged through


def passed_over(reader: User) -> dict[int, float]:
    """By article: how many times the reader is likely to have seen its card."""
    now = timezone.now()
    since = max(learning_since(reader), now - timedelta(days=settings.PNFS_WINDOW_DAYS))
    return dict(_times_seen(reader, since, now - ONE_VISIT))


def shown_up_to(reader: User, cursor: int | None) -> list[int]:
    """The ids of the articles on a cursor's page and those before it. Empty if it is not the reader's."""
    found = Cursor.objects.filter(reader=reader, pk=cursor).first() if cursor else None
    return found.shown if found else []


def record_page(
    reader: User, earlier: Sequence[int], groups: Sequence[Sequence[int]], features: Mapping[int, bytes]
) -> int | None:
    """Stores a page's impressions and returns its cursor. A reload with the same cards writes nothing."""
    now, cards = timezone.now(), [pk for group in groups for pk in group]
    shown = [*earlier, *cards]
    same = _same_cursor(reader, shown)
    if same or not cards:
        return same if cards and len(shown) < MOST_SHOWN else None

    with transaction.atomic():
        wanted = set() if reader.learning_paused else set(_not_shown(reader, cards, now - ONE_VISIT))
        Impression.objects.bulk_create(
            Impression(
                reader_id=reader.pk, article_id=pk, at=now, position=position, features=features.get(pk, b"")
            )
            for group in groups
            for position, pk in enumerate(group)
            if pk in wanted
        )
        cursor = Cursor.objects.create(reader=reader, at=now, shown=shown)
    return cursor.pk if len(shown) < MOST_SHOWN else None


def cursor_for(reader: User, shown: list[int]) -> int:
    """A cursor with no impressions. Nothing is written while the page stays the same."""
    return _same_cursor(reader, shown) or Cursor.objects.create(reader=reader, shown=shown).pk


def forget_old_impressions() -> None:
    Impression.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    Cursor.objects.filter(at__lt=timezone.now() - CURSORS_KEPT_FOR).delete()


def _same_cursor(reader: User, shown: list[int]) -> int | None:
    return next(iter(_cursors(reader, timezone.now() - ONE_VISIT, json.dumps(shown))), None)


@prepared
def _cursors(reader: User, since: datetime, shown: str) -> QuerySet[Cursor, int]:
    """Both databases write a list of numbers as Python does."""
    lately = Cursor.objects.filter(reader=reader.pk, at__gt=since).alias(text=Cast("shown", TextField()))
    return lately.filter(text=shown).order_by("pk").values_list("pk", flat=True)[:1]


@prepared
def _times_seen(reader: User, since: datetime, until: datetime) -> QuerySet[Impression, tuple[int, float]]:
    earlier = Impression.objects.filter(reader=reader.pk, at__gt=since, at__lt=until)
    seen = Sum(Value(float(HALF_SEEN)) / (F("position") + HALF_SEEN), output_field=FloatField())
    return earlier.values_list("article").annotate(seen=seen)


@prepared
def _not_shown(reader: User, ids: Collection[int], since: datetime) -> QuerySet[Article, int]:
    """It also leaves out an article that has been pruned since the page was ranked."""
    lately = Impression.objects.filter(reader=reader.pk, at__gt=since).values("article")
    return Article.objects.filter(pk__in=ids).exclude(pk__in=lately).values_list("pk", flat=True)
