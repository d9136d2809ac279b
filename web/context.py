"""What every template can use."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.invitations import may_register
from aggregator.topics import Topic
from watching.alerts.outbox import failing_channels
from watching.following.whereabouts import Whereabouts
from web import undo
from web.access import is_a_persons_visit
from web.card_words import card_words
from web.links import page_of_the_form


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "topics": Topic.choices,
        "signup_is_open": may_register(""),
        "oidc_name": settings.PNFS_OIDC_ISSUER and settings.PNFS_OIDC_NAME,
        "is_demo": settings.PNFS_DEMO,
        "is_offline_copy": "X-Offline-Copy" in request.headers,
        "has_toasts": _has_toasts(request),
        "failing_channels": lambda: failing_channels(request.user),
        "followed_stories": SimpleLazyObject(partial(_followed_stories, request)),
        "undo_offers": partial(undo.to_show, request),
        "page_of_the_form": partial(page_of_the_form, request),
        "words": card_words,
    }


def _followed_stories(request: HttpRequest) -> frozenset[int]:
    return Whereabouts(request.user).followed_keys if request.user.is_authenticated else frozenset()


def _has_toasts(request: HttpRequest) -> bool:
    """Whether to show waiting messages. Each shows once, so a poll or a prefetch must not use it up."""
    is_unseen = "HX-Request" in request.headers or "X-Offline-Copy" in request.headers
    return request.method == "POST" or (is_a_persons_visit(request) and not is_unseen)
