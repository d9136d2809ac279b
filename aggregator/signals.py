"""Signals for the packages above, which keep rows in memory or name them by id."""

from django.dispatch import Signal

# Sent when row ids have come to mean other rows, as after a restore. Whatever caches by id must forget.
database_swapped = Signal()

# Sent when the feed `new` takes the place of `old`, for its owner or, if it is a house feed, for everyone.
feed_replaced = Signal()
