from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts.invitations import may_register
from aggregator.topics import Topic


def site(request: HttpRequest) -> dict[str, Any]:
    return {"topics": Topic.choices, "signup_is_open": may_register(""), "is_demo": settings.PNFS_DEMO}
