"""Read and saved state. Twins share it: reading one reads them all."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from accounts.models import Reader, User, id_of
from aggregator.models import Article
from aggregator.models.conditions import once_per_reader
from reading.models import Click, Mark


@once_per_reader
def is_read(reader: Reader) -> Exists:
    """A condition on articles: the reader has read it, or one of its twins."""
    return _of_a_twin(_has(Mark, reader, read_at__isnull=False))


@once_per_reader
def is_marked_read(reader: Reader) -> Exists:
    """`is_read` without its twins, which is quicker."""
    return _has(Mark, reader, read_at__isnull=False)


@once_per_reader
def is_kept_unread(reader: Reader) -> Exists:
    """A condition on articles: the reader marked this very one unread."""
    return _has(Mark, reader, kept_unread=True)


@once_per_reader
def is_saved(reader: Reader) -> Exists:
    return _of_a_twin(_has(Mark, reader, saved_at__isnull=False))


@once_per_reader
def was_opened(reader: Reader) -> Exists:
    """A condition on articles: the reader has opened it or a twin, even if it is now marked unread."""
    return _of_a_twin(_has(Click, reader))


@once_per_reader
def is_unread(reader: Reader) -> Q:
    """The opposite of `is_read`. Put it before other filters, as it rules out most articles cheaply."""
    return Q(~is_marked_read(reader), ~is_read(reader))


def was_read(reader: Reader, at: datetime) -> Exists:
    """`is_read`, but for what has been read since `at`."""
    return _of_a_twin(_has(Mark, reader, read_at__lte=at))


def was_unread(reader: Reader, at: datetime) -> Q:
    """`is_unread`, with what has been read since `at`."""
    return Q(~_has(Mark, reader, read_at__lte=at), ~was_read(reader, at))


def read_keys(reader: User) -> QuerySet:
    """The twin keys of all that the reader has read, for going through many articles at once."""
    return Mark.objects.filter(reader=reader, read_at__isnull=False).values("article__twin_key")


def marks_on(reader: User, article_ids: Iterable[int]) -> QuerySet[Mark]:
    """The reader's marks on these articles and on their twins."""
    keys = Article.objects.filter(pk__in=list(article_ids)).values("twin_key")
    return Mark.objects.filter(reader=reader, article__in=Article.objects.filter(twin_key__in=keys))


def mark_read(reader: User, article_ids: Iterable[int], at: datetime | None = None) -> None:
    _set(reader, article_ids, read_at=at or timezone.now(), kept_unread=False)


@transaction.atomic
def mark_unread(reader: User, article_ids: Collection[int]) -> None:
    marks_on(reader, article_ids).update(read_at=None)
    _set(reader, article_ids, kept_unread=True)


def save_for_later(
    reader: User, article_ids: Iterable[int], at: datetime | None = None, *, in_bulk: bool = False
) -> None:
    """Save the articles. What an import or a sync client saves `in_bulk` does not count as interest."""
    ids = set(article_ids)
    already = Mark.objects.filter(reader=reader, article__in=ids, saved_at__isnull=False)
    new = ids - set(already.values_list("article", flat=True))
    is_interest = not (in_bulk or reader.learning_paused)
    _set(
        reader,
        new,
        saved_at=at or timezone.now(),
        save_is_interest=is_interest,
        save_is_imported=False,
        save_learned_at=None,
    )


def unsave(reader: User, article_ids: Iterable[int]) -> None:
    marks_on(reader, article_ids).update(saved_at=None)


def give_feedback(reader: User, article_id: int, feedback: Mark.Feedback) -> None:
    """Ask for more or less like an article. While learning is paused it is noted, but teaches nothing."""
    same = Mark.objects.filter(reader=reader, article=article_id, feedback=feedback)
    if reader.learning_paused and same.exists():
        return  # what it taught before the pause stands
    is_interest = not reader.learning_paused
    _set(
        reader, [article_id], feedback=feedback, feedback_at=timezone.now(), feedback_is_interest=is_interest
    )


def rated_by(reader: User) -> QuerySet[Mark]:
    """The reader's marks that ask for more or less like an article."""
    return Mark.objects.filter(reader=reader, feedback_at__isnull=False).exclude(feedback=Mark.Feedback.NONE)


def _has(model: type[Mark | Click], reader: Reader, **state: bool | datetime) -> Exists:
    # Shown the id, PostgreSQL expects no marks of a reader who is new to its statistics, and so compares
    # every article with every mark.
    hidden_id = RawSQL("SELECT %s", [id_of(reader)])
    return Exists(model.objects.filter(reader=hidden_id, article=OuterRef("pk"), **state))


def _of_a_twin(condition: Exists) -> Exists:
    """Whether any twin meets `condition`. Starting from marks, SQLite would scan them all each time."""
    return Exists(Article.objects.filter(condition, twin_key=OuterRef("twin_key")))


def _set(reader: User, article_ids: Iterable[int], **fields: object) -> None:
    Mark.objects.bulk_create(
        [Mark(reader=reader, article_id=pk, **fields) for pk in sorted(set(article_ids))],
        update_conflicts=True,
        unique_fields=["article", "reader"],
        update_fields=list(fields),
    )
