"""Measures the pipeline and `pnfs serve` on a SQLite site that large_site.py built, and prints JSON.

    PNFS_DATA_DIR=scratch/large python benchmarks/running_costs.py OPML_URL

The site's old feeds take the addresses in the list, whose articles must be new to it. A third go to
a first refresh, a third to a second in the same process, and a third to the server. It needs Linux's /proc.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from urllib.error import URLError
from urllib.request import Request, urlopen

import django
import listparser

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pnfs.settings")
django.setup()

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from aggregator.models import Article, Feed, Site
from pipeline.models import Chore, Job
from pipeline.runners.work import work
from pipeline.steps import STEPS, EmbedSentences
from recommender.models import TopicModel
from recommender.topics.stored_models import TOPICS
from recommender.topics.training import MAX_AGE

PORT = 9340


def make_due(feeds: Sequence[tuple[Feed, str]]) -> None:
    for feed, url in feeds:
        Feed.objects.filter(pk=feed.pk).update(url=url, site=Site.objects.of(url), due_at=timezone.now())


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def refresh(feeds: Sequence[tuple[Feed, str]]) -> float:
    """CPU milliseconds for each new article, in the loop that `pnfs refresh` runs.

    It leaves out the sentence vectors that the built site still owes for its reader's old clicks.
    """
    make_due(feeds)
    before, start = Article.objects.count(), cpu_seconds()
    work(only=tuple(step for step in STEPS if step is not EmbedSentences))
    return 1000 * (cpu_seconds() - start) / (Article.objects.count() - before)


def family(pid: int) -> list[int]:
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, check=False).stdout.split()
    return [pid, *(each for child in children for each in family(int(child)))]


def cpu_of(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes_of(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def train_on_everything() -> None:
    """Gives every feed a topic, and waits for the server's daily training, which is its heaviest chore."""
    with transaction.atomic():
        for feed, topic in zip(Feed.objects.order_by("pk"), cycle(TOPICS)):
            Feed.objects.filter(pk=feed.pk).update(topic=topic)
        TopicModel.objects.update(trained_at=timezone.now() - MAX_AGE)
    trained = TopicModel.objects.filter(labelled_count__gt=0)
    training = Chore.objects.filter(name__startswith="Topic")  # until it has filed the articles again
    while not trained.exists() or training.exists():
        time.sleep(0.5)


def serve(feeds: Sequence[tuple[Feed, str]]) -> dict[str, float]:
    """A reader browses while the feeds are fetched."""
    make_due(feeds)
    (client := Client()).force_login(User.objects.get(username="reader"))
    headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"}

    def get(path: str) -> None:
        urlopen(Request(f"http://127.0.0.1:{PORT}{path}", headers=headers)).read()

    command = [sys.executable, Path(__file__).parent.parent / "manage.py", "serve", f"--port={PORT}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(URLError):
                    get("/healthz")
                    break
                time.sleep(0.1)
            figures = {"Start-up, CPU seconds": cpu_of(server.pid)}
            get("/")
            figures["Start-up and the first For you, CPU seconds"] = cpu_of(server.pid)
            while (
                any(rows.filter(due_at__lte=timezone.now()).exists() for rows in (Feed.objects, Job.objects))
                or Job.objects.exclude(claimed_by=None).exists()
            ):
                for path in ("/", "/latest/", "/latest/counts/", "/search/?q=said", "/briefing/"):
                    get(path)
                    time.sleep(0.5)
            peaks = [peak_megabytes_of(pid) for pid in family(server.pid)]
            figures |= {"Web process, peak MB": peaks[0], "All processes, sum of peak MB": sum(peaks)}
            train_on_everything()
            peaks = [peak_megabytes_of(pid) for pid in family(server.pid)]
            return figures | {"The same, after training with every article labelled": sum(peaks)}
        finally:
            server.terminate()


def main() -> None:
    urls = [feed.url for feed in listparser.parse(urlopen(sys.argv[1]).read()).feeds]
    feeds = list(zip(Feed.objects.owned_by(None).order_by("pk"), urls, strict=False))
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        figures = {"Database bytes an article": cursor.fetchone()[0] / Article.objects.count()}
    figures["A new article in a new process, CPU ms"] = refresh(feeds[0::3])
    figures["A new article in a running process, CPU ms"] = refresh(feeds[1::3])
    print(json.dumps(figures | serve(feeds[2::3])))


if __name__ == "__main__":
    main()
