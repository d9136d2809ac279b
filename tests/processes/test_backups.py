import json
import lzma
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import psycopg2
import pytest

from api.greader.names import AS_PICK
from tests import servers
from tests.editions import SPORT, opml, publish_edition
from tests.processes.installation import BIN, Installation

A_READER = """
from aggregator.models import Article
from reading import history, marks
from recommender.profile import interests
reader = User.objects.create_user("reader", "", "a long walk home")
history.record_click(reader, Article.objects.first())
marks.save_for_later(reader, [Article.objects.last().pk])
interests.add_keyword(reader, "volcano")
from stories.counting.stored import articles_by_feed
articles_by_feed()
"""
READS_WITH_LARGE_IDS = """
from django.test import Client
client = Client(SERVER_NAME="localhost")
client.force_login(User.objects.create_user("newcomer"))
article = Article.objects.latest("pk")
assert article.pk > 2**32
for path in ("/latest/", "/search/?q=zeppelin", article.get_absolute_url()):
    assert "Zeppelin" in client.get(path, follow=True).text, path
assert client.get("/").status_code == 200
from stories.counting.stored import articles_by_feed
assert sum(articles_by_feed().values()) == 8
"""


def contents(site):
    made_by_restoring = ("pipeline.restoration", "watching.hush", "stories.sqlitesearchindex")
    made_by_restoring += ("stories.touch", "stories.tally", "stories.tallyblock")
    rows = json.loads(site.run("dumpdata", *(f"--exclude={model}" for model in made_by_restoring)).stdout)
    return sorted(rows, key=lambda row: (row["model"], str(row["pk"])))


def test_everything_round_trips_from_sqlite_to_postgresql_and_back(site, publisher):
    site.import_opml(publish_edition(publisher))
    site.run("refresh")
    site.run("shell", "-c", A_READER)
    on_postgres, back = site.another("postgres"), site.another("back")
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
        each.run("shell", "-c", READS_WITH_LARGE_IDS)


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
    assert query(site.database, "SELECT count(*) FROM watching_hush") == [(1,)]  # so no alert is raised twice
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


