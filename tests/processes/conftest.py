"""These tests run the installed commands as real processes, and never touch the test database."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from tests.processes.browsing import sign_in
from tests.processes.installation import Installation
from tests.servers import postgres, program, stoppable_postgres, wait_for


def pytest_collection_modifyitems(items):
    """The soak takes minutes, so it starts first and the rest run beside it."""
    items.sort(key=lambda item: item.path.name != "test_soak.py")


@pytest.fixture(scope="session")
def _empty_database(made_once):
    def migrate(folder):
        (site := Installation(folder, None)).run("migrate")
        return site.database

    return made_once("empty.sqlite3", migrate)


@pytest.fixture(scope="session")
def _postgresql_tables(made_once):
    def dump(folder):
        site = Installation(folder, None)
        with postgres() as site.env["DATABASE_URL"]:
            site.run("migrate")
            subprocess.run([program("pg_dump"), "-f", folder / "sql", site.env["DATABASE_URL"]], check=True)
        return folder / "sql"

    return made_once("empty.sql", dump)


@pytest.fixture
def migrated_postgres(_postgresql_tables):
    """A server's `url`, and a context in which it is `stopped`. Loading the tables is quicker than migrating."""
    with stoppable_postgres() as (url, stopped):
        load = [program("psql"), "-X", "-v", "ON_ERROR_STOP=1", "-1", "-f", _postgresql_tables, url]
        subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
        yield SimpleNamespace(url=url, stopped=stopped)


@pytest.fixture
def site(tmp_path, _empty_database):
    with ExitStack() as stack:
        yield Installation(tmp_path, stack, _empty_database)


@pytest.fixture
def new_machine(site):
    """`site` has no data folder yet."""
    site.first_database = None


@pytest.fixture
def with_model(site, _model_folder):
    site.env["PNFS_EMBEDDINGS"] = _model_folder


@pytest.fixture(scope="package")
def _browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(_browser, with_model):
    """A browser tab, on a site that has the embedding model as a real one does.

    A script error or a breach of the content security policy fails the test."""
    problems = []
    page = _browser.new_context().new_page()
    page.on("pageerror", problems.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message))
    yield page
    for context in _browser.contexts:
        context.close()
    assert not problems


@pytest.fixture(scope="package")
def first_demo(tmp_path_factory, _model_folder):
    """The server of `pnfs demo`, with its `site`, its `password` and a `snapshot` of its data when new.

    It goes on playing the publishers for the copies that `demo` makes.
    """
    with ExitStack() as stack:
        site = Installation(tmp_path_factory.mktemp("demo"), stack)
        site.env["TMPDIR"] = str(site.folder)
        server = site.serve("demo")
        (data,) = site.folder.glob("pnfs-demo-*")
        stack.enter_context(FileLock(data / "pipeline.lock"))  # so that it idles
        server.site, server.snapshot = site, tmp_path_factory.mktemp("snapshot")
        server.password = wait_for(lambda: re.search(r"Password: (\w+)\n", server.output()))[1]
        shutil.copy(data / "secret-key", server.snapshot)
        with closing(sqlite3.connect(data / site.database.name)) as database:
            database.execute("VACUUM INTO ?", [str(server.snapshot / site.database.name)])
        yield server


@pytest.fixture
def demo(first_demo, site, page):
    """A server with a fresh copy of the demo, and its reader signed in. It has `address` and `password`."""
    shutil.copytree(first_demo.snapshot, site.database.parent)
    site.env |= {"PNFS_DEMO": "1", "PNFS_ALLOWED_NETWORKS": "127.0.0.1,127.0.2.0/24"}
    server = site.serve()
    server.password = first_demo.password
    sign_in(page, server, "demo", server.password)
    return server
