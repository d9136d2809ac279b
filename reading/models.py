from django.conf import settings
from django.db import models
from django.utils import timezone

from aggregator.models import Article


class Click(models.Model):
    """The last time that a reader opened an article, filtered or at the publisher's."""

    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="clicks")
    article = models.ForeignKey(Article, models.CASCADE, related_name="clicks")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "article"], name="one_click")]
        indexes = [models.Index(fields=["reader", "at"])]

    def __str__(self) -> str:
        return f"{self.reader} opened {self.article}"
