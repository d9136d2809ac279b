"""Who is asking. Every view needs a signed-in reader unless it says otherwise."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase

from accounts.models import Reader, User
from aggregator.feeds.shelf import ShelvedFeed, shelf_of
from aggregator.models import Article, Feed
from database.prepared import prepared

PREFETCH_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")


class ReaderRequest(HttpRequest):
    user: User


def admin_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def checked(request: ReaderRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request, **kwargs)

    return checked


def is_a_persons_visit(request: HttpRequest) -> bool:
    """Whether someone opened the page, as opposed to a prefetch or another site's <img>."""
    purposes = " ".join(request.headers.get(name, "") for name in PREFETCH_HEADERS).lower()
    is_embedded = request.headers.get("Sec-Fetch-Dest", "document") not in ("document", "empty")
    return request.method == "GET" and not (is_embedded or "prefetch" in purposes or "preview" in purposes)


def article_or_404(request: HttpRequest, pk: int) -> Article:
    for article in _visible_article(request.user, pk):
        return article
    raise Http404


@prepared
def _visible_article(reader: Reader, pk: int) -> QuerySet[Article]:
    return Article.objects.visible_to(reader).filter(pk=pk)


def feed_or_404(request: HttpRequest, pk: int) -> ShelvedFeed:
    for item in shelf_of(request.user, Feed.objects.filter(pk=pk)):
        return item
    raise Http404


def managed_feed_or_403(request: HttpRequest, pk: int) -> ShelvedFeed:
    if not (item := feed_or_404(request, pk)).manages:
        raise PermissionDenied
    return item
