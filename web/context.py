from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.invitations import may_register
from aggregator.topics import Topic
from web import undo


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "topics": Topic.choices,
        "signup_is_open": may_register(""),
        "oidc_name": settings.PNFS_OIDC_ISSUER and settings.PNFS_OIDC_NAME,
        "is_demo": settings.PNFS_DEMO,
        "is_offline_copy": "X-Offline-Copy" in request.headers,
        "undo_offer": partial(undo.to_show, request),
        # Every card has these, so they are translated once a page.
        "words": {
            "save": _("Save for later"),
            "read": _("Mark as read"),
            "actions": _("More actions"),
            "original": _("Open the original"),
            "more": _("More like this"),
            "less": _("Less like this"),
            "mute": _("Mute this source"),
        },
    }
