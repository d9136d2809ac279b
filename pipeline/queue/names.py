"""The Celery queues, by which the steps can be shared out among workers. Beat imports this, so it is bare."""

from enum import StrEnum, auto


class Queue(StrEnum):
    FETCHING = auto()
    ANALYSIS = auto()
    GROUPING = auto()

    @property
    def number(self) -> int:
        """The id of its `Activity` row."""
        return list(Queue).index(self) + 1
