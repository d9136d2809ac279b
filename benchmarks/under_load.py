"""Real processes under load: Celery workers and their memory, and readers browsing during a full refresh.

    python -m benchmarks.under_load DATA workers
    python -m benchmarks.under_load DATA browsing

It starts its own newsroom, PostgreSQL and Redis on loopback. Run it on a machine that is otherwise idle.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from threading import Event
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil

from pipeline.queue.names import Queue
from tests import servers

BIN = Path(sys.executable).parent
BROWSING_READERS, THINKING = 20, 1.0  # a reader's mean seconds between requests
LONGEST_RUN = 1800  # seconds
EVERY_QUEUE = ",".join(Queue)
WEB_PROCESSES = 2  # under Celery, as in the compose file

ADD_READERS = """
import json
from django.test import Client
from recommender.profile.interests import set_topics
readers = User.objects.bulk_create(User(username=f"reader{n}") for n in range(%d))
sessions = []
for n, reader in enumerate(readers):
    set_topics(reader, [["sports"], ["business", "technology"], ["politics"]][n %% 3])
    if n < %d:
        (client := Client()).force_login(reader)
        sessions.append(client.cookies["sessionid"].value)
print(json.dumps(sessions))
"""
WAIT_UNTIL_PLACED = """
import time
while not Feed.objects.exclude(last_success_at=None).exists():
    time.sleep(0.2)
started = time.monotonic()
while Placement.objects.count() < %d:
    time.sleep(1)
