"""One visitor at a time on each site, with a pause between requests, across all workers."""

from datetime import timedelta
from uuid import uuid4

from django.db.models import QuerySet
from django.utils import timezone

from aggregator import schedule
from aggregator.fetch_errors import FetchError
from aggregator.models import Site
from pipeline.jobs import LEASE

# Work on a site that cools down for longer than this is not waited for.
SHORT_COOLDOWN = timedelta(seconds=20)


def free_sites() -> QuerySet[Site]:
    now = timezone.now()
    return Site.objects.filter(free_at__lte=now, cooldown_until__lte=now).order_by("free_at")


def sites_worth_waiting_for() -> QuerySet[Site]:
    return Site.objects.filter(cooldown_until__lte=timezone.now() + SHORT_COOLDOWN)


def take_turn(site: Site) -> bool:
    site.claimed_by = uuid4()
    return bool(
        free_sites().filter(pk=site.pk).update(claimed_by=site.claimed_by, free_at=timezone.now() + LEASE)
    )


def end_turn(site: Site, rebuff: FetchError | None, had_success: bool, pause: float) -> None:
    now = timezone.now()
    site.rebuffs = 0 if had_success else site.rebuffs
    if rebuff:
        site.rebuffs += 1
        site.cooldown_until = now + schedule.cooldown(site.rebuffs, rebuff.status, rebuff.retry_after)
    Site.objects.filter(pk=site.pk, claimed_by=site.claimed_by).update(
        claimed_by=None,
        free_at=now + timedelta(seconds=pause),
        rebuffs=site.rebuffs,
        cooldown_until=site.cooldown_until,
    )


def end_all_turns() -> None:
    Site.objects.filter(claimed_by__isnull=False).update(free_at=timezone.now(), claimed_by=None)
