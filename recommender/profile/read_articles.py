"""Which articles of the window a reader has read or opened.

After "mark all read" that is tens of thousands. So many are kept in memory, and only those that the log of
touches names are looked up again.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from accounts.models import User
from aggregator.models import Article
from database.prepared import prepared
from reading.marks import is_marked_read
from reading.models import Click, Mark
from recommender.arrays import Ids
from recommender.cache import BoundedCache
from stories.counting.touches import Place, end_of_log, oldest_touch, touched_by

WORTH_KEEPING = 500  # marks; fewer are as quick to read again
REMEMBERED_READERS = 64  # at 8 bytes a mark


class _Marks(NamedTuple):
    ids: Ids  # sorted
    first_id: int
    place: Place
    oldest_touch: int  # while it is there, the log has lost none


_kept: BoundedCache[int, _Marks] = BoundedCache(REMEMBERED_READERS)


def read_from(reader: User, first_id: int) -> Ids:
    """The ids from `first_id` on. One that was both opened and marked read comes twice."""
    return np.concatenate([_marked(reader, first_id), np.array(_opened(reader, first_id), np.int64)])


def _marked(reader: User, first_id: int) -> Ids:
    known, place, oldest = _kept.get(reader.pk), end_of_log(), oldest_touch()
    if (
        known
        and known.first_id <= first_id
        and known.oldest_touch == oldest
        and (touched := touched_by(f"reader:{reader.pk}", known.place, place)) is not None
    ):
        ids = known.ids
        if touched:
            marked = np.array(_marked_among(reader, touched), np.int64)
            ids = np.sort(np.concatenate([ids[~np.isin(ids, list(touched))], marked]), kind="stable")
        ids = ids[np.searchsorted(ids, first_id) :]
    else:
        ids = np.sort(np.array(_marked_from(reader, first_id), np.int64))
    if oldest and len(ids) >= WORTH_KEEPING:
        _kept.update({reader.pk: _Marks(ids, first_id, place, oldest)})
    return ids


@prepared
def _marked_from(reader: User, first_id: int) -> QuerySet[Mark, int]:
    marks = Mark.objects.filter(reader=reader.pk, read_at__isnull=False, article__gte=first_id)
    return marks.values_list("article", flat=True)


@prepared
def _marked_among(reader: User, ids: Collection[int]) -> QuerySet[Article, int]:
    return Article.objects.filter(is_marked_read(reader), pk__in=ids).values_list("pk", flat=True)


@prepared
def _opened(reader: User, first_id: int) -> QuerySet[Click, int]:
    clicks = Click.objects.filter(reader=reader.pk, article__gte=first_id)
    return clicks.order_by("article").values_list("article", flat=True)
