"""What follows the replacing of a feed, in whichever view or step it happens."""

from typing import Any

from django.apps import AppConfig

from aggregator.signals import feed_replaced


class WatchingConfig(AppConfig):
    name = "watching"

    def ready(self) -> None:
        feed_replaced.connect(_move_searches)


def _move_searches(old: Any, new: Any, **_: Any) -> None:
    from watching.watches.references import replace_feed

    replace_feed(old, new)
