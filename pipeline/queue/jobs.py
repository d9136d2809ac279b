"""Queueing, claiming and retrying jobs. The database alone says what is pending."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from itertools import accumulate
from uuid import UUID, uuid4

from django.conf import settings
from django.db import Error, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext as _

from aggregator.models import Article
from pipeline.models import Job
from pipeline.queue.outages import is_outage

LEASE = timedelta(minutes=3)  # many times a batch's work. Should it lapse, the work is only done twice
FIRST_RETRY = timedelta(minutes=5)
MOST_ATTEMPTS = 5
BATCH_CHARACTERS = 2_000_000  # of HTML; it bounds a batch's memory and time, however long its articles are

# This process's latest claims, and those of them that a database outage cut short.
_latest_claims: deque[UUID] = deque(maxlen=500)
_interrupted_claims: set[UUID] = set()


def enqueue(
    articles: Iterable[Article],
    step: Job.Step,
    urgent: bool = False,
    purpose: Job.Purpose = Job.Purpose.NEWS,
    due_at: Mapping[Article, datetime] | None = None,
) -> None:
    """Queue the articles for a step. A job under way loses its claim, and is done again on the newer text."""
    newest_first = sorted(set(articles), key=lambda article: (article.published, -article.pk), reverse=True)
    now = timezone.now()
    news_since = now - timedelta(days=settings.PNFS_WINDOW_DAYS)

    def priority(article: Article) -> Job.Priority:
        is_news = article.published > news_since and not article.pasted_by_id and not purpose
        return Job.Priority.AWAITED if urgent else Job.Priority.NEWS if is_news else Job.Priority.BACKLOG

    Job.objects.bulk_create(
        [
            Job(
                article=article,
                site_id=article.site_id,
                owner_id=article.owner_id,
                step=step,
                priority=priority(article),
                due_at=due_at[article] if due_at else now,
                purpose=purpose,
            )
            for article in newest_first
        ],
        update_conflicts=True,
        unique_fields=["article", "step"],
        update_fields=[
            "site",
            "owner",
            "priority",
            "due_at",
            "claimed_by",
            "attempts",
            "error",
            "purpose",
            "page",
            "page_url",
        ],
    )


def due(step: Job.Step) -> QuerySet[Job]:
    return Job.objects.filter(step=step, due_at__lte=timezone.now())


def is_pending(at: datetime | None = None) -> Q:
    """A filter for jobs that are due or in some worker's hands, but not those that wait for a retry."""
    return Q(due_at__lte=at or timezone.now()) | Q(claimed_by__isnull=False)


def claim(candidates: QuerySet[Job], limit: int) -> list[Job]:
    """Take up to `limit` of the due `candidates`. The attempt counts now, in case the worker dies."""
    oldest = list(candidates.order_by("priority", "due_at", "pk").values_list("pk", "attempts")[:limit])
    if not oldest:
        return []
    first, attempts = oldest[0]
    if attempts >= MOST_ATTEMPTS:
        _set_aside(candidates.filter(pk=first), _("The worker stopped each time that it tried this article."))
        return []
    # A job that has been tried goes alone, so that a poisonous one takes no others with it.
    ids = [first] if attempts else _within_size([pk for pk, tried in oldest if not tried])
    _latest_claims.append(token := uuid4())
    candidates.filter(pk__in=ids).update(
        claimed_by=token, due_at=timezone.now() + LEASE, attempts=F("attempts") + 1
    )
    return list(
        Job.objects.filter(pk__in=ids, claimed_by=token).select_related("article__body").order_by("pk")
    )


def finish(batch: Sequence[Job]) -> set[int]:
    """Delete the jobs, in the transaction that stores their results.

    Returns the ids of the articles whose claim still held. Store results only for those.
    """
    Article.objects.filter(pk__in=[job.article_id for job in batch]).lock()
    held = dict(_held(batch).select_for_update().order_by("pk").values_list("pk", "article"))
    Job.objects.filter(pk__in=held).delete()
    return set(held.values())


def turn_page(job: Job, url: str) -> None:
    """Queue a finished filter job again, for its article's next page. It keeps its place near the front."""
    Job.objects.create(
        article_id=job.article_id,
        site_id=job.site_id,
        owner_id=job.owner_id,
        step=job.step,
        priority=job.priority,
        due_at=job.article.first_seen,
        purpose=job.purpose,
        page=job.page + 1,
        page_url=url,
    )


def retry_later(job: Job, error: str) -> None:
    if job.attempts >= MOST_ATTEMPTS:
        _set_aside(_held([job]), error)
    else:
        due_at = timezone.now() + FIRST_RETRY * 4 ** (job.attempts - 1)
        _held([job]).update(due_at=due_at, claimed_by=None, error=error)


def retry_singly(batch: Sequence[Job]) -> None:
    _held(batch).update(due_at=timezone.now(), claimed_by=None)


def give_back(batch: Sequence[Job], wait: timedelta = timedelta()) -> None:
    """Release jobs that were claimed but not tried, without counting the attempt."""
    _held(batch).update(due_at=timezone.now() + wait, claimed_by=None, attempts=F("attempts") - 1)


@contextmanager
def sparing_attempts() -> Iterator[None]:
    """Give jobs their attempt back if a database outage interrupts them, now or on the next entry."""
    _give_back_interrupted()
    try:
        yield
    except Error as error:
        if is_outage(error):
            _interrupted_claims.update(_latest_claims)
            with suppress(Error):
                _give_back_interrupted()
        raise


def release_claims(step: Job.Step) -> None:
    _give_back_interrupted()
    Job.objects.filter(step=step, claimed_by__isnull=False).update(due_at=timezone.now(), claimed_by=None)


def _within_size(ids: list[int]) -> list[int]:
    """The first job, and as many of the next as fit in a batch."""
    sizes = dict(Job.objects.filter(pk__in=ids).values_list("pk", Length("article__body__html")))
    totals = accumulate(sizes.get(pk) or 0 for pk in ids)
    return [pk for pk, total in zip(ids, totals, strict=True) if total <= BATCH_CHARACTERS] or ids[:1]


def _give_back_interrupted() -> None:
    if _interrupted_claims:
        give_back(list(Job.objects.filter(claimed_by__in=_interrupted_claims)))
        _interrupted_claims.clear()


def _held(batch: Sequence[Job]) -> QuerySet[Job]:
    return Job.objects.filter(
        pk__in=[job.pk for job in batch], claimed_by__in={job.claimed_by for job in batch}
    )


@transaction.atomic
def _set_aside(jobs: QuerySet[Job], error: str) -> None:
    # Without its page, an article still has the feed's text.
    enqueue([job.article for job in jobs.filter(step=Job.Step.FILTER)], Job.Step.ANALYSE)
    jobs.update(due_at=None, claimed_by=None, error=error)
