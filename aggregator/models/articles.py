"""Articles, their entries in feeds, and the query conditions that say which of them a reader sees."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import connection, models
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import Reader, User, id_of
from aggregator.enclosures import Enclosure
from aggregator.links import address_of
from aggregator.markup.reporting import reporting_of
from aggregator.models.conditions import once_per_reader
from aggregator.models.feeds import Feed, FeedQuerySet, Subscription
from aggregator.models.sites import Site
from aggregator.topics import Topic
from database.prepared import prepared

# Up to this many entries, a list is quicker to sort than to pick out of all articles in order.
FEW_ENTRIES = 1000


@once_per_reader
def own_label(reader: Reader) -> Subquery:
    """The topic that the reader gives a feed of the outer query's article, or null."""
    labels = Subscription.objects.filter(reader=id_of(reader), feed__entries__article=OuterRef("pk"))
    return Subquery(labels.exclude(topic="").order_by("pk").values("topic")[:1])


@prepared
def own_labels(reader: Reader) -> "models.QuerySet[Subscription, str]":
    """The topics that the reader gives to feeds."""
    labelled = Subscription.objects.filter(reader=id_of(reader)).exclude(topic="")
    return labelled.order_by("topic").values_list("topic", flat=True).distinct()


def ids_if_small(feeds: FeedQuerySet) -> tuple[int, ...] | None:
    """The ids of feeds that have few entries between them, from which PostgreSQL can tell that they do."""
    return None if _entry_after(count=FEW_ENTRIES, feeds=feeds) else tuple(_ids(feeds=feeds))


@prepared
def _entry_after(*, count: int, feeds: FeedQuerySet) -> "models.QuerySet[Entry, int]":
    return Entry.objects.filter(feed__in=feeds).values_list("pk", flat=True)[count : count + 1]


@prepared
def _ids(*, feeds: FeedQuerySet) -> "models.QuerySet[Feed, int]":
    return feeds.order_by("pk").values_list("pk", flat=True)


@prepared
def articles_with(ids: Collection[int]) -> "models.QuerySet[Article]":
    """In any order, and whoever may see them."""
    return Article.objects.filter(pk__in=ids)


def entries_in(feeds: FeedQuerySet) -> "models.QuerySet[Entry]":
    """A subquery: the entries that these feeds have for the outer query's article."""
    # Without the sum, SQLite would look the article up in each of the feeds.
    entries = Entry.objects.alias(carrier=F("feed") + 0 if connection.vendor == "sqlite" else F("feed"))
    return entries.filter(article=OuterRef("pk"), carrier__in=feeds.values("pk"))


def pasted_scope(reader: User) -> str:
    """The scope of the articles that the reader pasted or imported."""
    return f"reader:{reader.pk}"


def _is_kept_for(reader: Reader) -> Q:
    return Q(Exists(Keepsake.objects.filter(article=OuterRef("pk"), reader=id_of(reader))))


@once_per_reader
def _is_visible(reader: Reader) -> Q:
    is_current = Q(Exists(entries_in(Feed.objects.visible_to(reader))), is_expired=False)
    return is_current | Q(pasted_by=id_of(reader)) | _is_kept_for(reader)


@once_per_reader
def is_current_for(reader: Reader) -> Q:
    """It has not expired, or the reader keeps it."""
    return Q(is_expired=False) | _is_kept_for(reader)


def is_carried_by(feeds: FeedQuerySet, reader: Reader) -> Q:
    return Q(Exists(entries_in(feeds))) & is_current_for(reader)


@once_per_reader
def _is_carried(reader: Reader) -> Q:
    return is_carried_by(Feed.objects.listed_for(reader), reader)


def _has_earlier_twin(others: "ArticleQuerySet") -> Exists:
    return Exists(others.filter(twin_key=OuterRef("twin_key"), pk__lt=OuterRef("pk")))


@once_per_reader
def _is_later_twin(reader: Reader) -> Exists:
    return _has_earlier_twin(Article.objects.carried_for(reader))