def cut_in_half(file):
    os.truncate(file, file.stat().st_size // 2)


def overwrite(file, offset, size):
    with file.open("r+b") as opened:
        opened.seek(offset)
        opened.write(b"\xa5" * size)


def spoil_the_articles(file):
    ((page,),) = query(file, "SELECT rootpage FROM sqlite_master WHERE name = 'aggregator_article'")
    overwrite(file, (page - 1) * 4096, 4096)


def leave_a_stale_log(file):
    with closing(sqlite3.connect(other := file.with_name("other"))) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE other (a)")
        database.executescript("PRAGMA wal_checkpoint(TRUNCATE); CREATE TABLE more (a); DROP TABLE other")
        log = Path(f"{other}-wal").read_bytes()
    cut_in_half(file)
    Path(f"{file}-wal").write_bytes(log[:-100])
    Path(f"{file}-shm").write_bytes(b"\xa5" * 32768)


def query(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture(scope="session")
def _small_site(made_once):
    """A folder with the data and a backup of a site with seven articles and a reader."""

    def make(folder):
        (site := Installation(folder, None)).database.parent.mkdir()
        released = Path(__file__).parent / "databases/0.1.0.sqlite3.xz"
        site.database.write_bytes(lzma.decompress(released.read_bytes()))
        site.run("backup", folder / "backup")
        return folder

    return made_once("small-site", make)


@pytest.fixture
def database(site, _small_site):
    shutil.copytree(_small_site / "data", site.database.parent)
    return site.database


@pytest.fixture
def backup(site, database, _small_site):
    return shutil.copy(_small_site / "backup", site.folder / "backup")


@pytest.mark.parametrize(
    "damage",
    [
        cut_in_half,
        spoil_the_articles,
        pytest.param(lambda file: overwrite(file, 0, 100), id="header"),
        pytest.param(lambda file: os.truncate(file, 0), id="empty"),
    ],
)
def test_a_damaged_database_is_named_set_aside_and_restored(site, database, backup, damage):
    damage(database)
    damaged = database.read_bytes()
    for command in (["export_articles"], ["backup", site.folder / "later"]):
        said = site.run(*command, check=False).stderr
        assert ("is damaged" in said, "pnfs restore" in said, "Traceback" in said) == (True, True, False)

    folder = site.run("restore", backup).stdout.partition("set aside in ")[2].splitlines()[0]

    assert Path(folder, database.name).read_bytes() == damaged
    assert query(database, "SELECT count(*) FROM aggregator_article") == [(7,)]
    assert not (site.folder / "later").exists()


def test_a_stale_log_is_kept_and_not_applied_to_the_restored_site(site, database, backup):
    leave_a_stale_log(database)
    site.run("restore", backup)
    assert len(site.articles()) == 7
    assert list(database.parent.glob("backups/damaged-*/pnfs.sqlite3-wal"))


def test_a_running_site_leaves_its_damaged_file_for_the_restored_one(site, database, backup):
    script = f"""
import os, subprocess
from pipeline.upkeep.restoring import notice_restoration
notice_restoration()
os.truncate({str(database)!r}, 50_000)
subprocess.run([{str(BIN / "pnfs")!r}, "restore", {str(backup)!r}], check=True)
notice_restoration()
User.objects.create_user("newcomer")
"""
    site.run("shell", "-c", script)
    assert query(database, "SELECT count(*) FROM accounts_user") == [(2,)]


NEW_IDS = """
from stories.models import Story
article = Article.objects.first()
article.pk, article.url_key = None, str(Article.objects.count())
article.save()
print(article.pk, Story.objects.create().pk, User.objects.create_user(article.url_key).pk)
"""


def test_no_id_is_given_out_again_wherever_and_however_often_a_backup_is_restored(
    migrated_postgres, site, database, backup
):
    def new_ids(installation):
        return [*map(int, installation.run("shell", "-v0", "-c", NEW_IDS).stdout.split())]

    on_postgres = site.another("postgres")
    on_postgres.env["DATABASE_URL"] = migrated_postgres.url
    given = [new_ids(site)]
    cut_in_half(database)
    for each in (site, on_postgres, on_postgres, site.another("new")):
        each.run("restore", backup)
        given.append(new_ids(each))
    for ids in zip(*given, strict=True):
        assert list(ids) == sorted(set(ids))
        assert max(ids) < AS_PICK


def killed(site, at, *arguments):
    script = f"""
import os, signal
from unittest.mock import patch
from django.core.management import call_command
with patch({at!r}, lambda *_: os.kill(os.getpid(), signal.SIGKILL)):
    call_command(*{[*map(str, arguments)]})
"""
    assert site.run("shell", "-c", script, check=False).returncode == -signal.SIGKILL


def test_a_killed_backup_is_cleared_away_by_the_next_command(site, database):
    (elsewhere := site.folder / "elsewhere").mkdir()
    site.articles()
    killed(site, "pathlib.Path.replace", "backup", elsewhere)
    assert list(elsewhere.glob(".*/backup"))
    site.articles()
    assert not [*elsewhere.iterdir(), *database.with_name("unfinished").iterdir()]


@pytest.mark.parametrize(
    ("at", "is_restored"), [("os.fsync", False), ("pathlib.Path.replace", True)], ids=["before", "after"]
)
def test_a_killed_restore_leaves_one_site_with_its_own_key_and_no_copy(site, backup, at, is_restored):
    other = site.another("other")
    other.articles()
    keys = [(each.folder / "data/secret-key").read_text() for each in (other, site)]

    killed(other, at, "restore", backup)

    assert len(other.articles()) == 7 * is_restored
    assert (other.folder / "data/secret-key").read_text() == keys[is_restored]
    assert not [*other.folder.glob("data/*/backup"), *other.folder.glob("data/secret-key-*")]


def test_what_only_sqlite_allows_moves_to_postgresql(migrated_postgres, site, backup):
    for statement in (
        "UPDATE aggregator_article SET title = hex(zeroblob(400)) || char(0), author = 'A' || char(0) WHERE id = 1",
        "UPDATE summarizer_analysis SET summary = '[\"a\\u0000b\\ud800\"]' WHERE article_id = 1",
        "UPDATE aggregator_feed SET attempts = 70000",
        "UPDATE recommender_keyword SET key = hex(randomblob(4000))",
    ):
        query(backup, statement)
    site.env["DATABASE_URL"] = migrated_postgres.url

    said = site.run("restore", backup).stdout

    with closing(psycopg2.connect(migrated_postgres.url)) as database, database.cursor() as cursor:
        cursor.execute("SELECT attname FROM pg_stats WHERE tablename = 'aggregator_article'")
        assert ("published",) in cursor.fetchall()
    assert "Rows of aggregator_article with \ufffd" in said
    assert "Rows of recommender_keyword left out" in said
    check = """
article = Article.objects.get(pk=1)
assert (article.title, article.author) == ("0" * 800 + "\\ufffd", "A\\ufffd")
assert article.analysis.summary == ["a\\ufffdb\\ufffd"]
assert (Article.objects.count(), Feed.objects.first().attempts) == (7, 70000)
"""
    site.run("shell", "-c", check)


def test_a_backup_is_taken_before_migrating(site):
    site.run("migrate")
    site.run("migrate", "sessions", "zero")
    assert "before-migration" in site.serve().output()
    site.run("restore", next((site.folder / "data/backups").iterdir()))


ALSO_IN_0_2 = """
for path, shown in {
    "/articles/6/": ("Geology", "Ask the observatory", "You follow this story"),
    "/following/": ("Volcano wakes",),
    "/latest/counts/": ("Banks",),
    "/alerts/": ("Bank raises interest rates",),
    "/interests/": ("cricket",),
    "/articles/2/": ("2 reports",),
}.items():
    assert all(text in client.get(path).text for text in shown), path
assert (Channel.objects.get().kind, AppPassword.objects.get().name) == ("webhook", "Phone")
"""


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
for path in ("/", "/latest/", "/interests/", "/search/?q=volcano", "/articles/1/"):
    assert client.get(path).status_code == 200, path
story = client.get("/stories/1/", follow=True)  # one that was merged leads to its successor
assert (story.status_code, story.resolver_match.url_name) == (200, "story")
assert client.get("/saved/").text.count('class="card-text"') == 1
assert User.objects.get().clicks.exists() and User.objects.get().keywords.get().text == "volcano"
"""
    site.run("shell", "-c", check + ("" if fixture.name.startswith("0.1.") else ALSO_IN_0_2))
