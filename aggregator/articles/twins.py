"""Finds and links twins: rows that hold the same article, and so share a `twin_key`.

They come from one address in two scopes, from two addresses with one canonical page, or from a reprint.
"""

from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.db.models.functions import Length

from accounts.models import Reader
from aggregator.addresses import article_key
from aggregator.models import Article
from database.prepared import prepared


def fullest_twin(article: Article, reader: Reader) -> Article:
    """The twin with the most text. A reader's paid feed may have all of what the house has in part."""
    if article.origin != Article.Origin.EXCERPT:
        return article
    return next(iter(_fullest(reader, article.url_key)), article)


@prepared
def _fullest(reader: Reader, url_key: str) -> QuerySet[Article]:
    twins = Article.objects.visible_to(reader).filter(url_key=url_key).exclude(origin=Article.Origin.EXCERPT)
    return twins.order_by(Length("body__html").desc(), "pk")[:1]


def reprints_of(article: Article, reader: Reader) -> list[Article]:
    """The article's twins at other addresses."""
    twins = _elsewhere(reader, article.twin_key, article.url_key, article.url)
    return list({twin.url: twin for twin in twins}.values())


@prepared
def _elsewhere(reader: Reader, twin_key: str, url_key: str, url: str) -> QuerySet[Article]:
    twins = Article.objects.visible_to(reader).filter(twin_key=twin_key)
    return twins.exclude(url_key=url_key).exclude(url=url).order_by("-pk")[:50]


def adopt_canonical(article: Article, canonical: str) -> None:
    """Make the article a twin of those with the same canonical address.

    Call it after the page's text is stored. `canonical` must be on the site that served the page.
    """
    key, parts = article_key(canonical), urlsplit(canonical)
    if key == article.twin_key or not (parts.path.strip("/") or parts.query):
        return
    # Some sites give every page the same canonical address, and a wrong twin would hide news.
    twins = Article.objects.filter(scope=article.scope, twin_key=key, is_expired=False)
    claimants = twins.exclude(title=article.title)
    if not claimants.exclude(
        body__html=Article.objects.filter(pk=article.pk).values("body__html")[:1]
    ).exists():
        same = twins.values_list("url", flat=True).first()
        Article.objects.filter(pk=article.pk).update(twin_key=key, url=same or article.url)
