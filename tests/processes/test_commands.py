import re
import signal
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from pnfs.processes.priority import OF_A_CHILD
from tests.editions import SPORT, opml, publish_edition
from tests.publisher import Reply
from tests.servers import wait_for

pytestmark = pytest.mark.usefixtures("with_model")


@pytest.mark.usefixtures("new_machine")
def test_import_refresh_and_export_work_on_a_new_machine_and_report_a_broken_feed(site, publisher):
    site.import_opml(opml({"Sports": publisher.publish(SPORT), "Other": publisher.origin + "/missing"}))
    assert not publisher.requests

    assert "HTTP 404" in site.run("refresh").stderr
    site.run("refresh", "--force")

    articles = site.articles()
    assert {(a["title"], a["text"]) for a in articles} == {(title, "\n".join(text)) for title, text in SPORT}
    assert all(a["keywords"] and a["topic"] == "sports" and a["lang"] == "en" for a in articles)
    assert len({a["story"] for a in articles}) == len(articles) == len(SPORT)
    assert len(publisher.hits("/feed")) == 2


def test_refresh_finishes_the_work_of_one_that_was_killed(site, publisher):
    site.import_opml(opml({"Sports": publisher.publish(SPORT)}))
    page = publisher.routes["/feed/0"]
    publisher.routes["/feed/0"] = lambda _: first.kill() or Reply(status=500)
    first = site.start("pnfs", "refresh")
    assert first.wait() == -signal.SIGKILL

    publisher.routes["/feed/0"] = page
    site.run("refresh")

    assert sorted(a["text"] for a in site.articles()) == sorted("\n".join(text) for _, text in SPORT)


@pytest.mark.usefixtures("new_machine")
def test_serve_prints_a_setup_link_runs_the_pipeline_and_stops_cleanly(site, publisher):
    server = site.serve()
    link = wait_for(lambda: re.search(r"http\S+/setup/\S+", server.output()))[0]
    assert urlopen(f"{server.address}/healthz").status == urlopen(link).status == 200

    site.import_opml(publish_edition(publisher))
    site.wait_until_analysed(7)

    assert SPORT[0][0] in urlopen(server.address).read().decode()
    assert max(child.nice() for child in psutil.Process(server.pid).children()) >= OF_A_CHILD
    server.terminate()
    assert server.wait() == 0
    assert "Traceback" not in server.output()


def test_several_web_processes_need_redis(site):
    assert "need REDIS_URL" in site.run("serve", "--processes", "2", check=False).stderr


def test_createsuperuser_completes_the_setup(site):
    site.run("createsuperuser", "--noinput", "--username", "admin", "--email", "admin@example.org")
    server = site.serve()
    urlopen(f"{server.address}/healthz")
    assert "/setup/" not in server.output()
    assert (Path(site.env["PNFS_DATA_DIR"]) / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("name", "value"),
    [("PNFS_SIGNUP", "maybe"), ("PNFS_URL", "example.org"), ("REDIS_URL", "redis://127.0.0.1:1/0")],
)
def test_a_wrong_setting_stops_the_command_with_its_name(site, name, value):
    site.env[name] = value
    done = site.run("refresh", check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(name)
