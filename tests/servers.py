"""Throwaway PostgreSQL and Redis servers on spare ports.

`python -m tests.servers COMMAND…` runs a command with TEST_DATABASE_URL pointing at one.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest


def program(name):
    """Its path. Where it is missing the test is skipped, except in CI."""
    debian_folders = map(str, Path("/usr/lib/postgresql").glob("*/bin"))
    folders = [os.environ["PATH"], str(Path(sys.executable).parent), "/usr/sbin", *debian_folders]
    path = shutil.which(name, path=os.pathsep.join(folders))
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def postgres(*settings):
    with stoppable_postgres(*settings) as (url, _):
        yield url


@contextmanager
def stoppable_postgres(*settings):
    """Yields its address, and a context in which it is down."""
    initdb, pg_ctl, port = program("initdb"), program("pg_ctl"), spare_port()
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with TemporaryDirectory(prefix="pnfs-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run(initdb, "--username=pnfs", "--auth=trust", "--encoding=UTF8", "--no-sync", "data")
        options = " -c ".join([f"-h 127.0.0.1 -p {port} -k {folder}", "fsync=off", *settings])
        start = (pg_ctl, "start", "-D", "data", "-l", "log", "-o", options)

        @contextmanager
        def stopped():
            run(pg_ctl, "stop", "-D", "data", "-m", "immediate")
            try:
                yield
            finally:
                run(*start)

        run(*start)
        try:
            yield f"postgres://pnfs@127.0.0.1:{port}/postgres", stopped
        finally:
            run(pg_ctl, "stop", "-D", "data", "-m", "immediate")


@contextmanager
def redis(port=None):
    port = str(port or spare_port())
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with running(command, stdout=subprocess.DEVNULL):
        wait_for(
            lambda: (
                not subprocess.run([program("redis-cli"), "-p", port, "ping"], capture_output=True).returncode
            )
        )
        yield f"redis://127.0.0.1:{port}/0"


if __name__ == "__main__":
    # Tests roll back, so autovacuum would tell the planner that every table is empty, and a test with a
    # thousand rows would then take minutes.
    with postgres("autovacuum=off") as url:
        sys.exit(subprocess.run(sys.argv[1:], env={**os.environ, "TEST_DATABASE_URL": url}).returncode)
