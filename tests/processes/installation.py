"""A site in a folder of its own, driven through the installed commands."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.servers import running, wait_for

BIN = Path(sys.executable).parent
WAIT_UNTIL = """
import time
deadline = time.monotonic() + 180
while not (%s):
    assert time.monotonic() < deadline, "gave up waiting"
    time.sleep(0.1)
"""


class Installation:
    """It starts from a copy of `first_database`, if there is one, as migrating takes seconds."""

    def __init__(self, folder, stack, first_database=None):
        self.folder, self.stack, self.first_database = folder, stack, first_database
        self.database = folder / "data/pnfs.sqlite3"
        self.is_begun = False
        self.env = {**os.environ, "PNFS_DATA_DIR": str(folder / "data"), "DATABASE_URL": ""}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)

    def another(self, name):
        (self.folder / name).mkdir()
        return Installation(self.folder / name, self.stack, self.first_database)

    def begin(self):
        if self.first_database and not (self.is_begun or self.env["DATABASE_URL"] or self.database.exists()):
            self.database.parent.mkdir(exist_ok=True)
            shutil.copy(self.first_database, self.database)
        self.is_begun = True

    def run(self, *arguments, check=True):
        self.begin()
        done = subprocess.run([BIN / "pnfs", *arguments], env=self.env, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done

    def start(self, name, *arguments):
        """Returns the process, with `output()` for what it has printed so far."""
        self.begin()
        log = self.folder / f"{name}-{len(list(self.folder.iterdir()))}.log"
        with log.open("w") as file:
            options = {"env": self.env, "cwd": self.folder, "stdout": file, "stderr": file}
            process = self.stack.enter_context(running([BIN / name, *arguments], **options))
        process.output = log.read_text
        return process

    def serve(self, command="serve", *options):
        process = self.start("pnfs", command, "--port", "0", *options)
        process.address = wait_for(lambda: re.search(r"running at (http://[\d.:]+)", process.output()))[1]
        return process

    def import_opml(self, text):
        (self.folder / "feeds.opml").write_text(text)
        return self.run("import_opml", self.folder / "feeds.opml")

    def articles(self):
        return [json.loads(line) for line in self.run("export_articles").stdout.splitlines()]

    def wait_until(self, condition):
        """Waits for an expression about the models to hold. One process asks, as each start takes a while."""
        self.run("shell", "-c", WAIT_UNTIL % condition)

    def wait_until_analysed(self, count):
        self.wait_until(f"sum(bool(each.keywords) for each in Analysis.objects.all()) == {count}")
