import time

from pipeline.step import Step
from recommender.site_blend import is_due, learn_from_impressions

PAUSE = 60  # seconds between looks


class Refit(Step):
    """Learns the blend's weights, and what is popular, from the site's impressions."""

    _next_look = 0.0

    def backlog(self) -> int:
        return 0  # nothing waits for it

    def advance(self) -> int:
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + PAUSE
            if is_due():
                learn_from_impressions()
        return 0
