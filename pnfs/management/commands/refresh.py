from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from aggregator.models import Feed
from pipeline.jobs import MOST_ATTEMPTS
from pnfs.child import child_running
from pnfs.management.site import SiteCommand

MOST_STARTS = 5 * MOST_ATTEMPTS  # enough to set several poisonous articles aside
GAVE_UP = 3  # the child's status after an error that a new start would not cure


class Command(SiteCommand):
    help = "Poll the feeds that are due, and run every step until none has work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--force", action="store_true", help="poll every feed, due or not")

    def handle(self, *args: Any, force: bool, **options: Any) -> None:
        started = timezone.now()
        if force:
            Feed.objects.wanted().update(due_at=started)
        for _ in range(MOST_STARTS):
            with child_running("pnfs.refreshing.refresh", started, GAVE_UP) as child:
                child.join()
            if child.exitcode == 0:
                return
            if child.exitcode == GAVE_UP:
                break
            self.stderr.write(f"The pipeline ended with status {child.exitcode}, and is starting again.")
        raise CommandError("The work is not finished. The next refresh goes on from here.")
