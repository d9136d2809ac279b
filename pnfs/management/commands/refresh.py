from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.utils import timezone
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from aggregator.models import Article, Feed
from pipeline.embedded import sole_runner
from pipeline.work import work
from pnfs.management.site import SiteCommand


class Command(SiteCommand):
    help = "Poll the feeds that are due, and run every step until none has work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--force", action="store_true", help="poll every feed, due or not")

    def handle(self, *args: Any, force: bool, **options: Any) -> None:
        started, failures = timezone.now(), []
        console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

        def report(subject: str, cause: str) -> None:
            failures.append(subject)
            console.print(f"{subject}: {cause}")

        if force:
            Feed.objects.wanted().update(due_at=started)
        with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as bar:
            task = bar.add_task("Refreshing", total=None)
            with nullcontext() if settings.REDIS_URL else sole_runner():
                work(
                    report=report,
                    progress=lambda done, left: bar.update(task, completed=done, total=done + left),
                )
        new = Article.objects.filter(first_seen__gte=started).count()
        self.stdout.write(f"New articles: {new}. Feeds or pages that failed: {len(failures)}.")
