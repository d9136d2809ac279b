"""Feeds, who may see them, and each reader's settings for them."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q, Subquery
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Reader, User, id_of
from aggregator.addresses import front_page_of
from aggregator.models.sites import Cooldown, Site
from aggregator.topics import Topic

HOUSE = "house"


class TextChoice(models.TextChoices):
    """Where a feed's articles get their text."""

    AUTOMATIC = "", _("Automatic: the page, unless the feed has it all")
    FEED = "feed", _("The feed’s text")
    PAGE = "page", _("The page")


class FeedQuerySet(models.QuerySet["Feed"]):
    def owned_by(self, owner: User | None) -> "FeedQuerySet":
        """A reader's private feeds or, with no owner, the house feeds."""
        return self.filter(owner=owner, removed_at=None)

    def visible_to(self, reader: Reader) -> "FeedQuerySet":
        """The house feeds and the reader's own. All visibility follows from this."""
        return self.filter(Q(owner=None) | Q(owner=reader.pk), removed_at=None)

    def listed_for(self, reader: Reader) -> "FeedQuerySet":
        """Without the house feeds that the reader hides."""
        hidden = Subscription.objects.filter(reader=id_of(reader), hidden=True)
        return self.visible_to(reader).exclude(pk__in=hidden.values("feed"))

    def wanted(self) -> "FeedQuerySet":
        """The feeds that someone reads. No other is fetched."""
        return self.filter(Q(owner=None) | Q(owner__is_active=True), removed_at=None, paused=False)

    def with_cooldowns(self) -> "FeedQuerySet":
        """Sets `held_until` on each feed whose site has asked for a pause."""
        latest = Cooldown.objects.of_outer_row(timezone.now()).order_by("-until")
        return self.annotate(held_until=Subquery(latest.values("until")[:1]))  # type: ignore[no-redef]


class Feed(models.Model):
    """A feed of the house's, or of one reader's.

    Two readers of one address have a row each. A shared row would tell each of them about the other, by its
    age, its health and the items that it holds.
    """

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="feeds")
    # The row stays for a while, so that undoing or subscribing again brings back what was read.
    removed_at = models.DateTimeField(null=True)
    # May hold a password or token: show it only to those who gave it, and never log it.
    url = models.TextField()
    # The `feed_key` of its first address: a feed that redirects must not take the place of its target.
    url_key = models.CharField(max_length=64)
    site = models.ForeignKey(Site, models.PROTECT, related_name="feeds")
    # For a page with no feed: the DOM paths of its headline links. See `aggregator.link_lists`.
    link_paths = models.TextField(blank=True)
    paused = models.BooleanField(default=False)
    text_choice = models.CharField(max_length=4, choices=TextChoice, blank=True)
    # What an admin says of a house feed. The topic trains the topic model.
    topic = models.CharField(max_length=20, choices=Topic, blank=True)
    title = models.CharField(max_length=300, blank=True)
    folder = models.CharField(max_length=300, blank=True)

    own_title = models.CharField(max_length=300, blank=True)  # what the feed calls itself
    first_name = models.CharField(max_length=300, blank=True)  # when it was first fetched
    home_url = models.TextField(blank=True)
    icon_url = models.TextField(blank=True, default="", db_default="")  # the one that the feed names
    etag = models.TextField(blank=True)
    last_modified = models.TextField(blank=True)
    # Until it is next read, after an upgrade that changed how items are parsed.
    has_old_fingerprints = models.BooleanField(default=False, db_default=False)

    # When to poll next; null once the publisher says that the feed is gone.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    poll_interval = models.DurationField(default=timedelta(hours=1))
    last_success_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    deferrals = models.PositiveIntegerField(default=0)  # polls in a row that the site told to wait
    attempts = models.PositiveSmallIntegerField(default=0)  # at reading it, that no worker has survived
    error = models.TextField(blank=True)

    objects = FeedQuerySet.as_manager()

    held_until: datetime | None = None  # see with_cooldowns

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["url_key", "owner"], name="one_feed_per_reader"),
            models.UniqueConstraint(fields=["url_key"], condition=Q(owner=None), name="one_house_feed"),
        ]

    def __str__(self) -> str:
        return self.title or self.own_title or self.site.domain

    @property
    def is_house(self) -> bool:
        return self.owner_id is None

    @property
    def scope(self) -> str:
        """The scope of the articles that it brings."""
        return HOUSE if self.is_house else f"feed:{self.pk}"

    @property
    def source(self) -> str:
        """Its articles' `source`. It outlasts renaming, as mutes go by it. Pages show the present name."""
        return self.first_name or str(self)

    @property
    def icon_leads(self) -> tuple[str, str] | None:
        """Where to look for its icon: its own, and its home page. Nowhere, unless it is being read."""
        return None if self.paused or not self.last_success_at else leads_to_icon(self)

    @property
    def may_be_a_page(self) -> bool:
        """Whether headlines can be chosen for it: it is a link list, or has never been read as a feed."""
        return bool(self.link_paths or (self.error and not self.last_success_at))

    @property
    def is_gone(self) -> bool:
        """Whether polling has stopped because the publisher answered 410."""
        return self.due_at is None and bool(self.error)

    @property
    def is_waiting(self) -> bool:
        """Whether nothing is wrong with it, but its site's pace keeps it from being polled on time."""
        is_held_up = self.due_at and self.held_until and self.held_until > self.due_at
        return not self.error and bool(self.deferrals or is_held_up)

    @property
    def next_poll_at(self) -> datetime | None:
        return self.due_at and max(self.due_at, self.held_until or self.due_at)


def leads_to_icon(feed: Feed) -> tuple[str, str]:
    """It needs only the feed's three addresses."""
    return feed.icon_url, feed.home_url or front_page_of(feed.url)


class Subscription(models.Model):
    """A reader's choices about a feed, their own or the house's. None of it affects anyone else."""

    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    feed = models.ForeignKey(Feed, models.CASCADE, related_name="subscriptions")
    title = models.CharField(max_length=300, blank=True)
    folder = models.CharField(max_length=300, blank=True)
    topic = models.CharField(max_length=20, choices=Topic, blank=True)
    unfiled = models.BooleanField(default=False)  # in no folder, though the house has it in one
    hidden = models.BooleanField(default=False)
    # Set when the reader gave a house feed's address themselves. It may hold a secret, as `Feed.url` may.
    address = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "feed"], name="one_subscription")]

    def __str__(self) -> str:
        return f"{self.reader} reads {self.feed}"

    def folder_for(self, feed: Feed) -> str:
        """Where the reader has the feed: in their own folder, in none, or else in the house's."""
        return "" if self.unfiled else self.folder or feed.folder
