"""How often something may be asked for. It is counted in the process's memory, so a read writes nothing."""

from time import time

from django.core.cache import cache

MINUTE = 60


def wait_for(name: str, most: int) -> int:
    """Counts one request. Returns 0 within `most` a minute, and past it the seconds until the next minute."""
    minute, second = divmod(int(time()), MINUTE)
    key = f"rate:{name}:{minute}"
    count = 1 if cache.add(key, 1, 2 * MINUTE) else cache.incr(key)
    return MINUTE - second if count > most else 0
