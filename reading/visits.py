"""When a reader was last here. A visit is a run of pages with no long pause in it."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from database.prepared import prepared
from reading.models import Visit

PAUSE = timedelta(hours=1)
PRECISION = timedelta(minutes=1)  # so that most pages write nothing


def note_visit(reader: User) -> None:
    now = timezone.now()
    if not (visits := _visit_of(reader)):
        Visit.objects.get_or_create(reader=reader, defaults={"seen_at": now})
    elif (away := now - (seen_at := visits[0].seen_at)) > PRECISION:
        ended = {"news_since": seen_at} if away > PAUSE else {}
        Visit.objects.filter(reader=reader, seen_at=seen_at).update(seen_at=now, **ended)


@prepared
def _visit_of(reader: User) -> QuerySet[Visit]:
    return Visit.objects.filter(reader=reader.pk)


def news_since(reader: User) -> datetime | None:
    """When the previous visit ended, or the reader last caught up. None throughout the first visit."""
    return next((visit.news_since for visit in _visit_of(reader)), None)


def set_news_since(reader: User, moment: datetime) -> None:
    Visit.objects.update_or_create(reader=reader, defaults={"news_since": moment, "seen_at": timezone.now()})
