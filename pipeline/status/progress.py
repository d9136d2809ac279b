"""How far the pipeline has got with what one reader sees."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, Q, QuerySet
from django.utils import timezone

from accounts.models import Reader
from aggregator.models import Article, Cooldown, Feed
from database.prepared import prepared, totals
from pipeline.models import Job
from pipeline.queue.jobs import is_pending
from pipeline.queue.site_turns import SHORT_COOLDOWN

# An ordinary poll brings a few articles, which is not worth a notice.
NOTICEABLE_BACKLOG = 20


@dataclass(frozen=True)
class Progress:
    feeds: int
    feeds_untried: int
    feeds_reached: int
    feeds_failing: int
    articles_waiting: int
    noticeable: int = NOTICEABLE_BACKLOG  # how many must be waiting for the site to count as busy

    @property
    def feeds_tried(self) -> int:
        return self.feeds - self.feeds_untried

    @property
    def is_busy(self) -> bool:
        return bool(self.feeds_untried) or self.articles_waiting >= self.noticeable

    @property
    def is_cut_off(self) -> bool:
        return bool(self.feeds_failing) and not self.feeds_untried and not self.feeds_reached


def progress_for(reader: Reader) -> Progress:
    now = timezone.now()
    return Progress(*_feed_counts(reader, now + SHORT_COOLDOWN)[0], *_waiting_count(reader, now)[0])


@prepared
def _feed_counts(reader: Reader, soon: datetime) -> QuerySet[Feed, tuple]:
    in_reach = Feed.objects.wanted().filter(~Exists(Cooldown.objects.of_outer_row(soon)))
    return totals(
        Feed.objects.listed_for(reader),
        Count("pk"),
        Count("pk", filter=Q(last_success_at=None, failures=0, deferrals=0, pk__in=in_reach)),
        Count("last_success_at"),
        Count("pk", filter=Q(failures__gt=0)),
    )


@prepared
def _waiting_count(reader: Reader, now: datetime) -> QuerySet[Article, tuple]:
    queued = Job.objects.filter(is_pending(now)).values("article")
    return totals(Article.objects.visible_to(reader).filter(pk__in=queued, analysis=None), Count("pk"))
