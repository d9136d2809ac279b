import time

from pipeline.step import Step
from stories.stored_correlations import rebuild_if_due

PAUSE = 60  # seconds between looks


class Correlate(Step):
    """Keeps the word correlations up to date."""

    _next_look = 0.0

    def backlog(self) -> int:
        return 0  # nothing waits for it, and `close` has the last look

    def advance(self) -> int:
        if time.monotonic() >= self._next_look:
            rebuild_if_due()
            self._next_look = time.monotonic() + PAUSE
        return 0

    def close(self) -> None:
        rebuild_if_due()
