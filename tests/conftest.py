import os
import re
import subprocess
import sys
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import DataError, connection
from django.db.models import Field
from filelock import FileLock
from hypothesis import settings as hypothesis_settings

from accounts.models import User
from aggregator.fetching.fetcher import Fetcher
from aggregator.fetching.web_pages import forget_robots
from aggregator.signals import database_swapped
from database import prepared
from language.embeddings.multilingual import quantise
from language.embeddings.preparing import prepare
from pnfs.processes.priority import OF_A_WORKER, yield_to_readers
from summarizer.embedding import use_multilingual
from tests.mail_server import mail_server
from tests.publisher import Publisher

hypothesis_settings.register_profile(
    "seeded", derandomize=True, max_examples=50, deadline=None, database=None
)
hypothesis_settings.load_profile("seeded")

PASSWORD = "a long walk home"


def pytest_configure():
    """The pipeline's processes yield to others, so the tests that run beside them would starve them."""
    if "PYTEST_XDIST_WORKER" in os.environ:
        yield_to_readers(OF_A_WORKER - 1)


def pytest_collection_modifyitems(config, items):
    """The run on PostgreSQL leaves out what the run on SQLite has shown as well.

    That is the tests that use no database, and all but the first of a test's cases, as those vary the input
    and seldom the SQL. A test that is marked `every_case_on_postgresql` keeps them all.
    """
    if not os.environ.get("TEST_DATABASE_URL"):
        return
    kept, left_out, seen = [], [], set()
    for item in items:
        uses_database = item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(
            item.fixturenames
        )
        is_wanted = item.function not in seen or item.get_closest_marker("every_case_on_postgresql")
        (kept if uses_database and is_wanted else left_out).append(item)
        seen.add(item.function)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


@pytest.fixture(autouse=True)
def _fresh_caches():
    database_swapped.send(None)
    forget_robots()
    use_multilingual(False)


@pytest.fixture(autouse=True)
def _loopback_only(monkeypatch):
    """pytest-socket cannot see libcurl's connections."""

    def checked(self, url, *rest, real=Fetcher._request):
        if not re.fullmatch(r"127\.[\d.]+|(.+\.)?localhost", urlsplit(url).hostname):
            pytest.fail(f"tried to fetch {url}")
        return real(self, url, *rest)

    monkeypatch.setattr(Fetcher, "_request", checked)


@pytest.fixture(autouse=True)
def _prepared_queries_go_by_their_arguments(monkeypatch):
    """One that read the clock or the database would go on using its first answer."""

    def refuse(execute, sql, *rest):
        pytest.fail(f"a prepared query ran another while it was built: {sql}")

    def checked(*arguments, real=prepared._compile):
        with connection.execute_wrapper(refuse):
            first, second = real(*arguments), real(*arguments)
        assert (first.sql, first.parameters) == (second.sql, second.parameters)
        return first

    monkeypatch.setattr(prepared, "_compile", checked)


@pytest.fixture(autouse=True)
def _as_strict_as_postgresql(monkeypatch):
    """SQLite stores text of any length, and NUL characters."""

    def checked(field, value, connection, real=Field.get_db_prep_save):
        if isinstance(value, str) and ("\0" in value or len(value) > (field.max_length or len(value))):
            raise DataError(f"PostgreSQL would refuse {value[:40]!r} ({len(value)} characters) for {field}")
        return real(field, value, connection)

    monkeypatch.setattr(Field, "get_db_prep_save", checked)


def downloaded(script):
    """What the script prints. It runs in another process, as this one may reach only loopback."""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    if done.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the embedding model could not be downloaded")
    return done.stdout.strip()


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """Gives the file or folder that `make` returns, made in a scratch folder by the first worker to ask."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def get(name, make):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / name).exists():
                make(tmp_path_factory.mktemp("making")).rename(shared / name)
        return shared / name

    return get


@pytest.fixture(scope="session")
def _model_folder():
    return downloaded("from language.embeddings.english import RELEASE; print(RELEASE.folder(download=True))")


@pytest.fixture(scope="session")
def _published_multilingual_folder():
    script = "from language.embeddings.multilingual import RELEASE; print(RELEASE.folder(download=True))"
    return Path(downloaded(script))


@pytest.fixture(scope="session")
def _both_models_folder(_model_folder, _published_multilingual_folder, made_once):
    """An operator's folder, with the multilingual model quantised by today's code, once for all workers."""

    def gather(folder):
        prepare(folder / "multilingual", lambda result, _: quantise(_published_multilingual_folder, result))
        for each in Path(_model_folder).iterdir():
            (folder / each.name).symlink_to(each)
        return folder

    return str(made_once("models", gather))


@pytest.fixture
def with_model(settings, _model_folder):
    """The English model alone."""
    settings.PNFS_EMBEDDINGS = _model_folder


@pytest.fixture
def with_multilingual_model(settings, _both_models_folder):
    """Both models. The pipeline and the batch commands still want three articles that are not in English."""
    settings.PNFS_EMBEDDINGS = _both_models_folder
    use_multilingual(True)


@pytest.fixture
def new_publisher():
    """Starts publishers, each a site of its own inside the tests' allowed network."""
    started, numbers = [], count(1)

    def start(address=None, tls=None):
        started.append(Publisher(address or f"127.0.2.{next(numbers)}", tls))
        return started[-1]

    yield start
    for publisher in started:
        publisher.close()


@pytest.fixture
def publisher(new_publisher):
    return new_publisher()


@pytest.fixture
def inbox(settings):
    with mail_server() as inbox:
        settings.PNFS_MAIL_URL, settings.EMAIL_HOST, settings.EMAIL_PORT = inbox.url, "127.0.0.1", inbox.port
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        yield inbox


@pytest.fixture
def reader(db):
    return User.objects.create_user("reader", "reader@example.org", PASSWORD)


@pytest.fixture
def other_reader(db):
    return User.objects.create_user("other", "other@example.org", PASSWORD)


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("admin", "admin@example.org", PASSWORD)
