"""Finds that two addresses are one article, once the page has named its canonical address."""

from urllib.parse import urlsplit

from aggregator.addresses import article_key
from aggregator.models import Article


def adopt_canonical(article: Article, canonical: str) -> None:
    """Call it after the page's text is stored. `canonical` must be on the site that served the page."""
    key, parts = article_key(canonical), urlsplit(canonical)
    if key == article.twin_key or not (parts.path.strip("/") or parts.query):
        return
    # Some sites give every page the same canonical address, and a wrong fold would hide news.
    claimants = Article.objects.filter(scope=article.scope, twin_key=key).exclude(title=article.title)
    if not claimants.exclude(
        body__html=Article.objects.filter(pk=article.pk).values("body__html")[:1]
    ).exists():
        Article.objects.filter(pk=article.pk).update(twin_key=key)