print(time.monotonic() - started)
"""


class Site:
    def __init__(self, stack: ExitStack, opml: str, readers: int, with_celery: bool) -> None:
        self.stack, self.folder = stack, Path(stack.enter_context(TemporaryDirectory()))
        self.log = stack.enter_context((self.folder / "log").open("w"))
        self.env = os.environ | {"PNFS_DATA_DIR": str(self.folder), "DATABASE_URL": "", "REDIS_URL": ""}
        self.env |= {"PNFS_ALLOWED_NETWORKS": "127.0.1.0/24", "PNFS_HOST_DELAY": "0"}
        if with_celery:
            self.env["DATABASE_URL"] = stack.enter_context(servers.postgres())
            self.env["REDIS_URL"] = stack.enter_context(servers.redis())
        (self.folder / "opml").write_bytes(urlopen(opml).read())
        self.run("import_opml", str(self.folder / "opml"))
        self.sessions = json.loads(self.shell(ADD_READERS % (readers, BROWSING_READERS)))

    def run(self, *arguments: str) -> str:
        return subprocess.check_output(
            [BIN / "pnfs", *arguments], env=self.env, text=True, timeout=LONGEST_RUN
        )

    def shell(self, script: str) -> str:
        return self.run("shell", "-c", script).splitlines()[-1]

    def start(self, name: str, *arguments: str) -> subprocess.Popen:
        options = {"env": self.env, "stdout": self.log, "stderr": self.log}
        return self.stack.enter_context(servers.running([BIN / name, *arguments], **options))

    def start_celery(self, queues: list[str]) -> list[subprocess.Popen]:
        """Starts beat, and a worker for each value of -Q."""
        self.start("celery", "-A", "pnfs", "beat")
        return [
            self.start("celery", "-A", "pnfs", "worker", "--concurrency=1", f"--hostname={number}", "-Q", own)
            for number, own in enumerate(queues)
        ]

    def seconds_to_place(self, articles: int) -> float:
        return float(self.shell(WAIT_UNTIL_PLACED % articles))


@contextmanager
def newsroom(data: Path, *arguments: str) -> Iterator[str]:
    script = Path(__file__).with_name("newsroom.py")
    command = [sys.executable, script, data, "--port", str(servers.spare_port()), *arguments]
    with servers.running(command, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()


def workers(data: Path, articles: int) -> None:
    rates = []
    with newsroom(data, f"--generate={articles}", "--feed-length=1", "--publishers=50") as opml:
        for queues in ([EVERY_QUEUE], 2 * [EVERY_QUEUE], list(Queue)):
            with ExitStack() as stack:
                site = Site(stack, opml, readers=1000, with_celery=True)
                started = site.start_celery(queues)
                rates.append(articles / site.seconds_to_place(articles))
                print(f"{len(queues)} worker(s), {articles} feeds: {rates[-1]:.1f} articles a second")
                for own, worker in zip(queues, started, strict=True):
                    print(f"  -Q {own}: {megabytes_of(worker)} MB", flush=True)
    print(f"Two give {rates[1] / rates[0]:.2f} times one, and one for each queue {rates[2] / rates[0]:.2f}")


def megabytes_of(worker: subprocess.Popen) -> int:
    """With its pool. A page that several processes share is divided among them (PSS)."""
    parent = psutil.Process(worker.pid)
    return round(sum(each.memory_full_info().pss for each in [parent, *parent.children()]) / 10**6)


def browse(address: str, session: str, done: Event) -> list[tuple[int, float]]:
    rng, answers, articles = random.Random(session), [], list[str]()
    token = "a" * 32
    headers = {
        "Cookie": f"sessionid={session}; csrftoken={token}",
        "X-CSRFToken": token,
        "HX-Request": "true",
    }
    while not done.wait(rng.expovariate(1 / THINKING)):
        choices = [(path, None) for path in ("/", "/", "/latest/", "/search/?q=market")]
        if articles:
            choices += [(rng.choice(articles), None)] * 2 + [(rng.choice(articles) + "do/", b"do=save")]
        path, form = rng.choice(choices)
        started = time.monotonic()
        try:
            with urlopen(
                Request(address + path, form, headers if form else {"Cookie": headers["Cookie"]})
            ) as page:
                status, articles = (
                    page.status,
                    re.findall(r'"(/articles/[1-9]\d*/)["?]', page.read().decode()) or articles,
                )
        except HTTPError as error:
            status = error.code
        answers.append((status, time.monotonic() - started))
    return answers


def browsing(data: Path, articles: int) -> None:
    with newsroom(data, f"--generate={articles}") as opml:
        for stack_name in ("SQLite", "PostgreSQL and Celery"):
            with ExitStack() as stack, ThreadPoolExecutor(BROWSING_READERS) as threads:
                site, port = Site(stack, opml, 1000, with_celery=stack_name != "SQLite"), servers.spare_port()
                processes = 1 if stack_name == "SQLite" else WEB_PROCESSES
                site.start("pnfs", "serve", f"--port={port}", f"--processes={processes}")
                servers.wait_for(lambda log=site.folder / "log": "running at" in log.read_text())
                if stack_name != "SQLite":
                    site.start_celery(2 * [EVERY_QUEUE])
                done = Event()
                readers = [
                    threads.submit(browse, f"http://127.0.0.1:{port}", each, done) for each in site.sessions
                ]
                try:
                    site.seconds_to_place(articles)
                finally:
                    done.set()
                statuses, seconds = zip(
                    *(answer for reader in readers for answer in reader.result()), strict=True
                )
                cuts, log = quantiles(seconds, n=20), (site.folder / "log").read_text()
                print(f"{stack_name}: statuses {dict(Counter(statuses))}")
                print(f"  Median {cuts[9]:.2f} s, p95 {cuts[18]:.2f} s")
                print(
                    f"  In the log: {log.count('Traceback')} errors, {log.count('is locked')} locks",
                    flush=True,
                )
                print(*re.findall(r"^[\w.]+Error.*", log, re.MULTILINE)[:5], sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("trial", choices=["workers", "browsing"])
    parser.add_argument("--articles", type=int, help="5,000 for workers and 1,500 for browsing, by default")
    args = parser.parse_args()
    if args.trial == "workers":
        workers(args.data, args.articles or 5000)
    else:
        browsing(args.data, args.articles or 1500)
