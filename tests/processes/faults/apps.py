"""A word in a title sets a fault off: "crash-page", "hang-feed", "raise-analysis", "hold-analysis" and so on.

The test and the processes talk through files in the folder FAULTS.
"""

import ctypes
import faulthandler
import multiprocessing
import os
import re
import resource
import signal
import sys
import time
from datetime import timedelta
from itertools import count
from pathlib import Path

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from filelock import FileLock

FOLDER = Path(os.environ["FAULTS"])
timers = []  # the options of each that the product has set


class Faults(AppConfig):
    name = "tests.processes.faults"

    def ready(self):
        from pipeline.queue import jobs

        jobs.MOST_ATTEMPTS = int(os.environ.get("MOST_ATTEMPTS", jobs.MOST_ATTEMPTS))
        if "worker" in sys.argv:
            jobs.LEASE = timedelta(seconds=10)
        is_web_too = "--processes" in sys.argv
        if (multiprocessing.parent_process() and not is_web_too) or "worker" in sys.argv:
            sabotage_the_pipeline()
        elif "refresh" in sys.argv:
            os.register_at_fork(after_in_child=sabotage_the_pipeline)
        elif "serve" in sys.argv:
            from web.views import articles, search

            before(articles, "article_or_404", lambda request, _: trip("view", request.get_full_path()))
            before(search, "render", lambda request, *_: trip("view", request.get_full_path()))


def sabotage_the_pipeline():
    from aggregator.feeds import polling
    from pipeline.steps import analyse
    from pipeline.steps import filter as filter_step
    from summarizer.embedding import arrival

    arrival.LONGEST_WAIT = 1
    before(faulthandler, "dump_traceback_later", lambda *_, **options: timers.append(options))
    before(polling, "read_poll", lambda feed, *_: trip("feed", feed.url))
    before(filter_step, "read_page", lambda article, *_: trip("page", article.title))
    before(analyse, "analyse_articles", lambda articles: trip("analysis", str([a.title for a in articles])))
    with FileLock(FOLDER / "kill-at-writes.lock"):
        if (moments := FOLDER / "kill-at-writes").exists() and (left := moments.read_text().split()):
            moments.write_text(" ".join(left[1:]))
            die_at_write(int(left[0]))


def before(module, name, fault):
    real = getattr(module, name)

    def sabotaged(*arguments, **options):
        fault(*arguments, **options)
        return real(*arguments, **options)

    setattr(module, name, sabotaged)


def trip(stage, text):
    if f"raise-{stage}" in text:
        raise ValueError(text)
    if f"crash-{stage}" in text:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        ctypes.string_at(0)
    if f"hang-{stage}" in text:
        faulthandler.dump_traceback_later(0.2, **timers[-1])  # the product's timer, wound forward
        re.match("(a+)+$", 99 * "a" + "!")  # holds the GIL
    if f"hold-{stage}" in text and (FOLDER / "hold").exists():
        (FOLDER / "held").write_text(str(os.getpid()))
        while (FOLDER / "hold").exists():
            time.sleep(0.05)


def die_at_write(number):
    writes = count(1)

    def execute(real, sql, *rest):
        result = real(sql, *rest)
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) == number:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    connection_created.connect(
        lambda connection, **_: connection.execute_wrappers.append(execute), weak=False
    )
