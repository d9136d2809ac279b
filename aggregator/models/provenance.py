"""Where an article's text came from and how it has changed, so that it can be fetched or chosen again."""

from collections.abc import Collection

from django.db import models

from aggregator.models.articles import Article


class ProvenanceQuerySet(models.QuerySet["Provenance"]):
    def of(self, article_ids: Collection[int]) -> dict[int, "Provenance"]:
        """Each article's row, by its id. It is blank and unsaved if the article has none yet."""
        stored = self.in_bulk(article_ids)
        return {pk: stored.get(pk) or Provenance(article_id=pk) for pk in article_ids}

    def store(self, rows: Collection["Provenance"]) -> None:
        """Call it with the articles locked."""
        fields = [field.name for field in Provenance._meta.fields if not field.primary_key]
        self.bulk_create(rows, update_conflicts=True, unique_fields=["article"], update_fields=fields)


class Provenance(models.Model):
    """An article has one once its page was tried, its feed changed it, or its kind of text was chosen."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="provenance")

    # What the feed gave, kept while the page's text or title stands in its place.
    feed_html = models.TextField(blank=True)
    feed_title = models.CharField(max_length=500, blank=True)
    # Whether the feed's text would have served alone. Noted only where a feed's owner has overruled that.
    feed_is_enough = models.BooleanField(null=True)

    host = models.CharField(max_length=255, blank=True)  # that served the page, after redirects
    # Only if there are several: [{"url", "html"}]. The first also has the "title" and "date" that the others
    # must agree with. Until the last has been read, its "html" is None, and it may have an "error".
    pages = models.JSONField(default=list)
    fetch_error = models.TextField(blank=True)  # why the latest fetch was of no use

    updated_at = models.DateTimeField(null=True)  # when the publisher last changed the text
    additions = models.JSONField(default=dict)  # the sentences that updates brought: {sentence: ISO time}
    added_at = models.DateTimeField(null=True)  # the latest of those times
    rechecked_at = models.DateTimeField(null=True)  # when the page was last due because its item changed
    idle_rechecks = models.PositiveSmallIntegerField(default=0)  # since one of those found news

    objects = ProvenanceQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["added_at"], condition=models.Q(added_at__isnull=False), name="lately_grown")
        ]

    def __str__(self) -> str:
        return str(self.article)

    @property
    def missing_page(self) -> dict[str, str] | None:
        """The page at which the article goes on, if its text here stops short."""
        return self.pages[-1] if self.pages and self.pages[-1]["html"] is None else None
