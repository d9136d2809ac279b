import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
from redis import Redis

from pnfs.processes.priority import OF_A_WORKER
from pnfs.processes.server import THREADS
from tests import servers
from tests.editions import SPORT, publish_edition
from tests.processes.faults.control import has_ended, holding, inject_faults
from tests.processes.visitor import Visitor
from tests.servers import wait_for

HOURS_OF_TICKS = """
from pnfs.celery import app
tick = app.conf.beat_schedule["grouping"]
for _ in range(150):
    app.send_task(tick["task"], tick["args"], queue="grouping", expires=-1)
"""
FIND_EVERYTHING = """
import time
from watching.alerts import Find, consider
from watching.alerts.carriers.webhook import new_secret
reader = User.objects.create_user("reader")
reader.channels.create(kind="webhook", address="%s", secret=new_secret(), origin="http://localhost")
while Job.objects.exists():
    time.sleep(0.05)
consider(Find(reader.pk, article.pk, "Everything") for article in Article.objects.all())
"""
ALL_SENT = "not Prospect.objects.exclude(due_at=None) and not Message.objects.filter(sent_at=None)"
TOKEN = "a token for the metrics"


@pytest.fixture
def stack(migrated_postgres, site):
    site.env["DATABASE_URL"] = migrated_postgres.url
    site.env["REDIS_URL"] = site.stack.enter_context(servers.redis())


@pytest.mark.usefixtures("stack", "with_model")
def test_a_worker_for_each_queue_runs_the_pipeline_and_loads_only_what_it_needs(site, publisher):
    def start_worker(queue):
        return site.start("celery", "-A", "pnfs", "worker", "-Q", queue, "-n", queue, "--concurrency", "1")

    site.import_opml(publish_edition(publisher))
    site.run("shell", "-c", HOURS_OF_TICKS)
    assert Redis.from_url(site.env["REDIS_URL"]).llen("grouping") == 100

    workers = {queue: start_worker(queue) for queue in ("fetching", "analysis")}
    site.start("celery", "-A", "pnfs", "beat")
    site.wait_until("Job.objects.filter(step='group', attempts=0).count() == 7")
    workers["grouping"] = start_worker("grouping")
    site.run("shell", "-c", FIND_EVERYTHING % publisher.serve("/hook"))
    site.wait_until(ALL_SENT)

    articles = site.articles()
    assert "\n".join(SPORT[0][1]) in [article["text"] for article in articles]
    paths = [request.path for request in publisher.requests if request.path not in ("/robots.txt", "/hook")]
    assert len(paths) == len(set(paths))
    sent = [
        alert["id"] for hit in publisher.hits("/hook") for alert in json.loads(hit.body)["data"]["alerts"]
    ]
    assert len(sent) == len(set(sent)) == len({article["story"] for article in articles})
    for queue, worker in workers.items():
        (process,) = psutil.Process(worker.pid).children()
        assert any("onnxruntime" in each.path for each in process.memory_maps()) == (queue == "analysis")
        assert process.nice() >= OF_A_WORKER and "Traceback" not in worker.output()
        worker.terminate()  # together, as each takes seconds to end


@contextmanager
def frozen(process):
    process.suspend()
    try:
        wait_for(lambda: process.status() == psutil.STATUS_STOPPED)
        yield
    finally:
        process.resume()


@pytest.mark.usefixtures("stack")
def test_web_processes_share_a_port_and_their_metrics_are_replaced_and_end_together(site):
    def get(path, **headers):
        """On a connection of its own, so that any process may answer."""
        with Visitor(server.address) as visitor:
            return visitor.get(path, headers=headers)

    def second_process():
        return next((each for each in first.children() if each.num_threads() > THREADS), None)

    def pages_counted():
        metrics = get("/metrics", Authorization=f"Bearer {TOKEN}").text
        return re.findall(r'pnfs_request_seconds_count{route="latest/",status="2xx"} (\S+)', metrics)

    inject_faults(site)
    site.env["PNFS_METRICS_TOKEN"] = TOKEN
    server = site.serve("serve", "--processes", "2")
    first = psutil.Process(server.pid)
    second = wait_for(second_process)
    for process in (second, first):
        with frozen(process):
            assert get("/latest/").ok
    assert pages_counted() == ["2.0"]
    port = server.address.rpartition(":")[2]
    assert "Cannot listen" in site.run("serve", "--processes", "2", "--port", port, check=False).stderr

    second.kill()
    wait_for(lambda: "A web process ended with status -9" in server.output())
    assert pages_counted() == ["2.0"]

    with ThreadPoolExecutor() as threads:
        second = wait_for(second_process)
        with holding(site) as held:
            with frozen(first):
                answer = threads.submit(get, "/search/?q=hold-view")
                assert held() == second.pid
            threads_before = second.num_threads()
            server.terminate()
            wait_for(lambda: second.num_threads() < threads_before)  # the idle ones end first
        assert answer.result().ok
    assert server.wait() == 0 and has_ended(second.pid)
    assert "Traceback" not in server.output()
