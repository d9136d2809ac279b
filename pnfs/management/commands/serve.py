from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse

from accounts.invitations import issue_setup_token
from accounts.models import User
from pnfs.management.site import SiteCommand
from pnfs.processes.server import serve

MOST_PROCESSES = 64


class Command(SiteCommand):
    help = "Migrate, then serve the site. Without REDIS_URL, run the pipeline too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
        )
        parser.add_argument("--port", type=int, default=8000, help="(default: %(default)s)")
        parser.add_argument(
            "--processes", type=int, default=1, help="web processes, with REDIS_URL (default: %(default)s)"
        )

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        if not 1 <= processes <= MOST_PROCESSES:
            raise CommandError(f"--processes must be from 1 to {MOST_PROCESSES}.")
        if processes > 1 and not settings.REDIS_URL:
            raise CommandError("Several processes need REDIS_URL, where they share their counts of requests.")
        serve(host, port, self.announce, processes)

    def announce(self, address: str) -> None:
        self.stdout.write(f"PNFS is running at {address}/ with its data in {settings.PNFS_DATA_DIR}")
        if settings.PNFS_URL:
            self.stdout.write(f"Readers reach it at {settings.PNFS_URL}, through your proxy or --host.")
        if not User.objects.has_admin():
            link = (settings.PNFS_URL or address) + reverse("setup", args=[issue_setup_token()])
            self.stdout.write(f"\nSet it up with this one-time link:\n\n    {link}\n")
        self.stdout.flush()
