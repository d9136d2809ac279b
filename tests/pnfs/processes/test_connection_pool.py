from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from pnfs.processes.connection_pool import ConnectionPool


@pytest.fixture
def used(db):
    """The connection of each request."""
    yield (found := [])
    for database in found:
        database.close()


def pool_for(used, meanwhile=lambda database: None):
    def application(_environ, _start_response):
        used.append(database := connections["default"])
        with database.cursor() as cursor:
            cursor.execute("SELECT 1")
        meanwhile(database)

    return ConnectionPool(application, most_idle=2)


def request_at_once(pool, count):
    with ThreadPoolExecutor(count) as threads:
        list(threads.map(pool, [{}] * count, [None] * count))


def test_requests_in_a_row_share_one_connection_whatever_their_thread(used):
    opened = []
    pool = pool_for(used, lambda database: opened.append(database.connection))
    for _ in range(3):
        request_at_once(pool, 1)
    assert opened[0] is opened[1] is opened[2]


def test_requests_at_once_have_one_each_and_only_a_few_stay_open(used):
    all_inside = Barrier(4)
    request_at_once(pool_for(used, lambda _: all_inside.wait(60)), 4)
    assert len(set(used)) == 4
    assert sum(database.connection is not None for database in used) == 2


def test_a_connection_that_is_left_in_a_transaction_is_not_lent_again(used):
    pool = pool_for(used, lambda database: database.set_autocommit(False))
    request_at_once(pool, 1)
    request_at_once(pool, 1)
    assert used[0] is not used[1] and used[0].connection is None
