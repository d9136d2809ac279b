import os
import signal
import subprocess
from contextlib import ExitStack

from tests import servers
from tests.editions import BUSINESS, SCIENCE, SPORT
from tests.processes.faults.control import holding, inject_faults, marked, wait_until_all_done
from tests.processes.visitor import Visitor, create_admin
from tests.servers import program, spare_port, wait_for


def test_two_beats_a_killed_worker_and_restarts_of_redis_and_postgresql_lose_nothing(
    migrated_postgres, site, publisher
):
    inject_faults(site)
    port, published = spare_port(), []
    site.env["DATABASE_URL"] = migrated_postgres.url

    def subscribe(articles):
        published.extend(articles)
        address = publisher.publish(articles, f"/{len(published)}")
        assert reader.submit("/feeds/add/", url=address, house="on").status_code == 302

    with servers.redis(port) as site.env["REDIS_URL"]:
        create_admin(site)
        worker = site.start("celery", "-A", "pnfs", "worker", "--concurrency", "2")
        for name in ("one", "two"):
            site.start("celery", "-A", "pnfs", "beat", "--schedule", site.folder / name)
        reader = Visitor(site.serve().address)
        reader.sign_in()

        with holding(site) as held:
            subscribe([*SPORT[:2], marked(SPORT[2], "hold-analysis")])
            os.kill(held(), signal.SIGKILL)
        subprocess.run([program("redis-cli"), "-p", str(port), "flushall"], check=True)
        wait_for(lambda: len(reader.articles("/")) == len(SPORT))

    first = reader.articles("/latest/")[0]
    reader.read_save_and_mute(first, "zeppelin")
    assert reader.articles("/search/?q=tennis") and reader.get("/healthz").ok

    with servers.redis(port):
        with ExitStack() as outage:
            with holding(site) as held:
                subscribe([*BUSINESS, marked(SCIENCE[0], "hold-page")])
                held()
                outage.enter_context(migrated_postgres.stopped())
            wait_for(lambda: "OperationalError" in worker.output() or "InterfaceError" in worker.output())
            assert reader.get("/healthz").status_code == 503

        wait_until_all_done(site, published)
        reader.expect_kept([first], ["zeppelin"])
        assert "hold-" not in worker.output()
        worker.terminate()
        assert worker.wait() == 0


def test_a_busy_worker_that_holds_a_tick_outlives_redis(migrated_postgres, site, publisher):
    inject_faults(site)
    port = spare_port()
    site.env["DATABASE_URL"] = migrated_postgres.url

    def redis_says(*command):
        return subprocess.check_output([program("redis-cli"), "-p", str(port), *command], text=True)

    with holding(site) as held, servers.redis(port) as site.env["REDIS_URL"]:
        address = publisher.publish([marked(SPORT[0], "hold-analysis")])
        site.import_opml(f'<opml><body><outline xmlUrl="{address}"/></body></opml>')
        worker = site.start("celery", "-A", "pnfs", "worker", "--concurrency", "2")
        site.start("celery", "-A", "pnfs", "beat")
        held()
        wait_for(lambda: int(redis_says("hlen", "unacked")))

    with servers.redis(port):
        wait_for(lambda: "cmd=brpop" in redis_says("client", "list") or worker.poll() is not None)
        assert worker.poll() is None, worker.output()
