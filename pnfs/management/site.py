"""The base of the commands that work on the site's database."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from pnfs.backups import back_up_automatically, is_from_a_newer_version


class SiteCommand(BaseCommand):
    """Migrates first, so that any of them can be the first command on a new machine."""

    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> Any:
        with FileLock(settings.PNFS_DATA_DIR / "migrate.lock"):
            try:
                executor = MigrationExecutor(connection)
            except OperationalError as error:
                raise CommandError(f"Cannot open the database: {error}") from None
            if is_from_a_newer_version(executor):
                raise CommandError("The database is from a newer version of PNFS. Upgrade PNFS.")
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if executor.loader.applied_migrations:
                    self.stderr.write(
                        f"Migrating. A backup is in {back_up_automatically('before-migration')}"
                    )
                call_command("migrate", verbosity=0)
        return super().execute(*args, **options)
