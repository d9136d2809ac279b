"""What a reader files and writes: tags, highlights and notes. Also what they have just let go of."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from aggregator.models import Article


class Tag(models.Model):
    """One of a reader's labels. While it is on no article it is not shown, and only waits for an undo."""

    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=60)  # as the reader wrote it
    key = models.TextField()  # see `tags.key_of`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "key"], name="one_tag")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tag", args=[self.pk])


class Tagging(models.Model):
    """A tag on an article, and so on its twins."""

    tag = models.ForeignKey(Tag, models.CASCADE, related_name="taggings", db_index=False)
    article = models.ForeignKey(Article, models.CASCADE, related_name="taggings", db_index=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["article", "tag"], name="one_tagging")]
        indexes = [models.Index(fields=["tag", "at"])]

    def __str__(self) -> str:
        return f"{self.tag} on {self.article}"


class Highlight(models.Model):
    """A passage that a reader marked, with their note on it. With no `quote`, it is a note on the article.

    It is anchored as the W3C's TextQuoteSelector is: by its words, and those on either side.
    """

    reader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="highlights", db_index=False
    )
    article = models.ForeignKey(Article, models.CASCADE, related_name="highlights")
    quote = models.TextField(blank=True)
    prefix = models.TextField(blank=True)
    suffix = models.TextField(blank=True)
    position = models.PositiveIntegerField(default=0)  # in the text as it was then; only for ordering
    note = models.TextField(blank=True)
    words = models.TextField()  # the search keys of the quote and the note
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["reader", "created_at"])]

    def __str__(self) -> str:
        return self.quote or self.note


class Reprieve(models.Model):
    """Keeps an article from pruning while its reader can still undo letting go of it."""

    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.article} for {self.reader}"
