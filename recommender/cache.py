"""Caches in each process's memory. A key names what never changes, or its value is checked on each use."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from threading import Lock
from typing import Generic, Protocol, TypeVar

from django.dispatch import receiver

from aggregator.signals import database_swapped

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Clearable(Protocol):
    def clear(self) -> None: ...


_caches: list[Clearable] = []
forgettable = _caches.append  # adds to what `forget_caches` clears


class BoundedCache(Generic[K, V]):
    """Keeps the most recently used values, and loads the others in one go."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[K, V] = OrderedDict()
        self._lock = Lock()
        forgettable(self)

    def get_many(self, keys: Sequence[K], load: Callable[[list[K]], Iterable[tuple[K, V]]]) -> dict[K, V]:
        """The value of each key, calling `load` once for those not held. One that it omits is left out."""
        with self._lock:
            found = {key: value for key in keys if (value := self._values.get(key)) is not None}
            for key in found:
                self._values.move_to_end(key)
        if len(found) < len(keys) and (missing := [key for key in keys if key not in found]):
            loaded = dict(load(missing))
            found |= loaded
            self.update(loaded)
        return found

    def get(self, key: K) -> V | None:
        return self.get_many([key], lambda _: ()).get(key)

    def update(self, values: Mapping[K, V]) -> None:
        with self._lock:
            self._values.update(values)
            while len(self._values) > self._size:
                self._values.popitem(last=False)

    def clear(self) -> None:
        with self._lock:
            self._values.clear()


@receiver(database_swapped)
def forget_caches(**signal: object) -> None:
    for cache in _caches:
        cache.clear()
