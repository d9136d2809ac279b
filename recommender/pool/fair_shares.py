"""Decides which articles the index gives up when the window has more than it may hold.

The house and the readers have room of their own, so no private feed takes any from a house feed. Within one
owner's room, the busiest feeds lose their oldest articles, and a quiet feed loses none.
"""

import numpy as np

from recommender.arrays import Floats, Ids, Mask, times_before

HOUSE = 0  # as an owner
HOUSE_ROWS = 50_000
ONE_READERS_ROWS, ALL_READERS_ROWS = 20_000, 40_000


def within_shares(owners: Ids, feeds: Ids, published: Floats) -> Mask:
    """The rows to keep. Of two that are equal in all else, the later stays."""
    kept, is_private = np.ones(len(owners), bool), owners != HOUSE
    for rows, of_one, of_all in (
        (np.flatnonzero(~is_private), HOUSE_ROWS, HOUSE_ROWS),
        (np.flatnonzero(is_private), ONE_READERS_ROWS, ALL_READERS_ROWS),
    ):
        if len(rows) > of_one:
            rows = rows[np.argsort(published[rows], kind="stable")[::-1]]
            rows = rows[np.argsort(times_before(feeds[rows]), kind="stable")]  # the feeds take turns
            turns = times_before(owners[rows])  # and so do their owners
            kept[rows[turns >= of_one]] = False
            kept[rows[np.argsort(turns, kind="stable")[of_all:]]] = False
    return kept
