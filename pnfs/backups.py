"""Backups. One is a SQLite file, whatever the site runs on, with the secret key in an extra table."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps.registry import Apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from pipeline.restoring import announce_restoration

FILE = "backup"  # the alias of the connection to one
ROWS_AT_ONCE = 500
AUTOMATIC_KEPT = 3


class NotABackup(ValueError):
    pass


def back_up(path: Path) -> None:
    """One consistent moment of the site, which goes on running. It works before a migration too."""
    with TemporaryDirectory(dir=path.parent, prefix=".pnfs-") as folder:
        partial = Path(folder, "backup")
        partial.touch(mode=0o600)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(partial)])
        else:
            with _opened(partial), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                loader = MigrationExecutor(connection).loader
                applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
                state = MigrationExecutor(connections[FILE]).migrate(_latest_of_each_app(applied))
                _copy_rows(state.apps, DEFAULT_DB_ALIAS, FILE)
        with closing(sqlite3.connect(partial)) as file, file:
            file.execute("CREATE TABLE pnfs_backup AS SELECT ? AS secret_key", [settings.SECRET_KEY])
        partial.replace(path)


def back_up_automatically(reason: str) -> Path:
    """Into the data folder, where the latest few for each reason are kept."""
    folder = Path(settings.PNFS_DATA_DIR, "backups")
    folder.mkdir(exist_ok=True)
    back_up(path := folder / f"{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    for old in sorted(folder.glob(f"{reason}-*.sqlite3"))[:-AUTOMATIC_KEPT]:
        old.unlink()
    return path


@contextmanager
def read_backup(path: Path) -> Iterator[Path]:
    """A copy of the backup, checked and migrated to this version. The file itself is never changed."""
    with TemporaryDirectory(dir=settings.PNFS_DATA_DIR) as folder:
        copy = Path(shutil.copyfile(path, Path(folder, "backup")))
        try:
            with closing(sqlite3.connect(copy)) as file:
                file.execute("SELECT secret_key FROM pnfs_backup")
                if file.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise NotABackup("The backup is damaged.")
        except sqlite3.DatabaseError:
            raise NotABackup("The file is not a whole backup, as `pnfs backup` writes them.") from None
        with _opened(copy):
            executor = MigrationExecutor(connections[FILE])
            if is_from_a_newer_version(executor):
                raise NotABackup("The backup is from a newer version of PNFS. Upgrade first.")
            executor.migrate(executor.loader.graph.leaf_nodes())
        yield copy


def restore(copy: Path) -> None:
    """Replaces all that the site holds, at once, with what `read_backup` gave."""
    with closing(sqlite3.connect(copy)) as file:
        (secret_key,) = file.execute("SELECT secret_key FROM pnfs_backup").fetchone()
        file.execute("DROP TABLE pnfs_backup")
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            file.backup(connection.connection)
        else:
            _replace_rows(copy)
    announce_restoration()
    Path(settings.PNFS_DATA_DIR, "secret-key").write_text(secret_key)


def is_from_a_newer_version(executor: MigrationExecutor) -> bool:
    loader = executor.loader
    return any(
        key[0] in loader.migrated_apps and key not in loader.graph.nodes for key in loader.applied_migrations
    )


def _replace_rows(copy: Path) -> None:
    apps = MigrationExecutor(connection).loader.project_state().apps
    tables = [model._meta.db_table for model in _stored_models(apps)]
    with _opened(copy), transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables, allow_cascade=True):
            cursor.execute(statement)
        _copy_rows(apps, FILE, DEFAULT_DB_ALIAS)
        # Past every id ever given out, not only those that remain: sync clients remember pruned ones.
        with connections[FILE].cursor() as file:
            last_ids = dict(file.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
        for table in set(tables) & last_ids.keys():
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, max(last_ids[table], 1)]
            )


def _copy_rows(apps: Apps, source: str, target: str) -> None:
    with transaction.atomic(using=target):  # foreign keys are checked at its end, so order does not matter
        for model in _stored_models(apps):
            rows = model._base_manager.using(source).iterator(chunk_size=ROWS_AT_ONCE)
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                model._base_manager.using(target).bulk_create(batch)


def _stored_models(apps: Apps) -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if model._meta.managed]


def _latest_of_each_app(applied: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return list(dict(sorted(applied)).items())


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": {}}
    connections.settings[FILE] = {**connections.settings[DEFAULT_DB_ALIAS], **own}
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]
