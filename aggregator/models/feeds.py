from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Reader
from aggregator.models.sites import Site
from aggregator.topics import Topic


class FeedQuerySet(models.QuerySet["Feed"]):
    def visible_to(self, reader: Reader) -> "FeedQuerySet":
        """The house feeds and the reader's own. All visibility follows from this."""
        if not reader.is_authenticated:
            return self.filter(is_house=True)
        return self.filter(
            Q(is_house=True)
            | Q(pk__in=Subscription.objects.filter(reader=reader, is_own=True).values("feed"))
        )

    def listed_for(self, reader: Reader) -> "FeedQuerySet":
        """Without the house feeds that the reader hides."""
        hidden = Subscription.objects.filter(reader=reader.pk or 0, hidden=True)
        return self.visible_to(reader).exclude(pk__in=hidden.values("feed"))

    def wanted(self) -> "FeedQuerySet":
        """The feeds that someone reads. No other is fetched."""
        active = Subscription.objects.filter(is_own=True, paused_at=None, reader__is_active=True)
        return self.filter(Q(is_house=True, paused=False) | Q(pk__in=active.values("feed")))


class Feed(models.Model):
    # May hold a password or token: show it only to those who gave it, and never log it.
    url = models.TextField()
    # Of the address first given. A feed that redirects must not take the place of the one it points to.
    url_key = models.CharField(max_length=64, unique=True)
    site = models.ForeignKey(Site, models.PROTECT, related_name="feeds")
    is_house = models.BooleanField(default=False)
    # What an admin says of a house feed. The topic trains the topic model.
    topic = models.CharField(max_length=20, choices=Topic, blank=True)
    title = models.CharField(max_length=300, blank=True)
    folder = models.CharField(max_length=300, blank=True)
    paused = models.BooleanField(default=False)

    own_title = models.CharField(max_length=300, blank=True)  # what the feed calls itself
    first_name = models.CharField(max_length=300, blank=True)  # when it was first fetched
    home_url = models.TextField(blank=True)
    etag = models.TextField(blank=True)
    last_modified = models.TextField(blank=True)

    # When to poll next; null once the publisher says that the feed is gone.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    poll_interval = models.DurationField(default=timedelta(hours=1))
    last_success_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)  # at reading it, that no worker has survived
    error = models.TextField(blank=True)

    objects = FeedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title or self.own_title or self.site.domain

    @property
    def source(self) -> str:
        """Its articles' `source`. It outlasts renaming, as mutes go by it. Pages show the present name."""
        return self.first_name or str(self)

    @property
    def next_poll_at(self) -> datetime | None:
        return self.due_at and max(self.due_at, self.site.cooldown_until)


class Subscription(models.Model):
    """A reader's own feed, or their choices about a house feed. None of it affects anyone else."""

    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    feed = models.ForeignKey(Feed, models.CASCADE, related_name="subscriptions")
    # Whether the reader gave the address. Only then may they see it, and keep the feed if the house drops it.
    is_own = models.BooleanField(default=True)
    title = models.CharField(max_length=300, blank=True)
    folder = models.CharField(max_length=300, blank=True)
    topic = models.CharField(max_length=20, choices=Topic, blank=True)
    paused_at = models.DateTimeField(null=True)
    hidden = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "feed"], name="one_subscription")]

    def __str__(self) -> str:
        return f"{self.reader} reads {self.feed}"
