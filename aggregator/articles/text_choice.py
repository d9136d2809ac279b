"""Applies an owner's choice between a feed's text and the page, and says which pages can be fetched again."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from html import escape

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from aggregator.feeds import google_news
from aggregator.models import Article, ArticleBody, Entry, Feed, Provenance, Sample
from aggregator.models.articles import ArticleQuerySet
from aggregator.models.feeds import TextChoice
from database.prepared import prepared

# Repairs reach the articles that arrived in this time and, for a slow site, the newest however old.
RECENT, NEWEST = timedelta(days=7), 30


def recent(articles: ArticleQuerySet) -> ArticleQuerySet:
    current = articles.filter(is_expired=False)
    newest = list(current.order_by("-published", "-pk").values_list("pk", flat=True)[:NEWEST])
    return current.filter(Q(first_seen__gte=timezone.now() - RECENT) | Q(pk__in=newest))


def choices_for(article_ids: Collection[int]) -> dict[int, str]:
    """The choice for each article that has one. Where its feeds disagree, the page wins."""
    entries = Entry.objects.filter(article__in=article_ids, feed__removed_at=None, feed__text_choice__gt="")
    pairs = entries.values_list("article", "feed__text_choice")
    return dict(sorted(pairs, key=lambda pair: pair[1] == TextChoice.PAGE))


def read_from_pages(articles: QuerySet[Article]) -> list[Article]:
    """Those of the articles whose page is where their text should come from."""
    return _without_googles(_with_own_page(articles).filter(_wants_its_page()))


def is_read_from_page(article: Article) -> bool:
    """`read_from_pages`, for one."""
    return bool(_id_if_read_from_page(article.pk) and _without_googles([article]))


@prepared
def _id_if_read_from_page(pk: int) -> QuerySet[Article, int]:
    return _with_own_page(Article.objects.filter(_wants_its_page(), pk=pk)).values_list("pk", flat=True)


def _wants_its_page() -> Q:
    chosen = Entry.objects.filter(article=OuterRef("pk"), feed__removed_at=None, feed__text_choice__gt="")
    was_sought = ~Q(origin=Article.Origin.FEED) | Q(provenance__host__gt="") | Q(sample__isnull=False)
    return Q(Exists(chosen.filter(feed__text_choice=TextChoice.PAGE))) | Q(~Exists(chosen), was_sought)


def choose(feed: Feed, choice: str) -> tuple[list[Article], list[Article]]:
    """Save a feed's choice. Call it inside `changing_articles`.

    Returns its recent articles that now need their page, and those that need none and have the feed's text.
    """
    Feed.objects.filter(pk=feed.pk).update(text_choice=choice)
    carried = recent(Article.objects.filter(owner=feed.owner_id, pk__in=feed.entries.values("article")))
    carried.lock()
    articles = _without_googles(_with_own_page(carried))
    ids = [article.pk for article in articles]
    rows, choices, need_page, from_feed = Provenance.objects.of(ids), choices_for(ids), [], []
    for article in articles:
        row = rows[article.pk]
        if row.feed_is_enough is None:
            row.feed_is_enough = article.origin == Article.Origin.FEED and not row.host
        automatic = TextChoice.FEED if row.feed_is_enough else TextChoice.PAGE
        if choices.get(article.pk, automatic) == TextChoice.FEED:
            _restore_feed_text(article, row)
            from_feed.append(article)
        elif article.origin != Article.Origin.PAGE:
            need_page.append(article)
    Provenance.objects.store(rows.values())
    Sample.objects.filter(article__in=from_feed, evidence__isnull=True).delete()
    unread = [each.pk for each in need_page if not rows[each.pk].feed_is_enough]
    Article.objects.filter(pk__in=unread, kind=Article.Kind.ARTICLE).update(origin=Article.Origin.EXCERPT)
    return need_page, from_feed


def _with_own_page(articles: QuerySet[Article]) -> QuerySet[Article]:
    """Not a link blog's posts, whose address is another's article."""
    has_link = Exists(Entry.objects.filter(article=OuterRef("pk")).exclude(link_hash=0))
    linked = articles.filter(has_link | Q(pasted_by__isnull=False), is_expired=False)
    return linked.exclude(url="").order_by("pk")


def _without_googles(articles: Iterable[Article]) -> list[Article]:
    """Google's links lead nowhere."""
    return [article for article in articles if not google_news.is_its_link(article.url)]


def _restore_feed_text(article: Article, row: Provenance) -> None:
    origin = Article.Origin.FEED
    if article.origin == Article.Origin.PAGE or row.feed_html:
        # Of an article from before feeds' texts were kept, only the teaser is left.
        origin = origin if row.host else Article.Origin.EXCERPT
        ArticleBody.objects.filter(article=article).update(html=row.feed_html or escape(article.teaser))
    title = row.feed_title or article.title
    Article.objects.filter(pk=article.pk).update(origin=origin, page_error="", title=title)
    row.feed_html, row.feed_title, row.host, row.pages, row.fetch_error = "", "", "", [], ""
