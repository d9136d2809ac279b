"""Cursor pagination, whose pages neither repeat nor skip while new rows arrive."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Generic, NamedTuple, TypeVar

from django.core.exceptions import BadRequest
from django.db.models import Model, Q, QuerySet

PAGE_LENGTH = 30
EPOCH, MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)

Row = TypeVar("Row", bound=Model)
Rows = TypeVar("Rows", bound=QuerySet)


class Position(NamedTuple):
    """It names a row, so it serves in both directions."""

    moment: datetime
    pk: int

    @property
    def cursor(self) -> str:
        return f"{as_microseconds(self.moment)}_{self.pk}"


@dataclass(frozen=True)
class ListPage(Generic[Row]):
    rows: list[Row]
    older: str  # the cursor of the next page, if there is one


def newest_first(
    rows: QuerySet[Row], time_field: str, cursor: str, length: int = PAGE_LENGTH
) -> ListPage[Row]:
    return page_after(rows, time_field, cursor, length, oldest_first=False)


def page_after(
    rows: QuerySet[Row], time_field: str, cursor: str, length: int = PAGE_LENGTH, *, oldest_first: bool
) -> ListPage[Row]:
    found = list(in_order_after(rows, time_field, position_of(cursor), oldest_first)[: length + 1])
    return ListPage(found[:length], cursor_of(found[length - 1], time_field) if len(found) > length else "")


def in_order_after(rows: Rows, time_field: str, position: Position | None, oldest_first: bool) -> Rows:
    beyond, sign = ("gt", "") if oldest_first else ("lt", "-")
    if position:
        is_beyond = Q(**{f"{time_field}__{beyond}": position.moment}) | Q(**{f"pk__{beyond}": position.pk})
        rows = rows.filter(is_beyond, **{f"{time_field}__{beyond}e": position.moment})
    return rows.order_by(f"{sign}{time_field}", f"{sign}pk")


def position_of(cursor: str) -> Position | None:
    """None for the start of a list."""
    if not cursor:
        return None
    try:
        microseconds, pk = map(int, cursor.split("_"))
        return Position(from_microseconds(microseconds), pk)
    except (ValueError, OverflowError):
        raise BadRequest("That is not a place in the list.") from None


def cursor_of(row: Model, time_field: str) -> str:
    return Position(getattr(row, time_field), row.pk).cursor


def as_microseconds(moment: datetime) -> int:
    return (moment - EPOCH) // MICROSECOND


def from_microseconds(count: int) -> datetime:
    return EPOCH + count * MICROSECOND
