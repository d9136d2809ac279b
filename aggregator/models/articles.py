from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone

from accounts.models import Reader
from aggregator.models.feeds import Feed
from aggregator.models.sites import Site
from aggregator.topics import Topic

HOUSE = "house"


class ArticleQuerySet(models.QuerySet["Article"]):
    def visible_to(self, reader: Reader) -> "ArticleQuerySet":
        """The articles that `reader` may see. Every page and command goes through this."""
        feeds = Feed.objects.visible_to(reader)
        return self.filter(Exists(Entry.objects.filter(article=OuterRef("pk"), feed__in=feeds)))

    def listed_for(self, reader: Reader) -> "ArticleQuerySet":
        """What the reader's lists draw on: the visible articles, each address once."""
        return self.visible_to(reader).once_among(Article.objects.visible_to(reader))

    def once_among(self, others: "ArticleQuerySet") -> "ArticleQuerySet":
        """Without those whose address an earlier row of `others` has, in another scope."""
        return self.filter(~Exists(others.filter(url_key=OuterRef("url_key"), pk__lt=OuterRef("pk"))))

    def in_window(self) -> "ArticleQuerySet":
        return self.filter(published__gte=timezone.now() - timedelta(days=settings.PNFS_WINDOW_DAYS))


class Article(models.Model):
    """One address, as one scope knows it.

    House feeds share a scope, and each private feed has its own. A row holds only what its scope's feeds
    said and what the public page shows, so a private feed cannot rewrite or leak into another's articles.
    """

    class Origin(models.TextChoices):
        PAGE = "page"
        FEED = "feed"  # the feed carried the whole text
        EXCERPT = "excerpt"  # the feed's teaser stands in for the page

    scope = models.CharField(max_length=30)
    url = models.TextField(blank=True)
    url_key = models.CharField(max_length=64)
    # Shared by rows for one article: first `url_key`, then that of the page's canonical address.
    twin_key = models.CharField(max_length=64, db_index=True)
    # Set when a reader gave the address, and no feed did. The page then supplies the title, source and date.
    pasted_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="pasted")
    site = models.ForeignKey(Site, models.PROTECT, related_name="articles")

    title = models.CharField(max_length=500)
    source = models.CharField(max_length=300)  # the publisher's name
    author = models.CharField(max_length=300, blank=True)
    teaser = models.CharField(max_length=400, blank=True)  # plain text from the feed, fit for visitors
    picture_url = models.TextField(blank=True)
    lang = models.CharField(max_length=8)
    # The feed's label or, failing that, the topic model's guess.
    topic = models.CharField(max_length=20, choices=Topic, blank=True)
    # The earlier of the claimed and the first-seen time.
    published = models.DateTimeField()
    first_seen = models.DateTimeField(default=timezone.now)

    origin = models.CharField(max_length=10, choices=Origin, default=Origin.EXCERPT)
    page_error = models.TextField(blank=True)

    objects = ArticleQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["url_key", "scope"], name="one_article_per_scope")]
        indexes = [
            models.Index(fields=["published", "id"]),
            models.Index(fields=["topic", "published", "id"]),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("article", args=[self.pk])


class ArticleBody(models.Model):
    """Sanitised HTML, kept apart so that lists scan narrow rows. Every article has one."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="body")
    html = models.TextField(blank=True)
    related = models.JSONField(
        default=list
    )  # other coverage that the feed lists: [{"title", "url", "source"}]

    def __str__(self) -> str:
        return str(self.article)


class Entry(models.Model):
    """A feed's mention of an article, with the marks by which it is known again."""

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="entries")
    # Outlives its article, so that an item still in the feed does not come back.
    article = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="entries")
    guid_mark = models.BigIntegerField(default=0)
    link_mark = models.BigIntegerField(default=0)
    title_mark = models.BigIntegerField(default=0)
    text_mark = models.BigIntegerField(default=0)
    claimed_date = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["article", "feed"], name="one_entry_per_feed")]

    def __str__(self) -> str:
        return f"{self.article} in {self.feed}"
