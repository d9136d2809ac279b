from django.conf import settings
from django.db import models
from django.utils import timezone

from aggregator.topics import Topic

MAX_KEYWORD_LENGTH = 100


class TopicModel(models.Model):
    """One language's trained classifier. It is replaced, never edited, so its id is a cache key."""

    lang = models.CharField(max_length=8, db_index=True)
    arrays = models.BinaryField()  # an .npz file
    labelled_count = models.PositiveIntegerField()  # how many labelled entries there were to learn from
    trained_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.lang


class ChosenTopic(models.Model):
    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chosen_topics")
    topic = models.CharField(max_length=20, choices=Topic)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "topic"], name="one_choice_per_topic")]

    def __str__(self) -> str:
        return self.topic


class Keyword(models.Model):
    """A keyword that a reader typed or removed. Learned ones are derived from clicks, and not stored."""

    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="keywords")
    text = models.TextField()
    key = models.TextField()  # the text, case-folded
    typed = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    # What a removed keyword silences. Stored, because a word's term can depend on the sentence it came from.
    terms = models.JSONField(default=list)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "key"], name="one_keyword")]

    def __str__(self) -> str:
        return self.text
