from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts.models import User
from aggregator.models import Feed
from pipeline.embedded import sole_runner, take_over
from pnfs import backups
from pnfs.management.site import SiteCommand


class Command(SiteCommand):
    help = "Replace everything that the site holds with a backup. What it held is backed up first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with backups.read_backup(file) as copy, nullcontext() if settings.REDIS_URL else sole_runner():
                if User.objects.exists() or Feed.objects.exists():
                    self.stdout.write(
                        f"What the site held is in {backups.back_up_automatically('before-restore')}"
                    )
                backups.restore(copy)
                take_over()  # they were another time's workers
        except (OSError, backups.NotABackup) as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write("Restored.")
