"""Next and previous, within the list that an article was opened from.

A list in order of time is walked from the `Place` in the article's address, and only when the reader asks.
A ranked one, such as For you, would come out differently a second time, so the address carries its ids.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from aggregator.models import Article
from database.prepared import prepared
from stories.listing.cards import Card
from web.access import ReaderRequest
from web.parameters import ids_in
from web.views.lists.places import Place

LONGEST_TRAIL = 60  # ids in an address


@dataclass(frozen=True)
class Steps:
    """The addresses that lead on from an article."""

    to_list: str
    previous: str = ""
    next: str = ""
    more: str = ""  # where the list goes on, after the last article that the address names


def lay_trail(request: HttpRequest, cards: Sequence[Card], more: Mapping[str, object] | None = None) -> None:
    """Has each card's link carry the page's articles in order. `more` leads to any next page."""
    ids, page = [str(card.article.pk) for card in cards], request.get_full_path()
    onward = {**request.GET.dict(), **(more or {})}.items()

    @cache  # the cards of a short page all have the same
    def trail_from(start: int) -> str:
        trail = {"from": page, "among": ",".join(ids[start : start + LONGEST_TRAIL])}
        if start + LONGEST_TRAIL < len(ids):
            trail["more"] = f"{page}#a{ids[start + LONGEST_TRAIL - 1]}"
        elif more:
            trail["more"] = f"{request.path}?{urlencode({name: value for name, value in onward if value})}"
        return urlencode(trail, safe="/,")

    for position, card in enumerate(cards):
        card.trail = trail_from(max(0, min(position - LONGEST_TRAIL // 4, len(ids) - LONGEST_TRAIL)))


def steps_from(request: ReaderRequest, pk: int) -> Steps | None:
    """None if the article was opened from no list."""
    if "at" in request.GET:
        place, query = Place.named_in(request.user, request.GET), request.GET.urlencode()
        previous, following = (f"{reverse(name)}?{query}" for name in ("previous_article", "next_article"))
        return Steps(f"{place.listing.address}#a{pk}", previous, following)
    trail = ids_in(request.GET, "among")[:LONGEST_TRAIL]
    if pk not in trail or not (page := _own_page(request.GET.get("from", ""))):
        return None
    still_there = set(_visible_among(request.user, trail))

    def first_of(ids: list[int]) -> str:
        found = next((each for each in ids if each in still_there), None)
        return f"{reverse('article', args=[found])}?{request.GET.urlencode(safe='/,')}" if found else ""

    position, more = trail.index(pk), _own_page(request.GET.get("more", ""))
    return Steps(f"{page}#a{pk}", first_of(trail[:position][::-1]), first_of(trail[position + 1 :]), more)


@prepared
def _visible_among(reader: User, ids: Collection[int]) -> QuerySet[Article, int]:
    return Article.objects.visible_to(reader).filter(pk__in=ids).values_list("pk", flat=True)


@require_safe
def step(request: ReaderRequest, forwards: bool) -> HttpResponse:
    if not (place := Place.named_in(request.user, request.GET)).cursor:
        raise Http404
    for story in place.stories_after() if forwards else place.stories_before():
        return HttpResponseRedirect(
            f"{reverse('article', args=[story.head.pk])}?{place.query_at(story.cursor)}"
        )
    end = _("That was the last in this list.") if forwards else _("That was the first in this list.")
    messages.success(request, end)
    return HttpResponseRedirect(place.listing.address)


def _own_page(address: str) -> str:
    """The address if it is a page of this site, or else nothing."""
    is_local = address.startswith("/") and not address.startswith(("//", "/\\")) and address.isprintable()
    return address if is_local and is_valid_path(urlsplit(address).path) else ""
