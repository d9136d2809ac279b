from django.db import models
from django.utils import timezone

from aggregator.addresses import domain_of


class SiteQuerySet(models.QuerySet["Site"]):
    def of(self, address: str) -> "Site":
        return self.get_or_create(domain=domain_of(address))[0]


class Site(models.Model):
    """A registrable domain. Its feeds and pages take turns, across every worker."""

    domain = models.CharField(max_length=255, unique=True)
    # The end of a visitor's lease or, between visits, of the polite delay.
    free_at = models.DateTimeField(default=timezone.now)
    claimed_by = models.UUIDField(null=True)
    # Set when the site asks to be left alone.
    cooldown_until = models.DateTimeField(default=timezone.now)
    rebuffs = models.PositiveIntegerField(default=0)  # in a row

    objects = SiteQuerySet.as_manager()

    def __str__(self) -> str:
        return self.domain
