"""Lets every running process find out that a backup has been restored under it."""

from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.signals import connection_created
from django.db.models import QuerySet
from django.dispatch import receiver

from aggregator.signals import database_swapped
from database.prepared import prepared
from pipeline.models import Restoration

_last_seen: UUID | None = None


def announce_restoration(alias: str = DEFAULT_DB_ALIAS) -> UUID:
    Restoration.objects.using(alias).update_or_create(pk=1, defaults={"token": (token := uuid4())})
    return token


def latest_restoration() -> UUID | None:
    return next(iter(_tokens()), None)


@prepared
def _tokens() -> QuerySet[Restoration, UUID]:
    return Restoration.objects.values_list("token", flat=True)


def notice_restoration() -> None:
    """If a backup was restored since the last call, reconnect and have this process's caches emptied."""
    global _last_seen
    database = connections[DEFAULT_DB_ALIAS]
    # A damaged file is replaced, not rewritten, and an open connection would go on with the old one.
    if not database.in_atomic_block and getattr(database, "inode", None) != _inode(database):
        database.close()
    if (token := latest_restoration()) != _last_seen:
        database_swapped.send(Restoration)
        _last_seen = token


@receiver(connection_created)
def _remember_inode(connection: Any, **_: Any) -> None:
    connection.inode = _inode(connection)


def _inode(database: Any) -> int | None:
    path = Path(database.settings_dict["NAME"] or "")
    return path.stat().st_ino if database.vendor == "sqlite" and path.exists() else None
