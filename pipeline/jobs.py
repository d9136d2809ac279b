"""Queueing, claiming and retrying jobs. The database alone says what is pending."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from uuid import uuid4

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from aggregator.models import Article, Site
from pipeline.models import Job

LEASE = timedelta(minutes=10)
FIRST_RETRY = timedelta(minutes=5)
MOST_ATTEMPTS = 5
HEAD_START = timedelta(days=30)  # puts a job that someone is waiting for at the front


def enqueue(articles: Iterable[Article], step: Job.Step, urgent: bool = False) -> None:
    """A job already under way loses its claim, so it is done again on the newer text."""
    newest_first = sorted(set(articles), key=lambda article: article.published, reverse=True)
    due_at = timezone.now() - (HEAD_START if urgent else timedelta())
    Job.objects.bulk_create(
        [Job(article=article, site_id=article.site_id, step=step, due_at=due_at) for article in newest_first],
        update_conflicts=True,
        unique_fields=["article", "step"],
        update_fields=["site", "due_at", "claimed_by", "attempts", "error"],
    )


def due(step: Job.Step) -> QuerySet[Job]:
    return Job.objects.filter(step=step, due_at__lte=timezone.now())


def pending(step: Job.Step) -> QuerySet[Job]:
    """Due, or in some worker's hands. A job that waits for a retry is not."""
    return Job.objects.filter(Q(due_at__lte=timezone.now()) | Q(claimed_by__isnull=False), step=step)


def claim(candidates: QuerySet[Job], limit: int) -> list[Job]:
    """Take up to `limit` of the due `candidates`. The attempt counts now, in case the worker dies."""
    oldest = list(candidates.order_by("due_at", "pk").values_list("pk", "attempts")[:limit])
    if not oldest:
        return []
    first, attempts = oldest[0]
    if attempts >= MOST_ATTEMPTS:
        _set_aside(candidates.filter(pk=first), _("The worker stopped each time that it tried this article."))
        return []
    # A job that has been tried goes alone, so that a poisonous one takes no others with it.
    ids = [first] if attempts else [pk for pk, tried in oldest if not tried]
    token = uuid4()
    candidates.filter(pk__in=ids).update(
        claimed_by=token, due_at=timezone.now() + LEASE, attempts=F("attempts") + 1
    )
    return list(
        Job.objects.filter(pk__in=ids, claimed_by=token).select_related("article__body").order_by("pk")
    )


def finish(batch: Sequence[Job]) -> set[int]:
    """In the transaction that stores the results. Returns the ids of the articles whose claim still held."""
    Article.objects.filter(pk__in=[job.article_id for job in batch]).lock()
    held = dict(_held(batch).select_for_update().order_by("pk").values_list("pk", "article"))
    Job.objects.filter(pk__in=held).delete()
    return set(held.values())


def retry_later(job: Job, error: str) -> None:
    if job.attempts >= MOST_ATTEMPTS:
        _set_aside(_held([job]), error)
    else:
        due_at = timezone.now() + FIRST_RETRY * 4 ** (job.attempts - 1)
        _held([job]).update(due_at=due_at, claimed_by=None, error=error)


def retry_singly(batch: Sequence[Job]) -> None:
    _held(batch).update(due_at=timezone.now(), claimed_by=None)


def give_back(batch: Sequence[Job], wait: timedelta = timedelta()) -> None:
    """For jobs that were claimed but not tried."""
    _held(batch).update(due_at=timezone.now() + wait, claimed_by=None, attempts=F("attempts") - 1)


def release_all_claims() -> None:
    """For a runner that knows it is the only one alive."""
    now = timezone.now()
    Job.objects.filter(claimed_by__isnull=False).update(due_at=now, claimed_by=None)
    Site.objects.filter(claimed_by__isnull=False).update(free_at=now, claimed_by=None)


def _held(batch: Sequence[Job]) -> QuerySet[Job]:
    return Job.objects.filter(
        pk__in=[job.pk for job in batch], claimed_by__in={job.claimed_by for job in batch}
    )


def _set_aside(jobs: QuerySet[Job], error: str) -> None:
    jobs.update(due_at=None, claimed_by=None, error=error)
