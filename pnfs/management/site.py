"""The base of the commands that work on the site's database."""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import BaseFileLock, FileLock

from pnfs.backups import damage
from pnfs.backups.archive import back_up_automatically, is_from_a_newer_version, settle_secret_key
from pnfs.backups.copying import gather_statistics
from pnfs.backups.scratch import clear_abandoned_copies
from pnfs.backups.sequences import last_ids, skip_ids


class SiteCommand(BaseCommand):
    """Migrates first, so that any of them can be the first command on a new machine."""

    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> Any:
        clear_abandoned_copies()
        try:
            with sole_migrator():
                open_site(self)
            return super().execute(*args, **options)
        except Exception:
            # Damage shows as errors of any kind, and looking for it is too slow for every start.
            if connection.vendor == "sqlite" and (cause := damage.damage_in(damage.database_file())):
                raise CommandError(damage.advice(cause)) from None
            raise


def sole_migrator() -> BaseFileLock:
    return FileLock(settings.PNFS_DATA_DIR / "migrate.lock")


def open_site(command: BaseCommand) -> None:
    """Brings the database up to this version, and finishes a killed restore. Call it as `sole_migrator`."""
    if (
        connection.vendor == "sqlite"
        and (file := damage.database_file()).exists()
        and not file.stat().st_size
    ):
        raise CommandError("The database is empty.")  # it must not pass for a new site
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        raise CommandError(f"Cannot open the database: {error}") from None
    if is_from_a_newer_version(executor):
        raise CommandError("The database is from a newer version of PNFS. Upgrade PNFS.")
    settle_secret_key()
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if is_an_upgrade := bool(executor.loader.applied_migrations):
            command.stderr.write(f"Migrating. A backup is in {back_up_automatically('before-migration')}")
        used = last_ids(DEFAULT_DB_ALIAS)  # SQLite forgets them when a migration rebuilds a table
        call_command("migrate", verbosity=0)
        skip_ids(DEFAULT_DB_ALIAS, used)
        if is_an_upgrade and connection.vendor == "postgresql":
            gather_statistics(apps)
