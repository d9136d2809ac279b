"""What `pnfs refresh` runs in its child process."""

import logging
import sys
from contextlib import nullcontext
from datetime import datetime

from django.conf import settings
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from aggregator.models import Article
from pipeline.embedded import sole_runner
from pipeline.watchdog import watchdog
from pipeline.work import work

logger = logging.getLogger(__name__)


def refresh(started: datetime, status_on_error: int) -> None:
    failures = []
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

    def report(subject: str, cause: str) -> None:
        failures.append(subject)
        console.print(f"{subject}: {cause}")

    def show_progress(done: int, left: int) -> None:
        wind_up()
        bar.update(task, completed=done, total=done + left)

    try:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=console, refresh_per_second=1) as bar:
            task = bar.add_task("Refreshing", total=None)
            with nullcontext() if settings.REDIS_URL else sole_runner(), watchdog() as wind_up:
                work(report=report, progress=show_progress)
        new = Article.objects.filter(first_seen__gte=started).count()
    except Exception:
        logger.exception("The pipeline hit an error")
        sys.exit(status_on_error)
    print(f"New articles: {new}. Feeds or pages that failed: {len(failures)}.")
