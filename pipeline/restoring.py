"""Lets every running process find out that a backup has been restored under it."""

from uuid import UUID, uuid4

from aggregator.signals import database_swapped
from pipeline.models import Restoration

_last_seen: UUID | None = None


def announce_restoration() -> None:
    Restoration.objects.update_or_create(pk=1, defaults={"token": uuid4()})


def notice_restoration() -> None:
    global _last_seen
    if (token := Restoration.objects.values_list("token", flat=True).first()) != _last_seen:
        database_swapped.send(Restoration)
        _last_seen = token
