"""The reader's last change, kept in their session so that one click takes it back."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from reading.marks import undo_reading
from reading.visits import set_news_since
from recommender import interests
from web.access import ReaderRequest


def offer(request: HttpRequest, label: str, **state: Any) -> None:
    request.session["undo"] = {"id": secrets.token_hex(4), "label": label, "is_shown": False, **state}


@contextmanager
def editing_interests(request: ReaderRequest, label: str) -> Iterator[None]:
    before = interests.snapshot(request.user)
    with transaction.atomic():
        yield
    offer(request, label, interests=before)


def to_show(request: HttpRequest) -> dict[str, Any] | None:
    """The offer, the first time that it is asked for."""
    last: dict[str, Any] | None = request.session.get("undo")
    if not last or last["is_shown"]:
        return None
    request.session["undo"] = last | {"is_shown": True}
    return last


def take_back(request: ReaderRequest, offer_id: str) -> bool:
    last = request.session.get("undo")
    if not last or last["id"] != offer_id:
        return False
    del request.session["undo"]
    if "interests" in last:
        interests.restore(request.user, last["interests"])
    else:
        undo_reading(request.user, datetime.fromisoformat(last["read_at"]))
    if "news_since" in last:
        set_news_since(request.user, last["news_since"] and datetime.fromisoformat(last["news_since"]))
    return True
