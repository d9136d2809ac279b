"""Sets up each new database connection."""

from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class Pnfs(AppConfig):
    name = "pnfs"

    def ready(self) -> None:
        connection_created.connect(turn_off_jit)


def turn_off_jit(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Without good statistics, PostgreSQL spends seconds compiling queries that run in milliseconds.

    It is a statement, as PgBouncer refuses start-up options. A `jit` among DATABASE_URL's own is left alone.
    """
    own_options = connection.settings_dict["OPTIONS"].get("options", "")
    if connection.vendor == "postgresql" and "jit=" not in own_options:
        with connection.wrap_database_errors, connection.connection.cursor() as cursor:
            cursor.execute("SET jit = off")
