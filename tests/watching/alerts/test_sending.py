from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.roles import activate, deactivate
from tests.watching.alerts.news import make_channel, raise_alerts, send_all, time_passes, titles_in
from watching.alerts import outbox, sending
from watching.models.alerts import Channel, Message


@pytest.fixture
def message(reader, publisher):
    make_channel(reader, address=publisher.serve("/hook"))
    raise_alerts(reader, "A")
    return Message.objects.get()


def test_a_retry_has_the_same_id_and_body_and_later_alerts_gather_behind_it(reader, publisher, message):
    publisher.serve("/hook", status=500)
    send_all()
    raise_alerts(reader, "B", "C")
    send_all()
    assert len(publisher.requests) == 1
    assert "HTTP 500" in outbox.failing_channels(reader)[0].error
    publisher.serve("/hook", status=204)
    time_passes()
    send_all()
    first, second, third = publisher.requests
    assert (first.headers["webhook-id"], first.body) == (second.headers["webhook-id"], second.body)
    assert titles_in(third) == ["B", "C"]
    assert third.headers["webhook-id"] != first.headers["webhook-id"]
    assert not outbox.failing_channels(reader)


def test_waits_grow_until_it_is_given_up(publisher, message):
    publisher.serve("/hook", status=503)
    for wait in sending.WAITS:
        started = timezone.now()
        send_all()
        assert started + wait <= Message.objects.get().due_at <= timezone.now() + 1.1 * wait
        time_passes()
    send_all()
    assert Message.objects.get().state == "failed"
    assert len(publisher.requests) == len(sending.WAITS) + 1


@pytest.mark.parametrize(("asked", "hours"), [(7200, 2), (900_000_000, 24)])
def test_retry_after_rests_the_channel(publisher, message, asked, hours):
    publisher.serve("/hook", status=429, headers={"Retry-After": asked})
    started, wait = timezone.now(), timedelta(hours=hours)
    send_all()
    assert started + wait <= Channel.objects.get().free_at <= timezone.now() + wait


def test_gone_turns_the_channel_off(publisher, message):
    publisher.serve("/hook", status=410)
    send_all()
    assert (Channel.objects.get().is_on, Message.objects.get().state) == (False, "failed")


def test_a_redirect_is_not_followed(publisher, message):
    publisher.serve("/hook", status=307, headers={"Location": publisher.serve("/elsewhere")})
    send_all()
    assert not publisher.hits("/elsewhere")
    assert "redirects" in Message.objects.get(due_at=None).error


def test_a_private_address_is_refused_without_its_secret_showing(reader, new_publisher, caplog):
    private = new_publisher("127.0.3.1")
    make_channel(reader, address=private.serve("/hook?key=wombat"))
    raise_alerts(reader, "A")
    send_all()
    assert not private.requests
    assert "PNFS_ALLOWED_NETWORKS" in (error := Message.objects.get(due_at=None).error)
    assert "wombat" not in error + caplog.text


def test_a_lease_keeps_others_off_until_it_lapses(reader, publisher, message):
    raise_alerts(reader, "B")
    (dead,) = sending.claim(10)
    assert sending.claim(10) == []
    time_passes()
    send_all()
    assert [titles_in(hit) for hit in publisher.requests] == [["A"], ["B"]]
    publisher.serve("/hook", status=500)
    sending.send(dead)
    assert {each.state for each in Message.objects.all()} == {"sent"}
    assert not Channel.objects.get().error


def test_a_message_that_keeps_killing_its_worker_is_given_up(publisher, message):
    for _ in range(len(sending.WAITS) + 1):
        sending.claim(1)
        time_passes()
    send_all()
    assert (Message.objects.get().state, publisher.requests) == ("failed", [])


def test_nothing_goes_to_a_deactivated_reader_then_or_later(reader, publisher, message):
    deactivate(reader)
    send_all()
    activate(reader)
    time_passes()
    send_all()
    assert not publisher.requests
