"""Limits on requests a minute. They are counted in Django's cache, so that a read writes no row."""

from time import time

from django.core.cache import cache

MINUTE = 60


def wait_for(name: str, most: int) -> int:
    """Counts one request. Returns 0 within `most` a minute, and past it the seconds until the next minute."""
    minute, second = divmod(int(time()), MINUTE)
    key = f"rate:{name}:{minute}"
    try:
        count = 1 if cache.add(key, 1, 2 * MINUTE) else cache.incr(key)
    except (_redis_error(), ValueError):  # Redis is away, or has just lost the count. Reading goes on
        return 0
    return MINUTE - second if count > most else 0


def _redis_error() -> type[Exception]:
    from redis import RedisError  # 7 MB, which a site without Redis is spared

    return RedisError
