"""The pipeline as an admin sees it. What is private to a reader is only counted."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from aggregator.models import Article, Cooldown, Feed
from aggregator.models.feeds import FeedQuerySet
from pipeline.models import Activity, Chore, Job
from pipeline.queue.names import Queue
from pipeline.steps import STEPS, queue_of
from pipeline.steps.base.chores import FREE_TRIES
from pipeline.steps.base.step import Workload

STALLED_AFTER = timedelta(minutes=15)


@dataclass(frozen=True)
class Backlog:
    step: str
    waiting: int  # due, or under way
    postponed: int  # until a retry, or until their site's cooldown ends
    set_aside: int


def backlogs() -> list[Backlog]:
    return [_backlog(workload) for step in STEPS if (workload := step.workload())]


def last_activity() -> datetime | None:
    return max(Activity.objects.values_list("at", flat=True), default=None)


def stalled_queues() -> list[Queue]:
    """Those with work that is long overdue, and none done lately. Work that has only just come due is not."""
    long_ago = timezone.now() - STALLED_AFTER
    active = set(Activity.objects.filter(at__gt=long_ago).values_list("pk", flat=True))
    stalled = {
        queue_of(step)
        for step in STEPS
        if queue_of(step).number not in active
        and (workload := step.workload())
        and workload.rows.filter(workload.waiting, due_at__lt=long_ago).exists()
    }
    return [queue for queue in Queue if queue in stalled]


def set_aside() -> QuerySet[Job]:
    return Job.objects.filter(due_at=None)


def set_aside_in_the_house() -> QuerySet[Job]:
    return set_aside().filter(article__in=Article.objects.visible_to(AnonymousUser()))


def try_again(jobs: QuerySet[Job]) -> int:
    return jobs.update(due_at=timezone.now(), attempts=0, error="")


def failing_chores() -> QuerySet[Chore]:
    """The chores that keep failing. One that was not retried at its time is no longer needed."""
    still_tried = Chore.objects.filter(due_at__gt=timezone.now() - STALLED_AFTER)
    return still_tried.filter(attempts__gte=FREE_TRIES).order_by("name")


def failing_feeds() -> FeedQuerySet:
    """The feeds whose last poll failed."""
    return Feed.objects.wanted().exclude(error="")


def waiting_feeds() -> FeedQuerySet:
    """The feeds that their site's pace keeps waiting: those for which `Feed.is_waiting` holds."""
    is_held_up = Exists(Cooldown.objects.of_outer_row(timezone.now()).filter(until__gt=OuterRef("due_at")))
    return Feed.objects.wanted().filter(Q(deferrals__gt=0) | is_held_up, error="")


def _backlog(workload: Workload) -> Backlog:
    counts = workload.rows.aggregate(
        waiting=Count("pk", filter=workload.waiting),
        postponed=Count("pk", filter=workload.unfinished & ~workload.waiting & Q(due_at__isnull=False)),
        set_aside=Count("pk", filter=Q(due_at=None)),
    )
    return Backlog(workload.title, **counts)
