import math
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from pnfs.processes import turnstile

pytestmark = pytest.mark.skipif(not turnstile.IS_SUPPORTED, reason="this system has no clocks for threads")


def order_of_ending(first_does):
    """Makes a second request once the first is inside."""
    is_inside, second_is_done, order = Event(), Event(), []

    def application(environ, _start_response):
        if environ["name"] == "first":
            is_inside.set()
            first_does(gate, second_is_done)
        order.append(environ["name"])
        second_is_done.set()

    gate = turnstile.Turnstile(application)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(gate, {"name": "first"}, None)
        is_inside.wait()
        gate({"name": "second"}, None)
        first.result()
    return order


def test_a_page_waits_for_one_that_is_being_computed(monkeypatch):
    monkeypatch.setattr(turnstile, "HEAD_START", math.inf)
    monkeypatch.setattr(turnstile, "GLANCE", 3600)

    def compute(gate, second_is_done):
        while not (gate._first_in_line.locked() or second_is_done.is_set()):
            pass

    assert order_of_ending(compute) == ["first", "second"]


def test_a_page_passes_one_that_waits(monkeypatch):
    monkeypatch.setattr(turnstile, "HEAD_START", math.inf)
    assert order_of_ending(lambda _, second_is_done: second_is_done.wait(60)) == ["second", "first"]


def test_a_page_passes_one_that_takes_long(monkeypatch):
    monkeypatch.setattr(turnstile, "HEAD_START", 0.02)

    def compute(_, second_is_done):
        while not second_is_done.is_set():
            pass

    assert order_of_ending(compute) == ["second", "first"]


def test_a_request_that_fails_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(turnstile, "GLANCE", 3600)
    gate = turnstile.Turnstile(lambda environ, _: environ["answer"])
    with pytest.raises(KeyError):
        gate({}, None)
    assert gate({"answer": [b"page"]}, None) == [b"page"]
