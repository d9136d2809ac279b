"""A reader's clicks."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from aggregator.models import Article
from reading.marks import mark_read
from reading.models import Click


def record_click(reader: User, article: Article) -> None:
    Click.objects.update_or_create(reader=reader, article=article, defaults={"at": timezone.now()})
    mark_read(reader, [article.pk])


def clicks_of(reader: User) -> QuerySet[Click]:
    """Newest first."""
    return Click.objects.filter(reader=reader).order_by("-at", "-pk")
