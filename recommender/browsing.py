"""Paging through For you for a program, whose fetching a card does not mean that anyone passed it over."""

from django.utils import timezone

from accounts.models import User
from recommender.front_page import FrontPage
from recommender.impressions import MOST_SHOWN, ONE_VISIT, shown_up_to
from recommender.models import Cursor


def cursor_after(reader: User, page: FrontPage, after: int | None) -> int | None:
    """For a page that was not recorded. Nothing is written while the page stays the same."""
    shown = [*shown_up_to(reader, after), *(pick.article.pk for pick in page.tracked + page.picked)]
    if not page.picked or len(page.picked) < reader.picked_count or len(shown) >= MOST_SHOWN:
        return None
    now = timezone.now()
    same = Cursor.objects.filter(reader=reader, at__gt=now - ONE_VISIT, shown=shown).first()
    return (same or Cursor.objects.create(reader=reader, at=now, shown=shown)).pk
