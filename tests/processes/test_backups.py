import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests import servers
from tests.editions import SPORT, opml, publish_edition
from tests.processes.conftest import Installation

pytestmark = pytest.mark.processes

A_READER = """
from aggregator.models import Article
from reading import history, marks
from recommender import interests
reader = User.objects.create_user("reader", "", "a long walk home")
history.record_click(reader, Article.objects.first())
marks.save_for_later(reader, [Article.objects.last().pk])
interests.add_keyword(reader, "volcano")
"""


def contents(site):
    rows = json.loads(
        site.run(
            "dumpdata", "--exclude", "pipeline.restoration", "--exclude", "stories.sqlitesearchindex"
        ).stdout
    )
    return sorted(rows, key=lambda row: (row["model"], str(row["pk"])))


def another(site, name):
    (site.folder / name).mkdir()
    return Installation(site.folder / name, site.stack)


def test_everything_round_trips_from_sqlite_to_postgresql_and_back(site, publisher):
    site.import_opml(publish_edition(publisher))
    site.run("refresh")
    site.run("shell", "-c", A_READER)
    on_postgres, back = another(site, "postgres"), another(site, "back")
    on_postgres.env["DATABASE_URL"] = site.stack.enter_context(servers.postgres())

    on_postgres.run("restore", site.run("backup", site.folder).stdout.strip())
    back.run("restore", on_postgres.run("backup", on_postgres.folder).stdout.strip())

    assert contents(site) == contents(on_postgres) == contents(back)
    assert len({(each.folder / "data/secret-key").read_text() for each in (site, on_postgres, back)}) == 1
    for each in (on_postgres, back):
        each.import_opml(
            opml({"More": publisher.publish([("Zeppelin lands", SPORT[0][1][:1] * 9)], "/more")})
        )
        address = each.serve().address
        each.wait_until_analysed(8)
        assert "Volcano wakes" in urlopen(f"{address}/search/?q=volcano").read().decode()


def test_a_running_site_is_backed_up_and_restored_and_what_it_held_is_kept(site, publisher):
    address = site.serve().address
    site.import_opml(opml({"Sports": publisher.publish(SPORT)}))
    site.wait_until_analysed(3)
    site.run("backup", backup := site.folder / "backup")
    site.import_opml(publish_edition(publisher))
    site.wait_until_analysed(10)

    site.run("restore", backup)

    assert (len(site.articles()), "Volcano" in urlopen(address).read().decode()) == (3, False)
    assert backup.stat().st_mode & 0o077 == 0
    (before,) = (site.folder / "data/backups").iterdir()
    site.run("restore", before)
    assert len(site.articles()) == 10


def test_what_is_not_a_whole_backup_of_this_version_or_an_older_one_changes_nothing(site, publisher):
    site.import_opml(opml({"Sports": publisher.origin}))
    site.run("backup", newer := site.folder / "newer")
    (cut := site.folder / "cut").write_bytes(newer.read_bytes()[:50_000])
    with closing(sqlite3.connect(newer)) as file, file:
        file.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('reading', '9999_later', 0)")
    before = contents(site)
    for path, cause in (
        (cut, "not a whole backup"),
        (newer, "newer version"),
        (site.folder / "none", "No such file"),
    ):
        assert cause in site.run("restore", path, check=False).stderr
    assert "exists already" in site.run("backup", cut, check=False).stderr
    assert contents(site) == before


def test_a_backup_is_taken_before_migrating(site):
    site.run("migrate")
    site.run("migrate", "sessions", "zero")
    assert "before-migration" in site.serve().output()
    site.run("restore", next((site.folder / "data/backups").iterdir()))


@pytest.mark.parametrize(
    "fixture", sorted(Path(__file__).parent.glob("databases/*.sqlite3.xz")), ids=lambda path: path.name
)
def test_the_database_of_each_released_version_opens_whole(site, fixture):
    (site.folder / "data").mkdir()
    (site.folder / "data/pnfs.sqlite3").write_bytes(lzma.decompress(fixture.read_bytes()))
    articles = site.articles()
    assert (len(articles), all(article["keywords"] for article in articles)) == (7, True)
    check = """
from django.test import Client
client = Client(SERVER_NAME="localhost")
assert client.login(username="reader", password="a long walk home")
for path in ("/", "/latest/", "/interests/", "/search/?q=volcano", "/articles/1/", "/stories/1/"):
    assert client.get(path).status_code == 200, path
assert client.get("/saved/").text.count('class="card-text"') == 1
assert User.objects.get().clicks.exists() and User.objects.get().keywords.get().text == "volcano"
"""
    site.run("shell", "-c", check)
