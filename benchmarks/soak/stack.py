"""The site's processes: started as the docs say, killed, and started again as a supervisor would."""

import math
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg2

from benchmarks.soak.findings import Stuck
from tests.servers import program, spare_port, wait_for

BIN, CHECKOUT = Path(sys.executable).parent, Path(__file__).parents[2]
METRICS_TOKEN, PASSWORD = "soak-metrics-token", "a year of news in minutes"
KEEP_DAYS = 30


def children_of(pid: int) -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
    return found


def kill(pid: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


class Service:
    def __init__(self, command: list[Any], log: Path, **options: Any) -> None:
        self._command, self._log, self._options = command, log, options
        self.start()

    def start(self) -> None:
        with self._log.open("a") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._options)

    def kill(self, with_children: bool = True) -> None:
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGSTOP)  # or it could start another child meanwhile
            for child in children_of(self.process.pid) if with_children else ():
                kill(child)
            self.process.kill()
            self.process.wait()


class Stack:
    def __init__(self, folder: Path, has_celery: bool, exits: ExitStack) -> None:
        self.folder, self.has_celery, self._exits = folder, has_celery, exits
        self.services: dict[str, Service] = {}
        self.database_up_since = 0.0
        port = spare_port()
        self.origin = f"http://127.0.0.1:{port}"
        self._env = {name: value for name, value in os.environ.items() if not name.startswith("PNFS_")} | {
            "DJANGO_SETTINGS_MODULE": "benchmarks.soak.inside.settings",
            "DJANGO_SUPERUSER_PASSWORD": PASSWORD,
            "PYTHONPATH": str(CHECKOUT),
            "SOAK_FOLDER": str(folder),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "PNFS_DATA_DIR": str(folder / "data"),
            "PNFS_ALLOWED_NETWORKS": "127.0.2.0/24",
            "PNFS_EMBEDDINGS": "off",
            "PNFS_HOST_DELAY": "0",
            "PNFS_KEEP_DAYS": str(KEEP_DAYS),
            "PNFS_METRICS_TOKEN": METRICS_TOKEN,
            "no_proxy": "*",
        }
        if has_celery:
            self._start_postgresql()
            self._start_redis()
        for command in ("migrate", "createsuperuser --noinput --username admin --email admin@example.org"):
            subprocess.run(
                [BIN / "pnfs", *command.split()], env=self._env, check=True, stdout=subprocess.DEVNULL
            )
        self._start("web", [BIN / "pnfs", "serve", "--port", str(port)])
        if has_celery:
            self._start("worker", [BIN / "celery", "-A", "pnfs", "worker", "--concurrency", "2"])
            self._start("beat", [BIN / "celery", "-A", "pnfs", "beat"])

    def kill_and_restart(self, name: str) -> None:
        if name == "postgresql":
            self.database_up_since = math.inf
        self.services[name].kill(with_children=name != "web")  # its pipeline has to notice for itself
        self.services[name].start()
        if name == "postgresql":
            self._wait_for_postgresql()
        elif name == "web" and self.has_celery:
            # It would exit if the next kill took PostgreSQL while it was starting.
            wait_for(self._is_serving)

    def pipeline_processes(self) -> list[int]:
        found = []
        for child in children_of(self.services["worker" if self.has_celery else "web"].process.pid):
            with suppress(OSError):
                if "resource_tracker" not in Path(f"/proc/{child}/cmdline").read_text():
                    found.append(child)
        return found

    def ended(self) -> list[str]:
        return [name for name, service in self.services.items() if service.process.poll() is not None]

    @contextmanager
    def database(self) -> Iterator[Any]:
        """A cursor, for measuring only."""
        if self.has_celery:
            connection = psycopg2.connect(self._env["DATABASE_URL"])
            connection.autocommit = True
        else:
            connection = sqlite3.connect(f"file:{self.folder}/data/pnfs.sqlite3?mode=ro", uri=True)
        with closing(connection):
            yield connection.cursor()

    def _is_serving(self) -> bool:
        with suppress(OSError), closing(HTTPConnection(self.origin.removeprefix("http://"))) as web:
            web.request("GET", "/healthz")
            return web.getresponse().status == HTTPStatus.OK
        return False

    def _start(self, name: str, command: list[Any], **options: Any) -> None:
        options = {"env": self._env, "cwd": self.folder} | options
        self.services[name] = Service(command, self.folder / f"{name}.log", **options)
        self._exits.callback(self.services[name].kill)

    def _start_redis(self) -> None:
        port = str(spare_port())
        self._start("redis", [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""])
        self._env["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"

    def _start_postgresql(self) -> None:
        port, home = str(spare_port()), self._exits.enter_context(TemporaryDirectory(prefix="pnfs-postgres-"))
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            shutil.chown(home, user)
        initdb = [
            program("initdb"),
            "--username=pnfs",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-sync",
            "data",
        ]
        subprocess.run(initdb, user=user, cwd=home, check=True, stdout=subprocess.DEVNULL)
        # A killed process loses nothing that it has written, so fsync would add only time.
        options = f"-D data -h 127.0.0.1 -p {port} -k {home} -c fsync=off -c dynamic_shared_memory_type=mmap"
        self._start("postgresql", [program("postgres"), *options.split()], user=user, cwd=home)
        self._exits.callback(self._stop_postgresql)
        self._env["DATABASE_URL"] = f"postgres://pnfs@127.0.0.1:{port}/postgres"
        self._wait_for_postgresql()

    def _stop_postgresql(self) -> None:
        """Killed, it would leave its shared memory behind."""
        self.services["postgresql"].process.send_signal(signal.SIGQUIT)
        self.services["postgresql"].process.wait()

    def _wait_for_postgresql(self) -> None:
        for _ in range(600):
            with suppress(psycopg2.OperationalError), self.database():
                self.database_up_since = time.monotonic()
                return
            if "postgresql" in self.ended():  # it does not start while a killed backend is still ending
                self.services["postgresql"].start()
            time.sleep(0.1)
        raise Stuck("PostgreSQL did not start")
