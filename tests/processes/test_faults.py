"""Faults on a site without Celery."""

import os
import random
import signal
import socket
from contextlib import ExitStack
from pathlib import Path

from tests.editions import BUSINESS, SCIENCE, SPORT, opml, publish_edition
from tests.processes.faults.control import (
    all_done,
    has_ended,
    holding,
    inject_faults,
    marked,
    small_disk,
    state,
    wait_until_all_done,
)
from tests.processes.visitor import Visitor, create_admin
from tests.servers import wait_for

# So that pages have something to write, and SQLite has no room left in its journal.
NOTHING_TO_SPARE = """
Visit.objects.all().delete()
Cursor.objects.all().delete()
from django.db import connection
connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
"""


def test_sigkill_at_any_write_loses_and_doubles_nothing(site, publisher):
    inject_faults(site)
    site.import_opml(publish_edition(publisher))
    moments = random.Random(1).sample(range(4, 25), 6)
    (site.folder / "kill-at-writes").write_text(" ".join(map(str, moments)))

    # Each of its two processes may finish before its last moment comes.
    assert site.run("refresh").stderr.count("status -9") >= len(moments) - 2

    assert state(site) == all_done(SPORT + BUSINESS + SCIENCE)


def test_a_feed_that_was_being_read_when_refresh_was_killed_is_finished_by_the_next(site, publisher):
    inject_faults(site)
    site.import_opml(opml({"Sports": publisher.publish(SPORT, "/hold-feed")}))
    with holding(site) as held:
        refresh = site.start("pnfs", "refresh")
        pipeline = held()
        refresh.kill()
        wait_for(lambda: has_ended(pipeline))

    site.run("refresh")

    assert state(site) == all_done(SPORT)


def test_refresh_ends_although_a_feed_falls_due_after_its_fetching_is_over(site, publisher):
    inject_faults(site)
    articles = [marked(SCIENCE[0], "hold-analysis")]
    site.import_opml(opml({"Science": publisher.publish(articles)}))
    with holding(site) as held:
        refresh = site.start("pnfs", "refresh")
        computing = held()
        children = Path(f"/proc/{refresh.pid}/task/{refresh.pid}/children")
        wait_for(lambda: children.read_text().split() == [str(computing)])
        site.run("shell", "-c", "Feed.objects.update(due_at='2001-01-01T00:00Z')")

    assert refresh.wait(60) == 0
    assert state(site) == all_done(articles)


def test_one_refresh_gets_past_a_poisonous_feed_page_and_article_and_the_admin_sees_them(site, new_publisher):
    inject_faults(site, most_attempts=2)
    page, article = marked(SCIENCE[0], "crash-page"), marked(SCIENCE[1], "crash-analysis")
    feeds = {
        "Business": new_publisher().publish(BUSINESS, "/hang-feed"),
        "Science": new_publisher().publish([page, article]),
        "Sports": new_publisher().publish(SPORT),
    }
    site.import_opml(opml(feeds))

    log = site.run("refresh").stderr

    assert "Segmentation fault" in log and "Timeout" in log
    assert state(site) == all_done([*SPORT, page]) | {
        "articles": 5,
        "jobs": [["analyse", article[0]], ["filter", page[0]]],
        "failing": ["The worker stopped each time that it tried to read this feed."],
    }
    create_admin(site)
    admin = Visitor(site.serve().address)
    admin.sign_in()
    overview = admin.get("/admin/").text
    assert all(text in overview for text in (page[0], article[0], "tried to read this feed"))


def test_serve_outlives_a_killed_pipeline_a_hung_one_a_refresh_beside_it_and_a_silent_model_hub(
    site, publisher
):
    inject_faults(site)
    hub = site.stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    site.env |= {
        "PNFS_EMBEDDINGS": "on",
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}",
        "HF_HOME": str(site.folder / "models"),
        "HF_HUB_CACHE": str(site.folder / "models"),
        "HF_HUB_ETAG_TIMEOUT": "3600",
        "HF_HUB_OFFLINE": "0",
    }
    create_admin(site)
    articles = [*SPORT, marked(BUSINESS[0], "hold-analysis")]
    with holding(site) as held:
        server = site.serve()
        reader = Visitor(server.address)
        reader.sign_in()
        reader.submit("/feeds/add/", url=publisher.publish(articles), house="on")
        pipeline = held()
        first = reader.articles("/latest/")[0]
        reader.read_save_and_mute(first, "zeppelin")
        refresh = site.start("pnfs", "refresh", "--force")
        os.kill(pipeline, signal.SIGKILL)
    assert refresh.wait() == 0
    assert state(site) == all_done(articles)
    assert "without the embedding model" in server.output() + refresh.output()

    reader.submit("/feeds/add/", url=publisher.publish([marked(SCIENCE[0], "hang-page")], "/more"))
    wait_for(lambda: "ended with status 1, and is starting again" in server.output())

    server.kill()
    server.wait()
    reader.origin = site.serve().address
    reader.expect_kept([first], ["zeppelin"])


def test_a_full_disk_leaves_pages_readable_acknowledges_no_write_and_blames_no_article(site, publisher):
    inject_faults(site, most_attempts=1)
    full = site.stack.enter_context(small_disk(site.folder / "data"))
    create_admin(site)
    server = site.serve()
    reader = Visitor(server.address)
    reader.sign_in()
    reader.submit("/feeds/add/", url=publisher.publish(SPORT), house="on")
    wait_for(lambda: len(reader.articles("/")) == len(SPORT))
    first, second, _ = reader.articles("/latest/")
    reader.read_save_and_mute(first, "zeppelin")

    late = marked(SCIENCE[0], "hold-analysis")
    with ExitStack() as disk:
        with holding(site) as held:
            reader.submit("/feeds/add/", url=publisher.publish([late], "/more"), house="on")
            pipeline = held()
            site.run("shell", "-c", NOTHING_TO_SPARE)
            disk.enter_context(full(server.pid, pipeline))
        wait_for(lambda: "The pipeline hit an error" in server.output())
        reader.cookies["zone"] = "Europe/Oslo"
        for path in ("/", "/latest/", "/saved/", "/history/", "/search/?q=tennis"):
            assert reader.articles(path)
        assert "History will miss this" in reader.get(second).text
        assert reader.submit(f"{second}do/", do="save").status_code == 500

    wait_until_all_done(site, [*SPORT, late])
    reader.expect_kept([first], ["zeppelin"])
