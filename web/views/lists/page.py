"""The page of any list, and the reader's choices of how lists are shown."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Reader, User
from aggregator.models import Article
from database.prepared import prepared
from pipeline.status.progress import progress_for
from reading.paging import newest_first
from stories.listing.cards import cards_for
from stories.listing.languages import name_of, ticked_by
from stories.listing.membership import Membership
from stories.listing.muting import has_mutes
from web.access import ReaderRequest
from web.links import back
from web.parameters import number_in
from web.views.lists.listing import FeedListing, FolderListing, Listing, listing_in
from web.views.lists.places import Place

ON_OR_OFF = {"on": True, "off": False}
CHOICES: dict[str, dict[str, Any]] = {
    "density": {value: value for value in User.Density.values},
    "oldest_first": ON_OR_OFF,
    "mark_on_scroll": ON_OR_OFF,
}


@login_not_required
def latest(request: HttpRequest, topic: str = "", pk: int | None = None) -> HttpResponse:
    folder = request.GET.get("folder", "")
    kind = FeedListing if pk is not None else FolderListing if folder else Listing
    listing = kind.as_asked(request.user, request.GET, folder if pk is None else pk, topic)
    ticked = ticked_by(request.user) if kind is Listing else []
    languages = [name_of(lang) for lang in ticked]
    return show(request, listing, languages=languages, in_others=listing.in_other_languages)


def show(request: HttpRequest, listing: Listing, **context: Any) -> HttpResponse:
    """A page of the list. Any more `context` is for its kind's own template."""
    reader, heading = request.user, listing.heading
    context |= state_of_the_site(reader)
    # Later pages keep the first one's bound, as they do not show what has arrived since.
    bound = number_in(request.GET, "upto") or context["newest_id"]
    unread_at = timezone.now() if reader.is_authenticated and reader.unread_only else None
    start = Place(listing, bound, unread_at, request.GET.get("before", ""))
    if (story := number_in(request.GET, "story")) and not reader.is_authenticated:
        # Visitors have no story pages, so this is where they find all that a card folds.
        page = newest_first(
            Membership(reader).members([story], listing.articles()), "published", start.cursor
        )
        cards, older, heading = cards_for(reader, page.rows), page.older, _("Reports of one story")
    else:
        cards, older = start.cards_after()
    context |= {"listing": listing, "heading": heading, "cards": cards, "older": older, "bound": bound}
    context |= {"topic": listing.topic, "has_mutes": has_mutes(reader)}
    return render(request, listing.template, context)


@require_POST
def choose(request: ReaderRequest) -> HttpResponse:
    """Remembers how the reader wants lists, and shows the one that they were on from its start."""
    try:
        chosen = {
            name: values[request.POST[name]] for name, values in CHOICES.items() if name in request.POST
        }
    except KeyError:
        raise BadRequest("There is no such choice.") from None
    User.objects.filter(pk=request.user.pk).update(**chosen)
    return HttpResponseRedirect(listing_in(request.user, request.POST).address)


@require_POST
def show_unread_only(request: ReaderRequest) -> HttpResponse:
    User.objects.filter(pk=request.user.pk).update(unread_only="on" in request.POST)
    return back(request)


def state_of_the_site(reader: Reader) -> dict[str, Any]:
    """What every list page needs. Call it first, so that `newest_id` is no newer than the list."""
    newest_id = max(_newest_id(), default=0)
    return {"progress": progress_for(reader), "has_admin": User.objects.has_admin, "newest_id": newest_id}


@prepared
def _newest_id() -> QuerySet[Article, int]:
    return Article.objects.order_by("-pk").values_list("pk", flat=True)[:1]
