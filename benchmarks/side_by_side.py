"""Whole requests to `pnfs serve` and to Miniflux, on the same days of real news and the same machine.

    python -m benchmarks.side_by_side DATA [--miniflux PROGRAM] [--site FOLDER]

Miniflux runs on a throwaway PostgreSQL. Run it on a machine that is otherwise idle.
"""

import argparse
import gzip
import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote_plus, urlencode

from benchmarks.live.playing import play
from benchmarks.live.publishers import Publishers
from benchmarks.newsroom import load
from benchmarks.quality import Row
from benchmarks.refresh import PNFS
from tests import servers

NEWS = "days/reader"
CLICKS, WARM_UP, ROUNDS = 300, 5, 100
NAME = PASSWORD = "side-by-side"
BASELINE, FOR_YOU = "Miniflux, its unread page of 100", "For you, after a click"

# Feeds that are never due, as nothing else would serve them, and a reader who has opened some of their news.
PREPARE = f"""
import json, random
from django.test import Client
from reading.history import record_click
Feed.objects.update(due_at=None)
reader = User.objects.create_user("{NAME}")
articles = list(Article.objects.order_by("pk"))
random.Random(0).shuffle(articles)
for article in [each for each in articles if each.lang == "en"][:{CLICKS}]:
    record_click(reader, article)
(client := Client()).force_login(reader)
print(json.dumps([client.cookies["sessionid"].value, [each.pk for each in reversed(articles)]]))
"""


