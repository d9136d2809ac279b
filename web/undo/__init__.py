"""Offers to take back an action: exactly that one, and nothing that has been done since."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timedelta

import msgspec
from django.apps import apps
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Reader, User, digest_of, id_of
from aggregator.markup.plain_text import one_line
from database.prepared import prepared
from reading.highlights.store import check_highlight_count
from reading.locking import in_turn
from reading.models import Highlight, Mute, Tagging
from reading.tags import check_tag_count
from recommender.models import Keyword
from recommender.profile import interests
from stories.listing import muting
from watching.following.editing import check_follow_count
from watching.models.following import Follow
from watching.models.watches import Watch
from watching.watches.editing import settle_after_undo
from web.access import ReaderRequest
from web.models import UndoOffer
from web.undo.reprieves import reprieve
from web.undo.row_changes import Change, Watched, noting, reverse

LIFETIME = timedelta(hours=1)
REPEAT_WITHIN = timedelta(minutes=1)
MOST_OFFERS, MOST_SHOWN, LONGEST_LABEL, LONGEST_TITLE = 50, 3, 200, 40
# Putting a row back must not take a reader past a limit.
LIMITS = {
    Keyword._meta.label: interests.check_keyword_count,
    Mute._meta.label: muting.check_mute_count,
    Follow._meta.label: check_follow_count,
    Tagging._meta.label: check_tag_count,
    Highlight._meta.label: check_highlight_count,
}


def short(title: str) -> str:
    """A headline as a label quotes it."""
    return one_line(title, LONGEST_TITLE)


@contextmanager
def offering(request: ReaderRequest, label: str, *watched: Watched) -> Iterator[None]:
    """Runs the block as one transaction, and offers to undo what it did to the rows that are `watched`."""
    changes: list[Change] = []
    with in_turn(request.user):
        with recording(request.user, changes, *watched):
            yield
        offer(request, label, changes)


@contextmanager
def recording(reader: User, changes: list[Change], *watched: Watched) -> Iterator[None]:
    """One transaction of an action that is too large for one. `offer` takes the `changes` of them all."""
    with in_turn(reader), ExitStack() as stack:
        for each in watched:
            stack.enter_context(noting(each, changes))
        yield


def offer(request: ReaderRequest, label: str, changes: list[Change]) -> None:
    """A repeated press, which changes nothing, is given the offer of the first."""
    offers, label, now = _offers_of(request), one_line(label, LONGEST_LABEL), timezone.now()
    made: UndoOffer | None
    if changes:
        made = request.user.undo_offers.create(
            label=label, changes=msgspec.to_builtins(changes), expires_at=now + LIFETIME
        )
        reprieve(request.user, changes, made.expires_at)
        UndoOffer.objects.filter(expires_at__lte=now).delete()
        offers.filter(pk__in=list(offers.values_list("pk", flat=True)[MOST_OFFERS:])).delete()
    else:
        made = offers.filter(label=label, expires_at__gt=now + LIFETIME - REPEAT_WITHIN).first()
    if not made:
        messages.success(request, _("There was nothing to change."))
    elif "HX-Request" in request.headers:
        request.undo_offer = made  # type: ignore[attr-defined]
    else:
        show_on_next_page(request, [made.pk])


def show_on_next_page(request: HttpRequest, ids: Collection[int]) -> None:
    _offers_of(request).filter(pk__in=ids).update(waiting_for=_browser(request))


def to_show(request: HttpRequest) -> list[UndoOffer]:
    """Oldest first. An answer in place has its own action's offer, and a page those that wait for it."""
    if "HX-Request" in request.headers:
        return [request.undo_offer] if hasattr(request, "undo_offer") else []
    if not (hasattr(request, "user") and request.user.is_authenticated):
        return []
    if waiting := _waiting(request.user, timezone.now(), _browser(request)):
        with suppress(OperationalError):  # a full disk must not stop anyone reading
            UndoOffer.objects.filter(pk__in=[each.pk for each in waiting]).update(waiting_for="")
    return waiting[::-1]


def take_back(request: ReaderRequest, offer_id: int) -> None:
    """Undoes the action, and tells the reader how far that was possible."""
    try:
        with in_turn(request.user):
            if not (found := _offers_of(request).filter(pk=offer_id).first()):
                raise ValidationError(_("That can no longer be undone."))
            changes = msgspec.convert(found.changes, list[Change])
            if {change.model for change in changes} - {model._meta.label for model in apps.get_models()}:
                raise ValidationError(_("That can no longer be undone."))  # it was done before an upgrade
            undone = sum(reverse(change) for change in reversed(changes))
            for model in LIMITS.keys() & {change.model for change in changes}:
                LIMITS[model](request.user)
            for change in changes:
                if change.model == Watch._meta.label and change.before:
                    settle_after_undo(request.user, change.ids, change.before)
            found.delete()
    except ValidationError as error:
        messages.warning(request, error.messages[0])
        return
    if undone == sum(len(change.ids) for change in changes):
        messages.success(request, _("Undone."))
    elif undone:
        messages.warning(request, _("Undone, except for what has changed again since."))
    else:
        messages.warning(request, _("That has changed again since, so it was left as it is."))


def _offers_of(request: HttpRequest) -> QuerySet[UndoOffer]:
    return _open_offers(request.user, timezone.now())


def _open_offers(reader: Reader, now: datetime) -> QuerySet[UndoOffer]:
    """Newest first."""
    return UndoOffer.objects.filter(reader=id_of(reader), expires_at__gt=now).defer("changes").order_by("-pk")


@prepared
def _waiting(reader: Reader, now: datetime, browser: str) -> QuerySet[UndoOffer]:
    return _open_offers(reader, now).filter(waiting_for=browser)[:MOST_SHOWN]


def _browser(request: HttpRequest) -> str:
    return digest_of(request.session.session_key or "")
