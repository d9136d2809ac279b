import time

from pipeline.step import Step
from recommender.training import languages_due, retrain

# Seconds between looks. Without a pause, a first import would retrain after every batch.
PAUSE = 60


class Train(Step):
    """Keeps each language's topic model up to date."""

    _next_look = 0.0

    def backlog(self) -> int:
        return 0  # nothing waits for it, and `close` has the last look

    def advance(self) -> int:
        if time.monotonic() >= self._next_look:
            self.close()
            self._next_look = time.monotonic() + PAUSE
        return 0

    def close(self) -> None:
        for lang in languages_due():
            retrain(lang)