class Browser:
    """Keeps one connection and its cookies, and asks for compressed pages."""

    def __init__(self, port: int, **cookies: str) -> None:
        self.connection, self.cookies = HTTPConnection("127.0.0.1", port), SimpleCookie(cookies)
        self.seconds = 0.0  # that the last request took

    def ask(self, path: str, method: str = "GET", body: str | bytes | None = None, **headers: str) -> str:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Accept": "text/html", "Accept-Encoding": "gzip"}
        headers["Cookie"] = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        started = time.perf_counter()
        self.connection.request(method, path, body, headers)
        content = (response := self.connection.getresponse()).read()
        self.seconds = time.perf_counter() - started
        if response.status >= (300 if method == "GET" else 400):
            sys.exit(f"{method} {path} gave {response.status}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return (gzip.decompress(content) if response.getheader("Content-Encoding") else content).decode()


@contextmanager
def listening(command: list[Any], port: int, env: dict[str, str]) -> Iterator[None]:
    with servers.running(command, env=os.environ | env, stdout=subprocess.DEVNULL):
        servers.wait_for(lambda: servers.is_listening(port))
        yield


def start_miniflux(stack: ExitStack, program: str, rows: list[Row]) -> Browser:
    """With all the news, of which some is read, and with PostgreSQL's statistics up to date."""
    port, database = servers.spare_port(), stack.enter_context(servers.postgres()) + "?sslmode=disable"
    env = {"DATABASE_URL": database, "LISTEN_ADDR": f"127.0.0.1:{port}", "LOG_LEVEL": "error"}
    env |= dict.fromkeys(("RUN_MIGRATIONS", "CREATE_ADMIN", "DISABLE_SCHEDULER_SERVICE"), "1")
    stack.enter_context(
        listening([program], port, env | {"ADMIN_USERNAME": NAME, "ADMIN_PASSWORD": PASSWORD})
    )
    browser, login = Browser(port), b64encode(f"{NAME}:{PASSWORD}".encode()).decode()

    def api(path: str, method: str = "GET", body: str | bytes | None = None) -> Any:
        return json.loads(browser.ask(f"/v1/{path}", method, body, Authorization=f"Basic {login}") or "null")

    publishers = Publishers(rows, 0)
    publishers.published = len(rows)
    with publishers.serving():
        api("import", "POST", publishers.opml())
        for feed in api("feeds"):
            api(f"feeds/{feed['id']}/refresh", "PUT")
    stored = api("entries?limit=1")["total"]
    read = random.Random(0).sample(range(1, stored + 1), CLICKS)
    api("entries", "PUT", json.dumps({"entry_ids": read, "status": "read"}))
    subprocess.run([servers.program("psql"), "-qc", "VACUUM ANALYZE", database], check=True)
    print(f"Miniflux has {stored} items")

    token = re.findall(r'name="csrf" value="([^"]+)"', browser.ask("/"))[0]
    form = urlencode({"csrf": token, "username": NAME, "password": PASSWORD})
    browser.ask("/login", "POST", form, Content_Type="application/x-www-form-urlencoded")
    return browser


def start_pnfs(stack: ExitStack, folder: Path) -> tuple[Browser, list[int]]:
    """Returns a signed-in browser, and the articles in a random order."""
    port, env = servers.spare_port(), {"PNFS_DATA_DIR": str(folder), "DATABASE_URL": "", "REDIS_URL": ""}
    for arguments in (["migrate"], ["shell", "-c", PREPARE]):
        output = subprocess.check_output([sys.executable, *PNFS, *arguments], env=os.environ | env, text=True)
    session, articles = json.loads(output.splitlines()[-1])
    print(f"PNFS has {len(articles)} articles")
    stack.enter_context(listening([sys.executable, *PNFS, "serve", "--port", str(port)], port, env))
    return Browser(port, sessionid=session), articles


def sought_words(rows: list[Row]) -> list[str]:
    """A long word from each of some headlines, so that no search is made twice."""
    titles = [row["title"] for row in rows if row.get("lang", "en") == "en"]
    words = [word for title in titles for word in re.findall(r"\b[a-z]{6,}\b", title)]
    random.Random(0).shuffle(words)
    return list(dict.fromkeys(words))


def timed(miniflux: Browser, pnfs: Browser, articles: list[int], words: list[str]) -> dict[str, list[float]]:
    """Milliseconds. The pages take turns, so that each meets the same noise."""
    unopened, sought, pages = iter(articles), cycle(words), {FOR_YOU: pnfs.ask("/")}

    def after_a_click() -> str:
        picks = pages[FOR_YOU].partition('id="picked"')[2]
        pnfs.ask(re.findall(r'href="(/articles/\d+/)\?', picks)[0])
        return "/"

    cases: dict[str, tuple[Browser, Callable[[], str]]] = {
        BASELINE: (miniflux, lambda: "/unread"),
        "Latest": (pnfs, lambda: "/latest/"),
        "An article": (pnfs, lambda: f"/articles/{next(unopened)}/"),
        "Search": (pnfs, lambda: f"/search/?q={quote_plus(next(sought))}"),
        FOR_YOU: (pnfs, after_a_click),
    }
    times = defaultdict(list)
    for _ in range(WARM_UP + ROUNDS):
        for name, (browser, path) in cases.items():
            pages[name] = browser.ask(path())
            times[name].append(1000 * browser.seconds)
    return {name: run[WARM_UP:] for name, run in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--miniflux", default=os.environ.get("MINIFLUX", "miniflux"), metavar="PROGRAM")
    parser.add_argument("--site", type=Path, metavar="FOLDER", help=f"copy one that has played {NEWS} today")
    options = parser.parse_args()
    if not shutil.which(options.miniflux):
        parser.error(f"{options.miniflux} is not a program. Set MINIFLUX to the path of Miniflux's.")
    rows = load(options.data, NEWS)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory())) / "site"
        if options.site:
            shutil.copytree(options.site, folder)
        else:
            play(rows, folder)
        pnfs, articles = start_pnfs(stack, folder)
        miniflux = start_miniflux(stack, options.miniflux, rows)
        pnfs.connection.close()  # the server ends one that is idle
        times = timed(miniflux, pnfs, articles, sought_words(rows))
    print("| ms | Median | p95 | Against Miniflux |\n" + "|---" * 4 + "|")
    for name, run in times.items():
        ratio = median(run) / median(times[BASELINE])
        print(f"| {name} | {median(run):.1f} | {quantiles(run, n=20)[-1]:.1f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