class ArticleQuerySet(models.QuerySet["Article"]):
    def visible_to(self, reader: Reader) -> "ArticleQuerySet":
        """The articles that `reader` may see. Every page and command goes through this."""
        return self.filter(_is_visible(reader))

    def carried_for(self, reader: Reader) -> "ArticleQuerySet":
        """The articles that the reader's feeds bring, leaving out the feeds that they hide."""
        return self.filter(_is_carried(reader))

    def listed_for(self, reader: Reader) -> "ArticleQuerySet":
        """What the reader's lists draw on: `carried_for`, with only the first of each set of twins."""
        return self.carried_for(reader).filter(~_is_later_twin(reader))

    def known_to_be_in(self, feeds: FeedQuerySet) -> "ArticleQuerySet":
        """A hint to the query planner that changes no result: start from these feeds, if they are small."""
        return self.starting_from(ids_if_small(feeds))

    def starting_from(self, feed_ids: Collection[int] | None) -> "ArticleQuerySet":
        """`known_to_be_in`, given the feeds' `ids_if_small`."""
        if feed_ids is None:
            return self
        return self.filter(pk__in=Entry.objects.filter(feed__in=feed_ids).values("article"))

    def once_among(self, others: "ArticleQuerySet") -> "ArticleQuerySet":
        """Without those that have an earlier twin in `others`."""
        return self.filter(~_has_earlier_twin(others))

    def in_topic(self, topic: str, reader: Reader, labels: Collection[str]) -> "ArticleQuerySet":
        """The articles on a topic. The reader's `own_labels` on feeds come before the site's."""
        found = self if topic in labels else self.filter(topic=topic)  # which an index serves
        return (
            found.alias(shown=Coalesce(own_label(reader), "topic")).filter(shown=topic) if labels else found
        )

    def lock(self) -> None:
        """Lock the rows until the transaction ends, in order of id so that workers cannot deadlock."""
        list(self.order_by("pk").select_for_update(no_key=True).values_list("pk"))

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

    class Kind(models.TextChoices):
        ARTICLE = "article"
        AUDIO = "audio"
        VIDEO = "video"
        PICTURE = "picture"  # or a comic strip
        POST = "post"  # a few words, with no headline of their own

    scope = models.CharField(max_length=30)
    # Whose statistics, filter rules and stories it counts towards: one reader's or, if null, the house's.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    # Past its time. It exists only for the readers who have a `Keepsake` of it.
    is_expired = models.BooleanField(default=False)
    url = models.TextField(blank=True)
    url_key = models.CharField(max_length=64, db_index=True)
    # Shared by rows for one article: first `url_key`, then that of the page's canonical address.
    twin_key = models.CharField(max_length=64, db_index=True)
    # Set when a reader gave the address, and no feed did. The page then supplies the title, source and date.
    pasted_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="pasted")
    site = models.ForeignKey(Site, models.PROTECT, related_name="articles")

    title = models.CharField(max_length=500)
    source = models.CharField(max_length=300)  # who published it
    author = models.CharField(max_length=300, blank=True)
    teaser = models.CharField(max_length=400, blank=True)  # plain text from the feed, fit for visitors
    picture_url = models.TextField(blank=True)
    lang = models.CharField(max_length=8)
    # The feed's label or, failing that, the topic model's guess.
    topic = models.CharField(max_length=20, choices=Topic, blank=True)
    # The earlier of the claimed and the first-seen time.
    published = models.DateTimeField()
    first_seen = models.DateTimeField(default=timezone.now)

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ARTICLE)
    duration = models.PositiveIntegerField(default=0)  # of its audio or video in seconds, if known
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.EXCERPT)
    page_error = models.TextField(blank=True)

    objects = ArticleQuerySet.as_manager()
    other_sources: Sequence[str] = ()  # see shelf.name_sources
    icon_leads: tuple[str, str] | None = None  # the same; as `Feed.icon_leads`

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["url_key", "scope"], condition=Q(is_expired=False), name="one_article_per_scope"
            )
        ]
        indexes = [
            models.Index(fields=["published", "id"]),
            models.Index(fields=["topic", "published", "id"]),
            models.Index(fields=["published", "id"], condition=~Q(page_error=""), name="failed_pages"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return address_of("article", self.pk)


class ArticleBody(models.Model):
    """Sanitised HTML, kept apart so that lists scan narrow rows. Every article has one."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="body")
    html = models.TextField(blank=True)
    # Audio and video: [{"url", "kind"}], each with its "type", "length" and "duration" where those are known.
    enclosures = models.JSONField(default=list)
    related = models.JSONField(default=list)  # other coverage in the feed: [{"title", "url", "source"}]

    def __str__(self) -> str:
        return str(self.article)

    @property
    def files(self) -> list[Enclosure]:
        """The enclosures, each with a media type, which is the commonest of its kind if none is known."""
        usual = {"audio": "audio/mpeg", "video": "video/mp4"}
        return [
            Enclosure(**each | {"type": each.get("type") or usual[each["kind"]]}) for each in self.enclosures
        ]

    @cached_property
    def text_to_analyse(self) -> str:
        """The text without captions, bylines and boxes or, for a bare headline, the related headlines."""
        return reporting_of(self.html) or "\n".join(other["title"] for other in self.related)


class Entry(models.Model):
    """An item in a feed: links the feed to an article, and has the hashes that recognise it next time."""

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="entries")
    # Outlives its article, so that an item still in the feed does not come back.
    article = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="entries")
    # In place of `article`, while a link from a page's list has yet to prove to be one.
    candidate = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="+", db_index=False)
    publisher = models.CharField(max_length=300, blank=True)  # the source, if not the feed's own
    guid_hash = models.BigIntegerField(default=0)
    link_hash = models.BigIntegerField(default=0)
    title_hash = models.BigIntegerField(default=0)
    text_hash = models.BigIntegerField(default=0)
    claimed_date = models.DateTimeField(null=True)
    claimed_update = models.DateTimeField(null=True)  # when the feed says that the item last changed
    absent_since = models.DateTimeField(null=True)  # from the feed; noted only once the article is pruned

    class Meta:
        constraints = [models.UniqueConstraint(fields=["article", "feed"], name="one_entry_per_feed")]
        indexes = [
            models.Index(fields=["candidate"], condition=Q(candidate__isnull=False), name="held_links")
        ]

    def __str__(self) -> str:
        return f"{self.article} in {self.feed}"


class Keepsake(models.Model):
    """A reader's right to go on seeing an article that has expired, or whose feed they no longer have."""

    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["article", "reader"], name="one_keepsake")]

    def __str__(self) -> str:
        return f"{self.reader} keeps {self.article}"
