"""A cache for the lookups that are made once for every word of every article."""

from collections.abc import Callable
from typing import TypeVar

from language.words import CACHED_WORDS

Result = TypeVar("Result")


class Memo(dict[str, Result]):
    """Starts afresh when full, so that a hit need not keep the order of use as `lru_cache` does."""

    def __init__(self, compute: Callable[[str], Result]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> Result:
        if len(self) >= CACHED_WORDS:
            self.clear()
        result = self[word] = self._compute(word)
        return result
