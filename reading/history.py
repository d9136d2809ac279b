"""A reader's history: the articles that they opened."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from aggregator.models import Article
from reading.marks import mark_read, marks_on
from reading.models import Click, Mark


@transaction.atomic
def record_click(reader: User, article: Article) -> None:
    """Note that the reader opened an article, and mark it read.

    While learning is paused, an earlier click that counts as interest is left as it is.
    """
    click = Click(reader_id=reader.pk, article_id=article.pk, is_interest=not reader.learning_paused)
    if click.is_interest or not clicks_of(reader).filter(article=article, is_interest=True).exists():
        Click.objects.bulk_create(
            [click],
            update_conflicts=True,
            unique_fields=["reader", "article"],
            update_fields=["at", "is_interest"],
        )
    mark_read(reader, [article.pk])


@transaction.atomic
def forget(reader: User, article_id: int) -> None:
    """Take an article out of History, with all that it taught. It stays read, and saved if it was."""
    clicks_of(reader).filter(article=article_id).delete()
    marks = marks_on(reader, [article_id])
    marks.filter(saved_at__isnull=False).update(
        save_is_interest=False, save_is_imported=False, save_learned_at=None
    )
    marks.update(feedback=Mark.Feedback.NONE)


def clicks_of(reader: User) -> QuerySet[Click]:
    """The reader's clicks, newest first."""
    return Click.objects.filter(reader=reader).order_by("-at", "-pk")
