"""The pipeline's state. It is all in the database, so any worker can go on where another stopped."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from aggregator.models import Article, Site


class Job(models.Model):
    """A step that an article still needs. The row goes when the step is done."""

    class Step(models.TextChoices):
        FILTER = "filter"
        ANALYSE = "analyse"
        EMBED = "embed"
        GROUP = "group"
        WATCH = "watch"

    class Priority(models.IntegerChoices):
        """Among one owner's jobs."""

        AWAITED = 0  # a reader is looking at its page
        NEWS = 1
        BACKLOG = 2  # imported, old when it arrived, or being repaired

    class Purpose(models.TextChoices):
        """Why a page is fetched."""

        NEWS = ""  # its item is new, or has changed
        REPAIR = "repair"  # its site's rule, or its feed's choice of text, has changed
        REQUEST = "request"  # a reader asked for it again

    article = models.ForeignKey(Article, models.CASCADE, related_name="jobs")
    step = models.CharField(max_length=30, choices=Step)
    site = models.ForeignKey(Site, models.CASCADE, related_name="jobs")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.NEWS)
    # While claimed, the end of the lease. Null once the job is set aside.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    claimed_by = models.UUIDField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    # For the filter step alone.
    purpose = models.CharField(max_length=10, choices=Purpose, blank=True)
    page = models.PositiveSmallIntegerField(default=1)  # of an article that has several
    page_url = models.TextField(blank=True)  # from the second on

    class Meta:
        constraints = [models.UniqueConstraint(fields=["article", "step"], name="one_job_per_step")]
        indexes = [
            models.Index(fields=["step", "owner", "priority", "due_at"], name="jobs_in_order"),
            models.Index(fields=["site", "step", "due_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.step} {self.article}"


class Chore(models.Model):
    """A whole-site task, such as retraining, that is running or has failed. The row goes when it succeeds."""

    name = models.CharField(max_length=50, primary_key=True)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class Activity(models.Model):
    """When a queue's steps last got something done, with or without Celery. The id is `Queue.number`."""

    at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "activity"

    def __str__(self) -> str:
        return str(self.at)


class Restoration(models.Model):
    """The one row that changes each time a backup is restored."""

    token = models.UUIDField()

    def __str__(self) -> str:
        return str(self.token)
