"""Keeps a link list's new articles from readers until the news filter has seen their pages.

Meanwhile an entry names its article as `candidate`, and nothing shows an article that no entry carries. A
refused link keeps its entry, as a pruned article does, so that it is not fetched again.
"""

from collections.abc import Collection, Mapping
from datetime import datetime, time, timedelta

from django.conf import settings
from django.db.models import F, Q

from aggregator.articles.change_log import note_changed
from aggregator.articles.items.entries import EARLIEST_DATE, Listing
from aggregator.articles.pages.reading import FetchedPage, NotAnArticle
from aggregator.dates import parse_date
from aggregator.fetching.errors import FetchError
from aggregator.models import Article, Entry, Feed
from aggregator.news_filter.overlap import share_found

USUAL_ARRIVALS = 3  # at one poll. More, if they are also most of the list, were not all published just now


def hold(feed: Feed, listing: Listing, arrived: Collection[Article], since: datetime) -> None:
    """Hide the articles that this poll created, and date them. Call it in the poll's transaction."""
    new = [article for article in arrived if article.first_seen >= since]
    undated = set(feed.entries.filter(article__in=new, claimed_date=None).values_list("article", flat=True))
    is_backlog = not listing.known or len(new) > max(USUAL_ARRIVALS, len(listing.known))
    for article in new:
        is_of_today = article.published.time() == time() and article.published.date() == since.date()
        if is_backlog and article.pk in undated:
            article.published -= timedelta(days=settings.PNFS_WINDOW_DAYS)
        elif is_of_today and not is_backlog:
            article.published = article.first_seen
    Article.objects.bulk_update(new, ["published"])
    # Another of the house's lists may have brought one first.
    held_elsewhere = Entry.objects.filter(candidate__isnull=False).values("candidate")
    waiting = feed.entries.filter(Q(article__in=new) | Q(article__in=held_elsewhere))
    waiting.update(candidate=F("article"), article=None)


def admit(pages: Mapping[int, FetchedPage]) -> list[Article]:
    """Give the links among these their pages' dates and fuller headlines. Returns those now shown."""
    shown = _show(pages)
    entries = Entry.objects.filter(article__in=pages)
    if not (listed := list(entries.exclude(feed__link_paths="").values_list("article", flat=True))):
        return shown
    in_lists = Article.objects.filter(pk__in=listed)
    # What a real feed says of an article stands.
    for article in in_lists.exclude(pk__in=entries.filter(feed__link_paths="").values("article")):
        page = pages[article.pk].content
        if len(page.title) > len(article.title) - 2 and (share_found(article.title, page.title) or 0) >= 0.7:
            article.title = page.title
        if (date := parse_date(page.metadata.date)) and date > EARLIEST_DATE:
            article.published = min(date, article.first_seen)
        article.teaser = article.teaser or page.metadata.description
        article.save(update_fields=["title", "teaser", "published"])
    return shown


def settle(failures: Mapping[int, FetchError]) -> list[Article]:
    """Drop the held links that led to no article. Those behind a wall or a fault keep their headline.

    Returns those now shown. Call it inside `changing_articles`.
    """
    duds = [pk for pk, why in failures.items() if isinstance(why, NotAnArticle) or why.status in (404, 410)]
    held = Entry.objects.filter(candidate__in=duds).values("candidate")
    if dropped := list(Article.objects.filter(pk__in=held, entries=None).values_list("pk", flat=True)):
        Article.objects.filter(pk__in=dropped).delete()
    shown = _show(failures)
    note_changed([*dropped, *(article.pk for article in shown)])
    return shown


def _show(article_ids: Collection[int]) -> list[Article]:
    held = Entry.objects.filter(candidate__in=article_ids)
    if not (ids := list(held.values_list("candidate", flat=True))):
        return []
    held.update(article=F("candidate"), candidate=None)
    return list(Article.objects.filter(pk__in=ids))
