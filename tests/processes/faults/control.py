"""The test's side of the faults."""

import json
import resource
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.servers import wait_for

STATE = """
import json
done = Article.objects.filter(page_error="").exclude(analysis=None).exclude(placement=None)
print(json.dumps({
    "jobs": list(Job.objects.order_by("step").values_list("step", "article__title")),
    "failing": list(Feed.objects.exclude(error="", failures=0).values_list("error", flat=True)),
    "done": sorted(done.values_list("title", flat=True)),
    "articles": Article.objects.count(),
}))
"""


def inject_faults(site, most_attempts=5):
    site.env |= {
        "DJANGO_SETTINGS_MODULE": "tests.processes.faults.settings",
        "PYTHONPATH": str(Path(__file__).parents[3]),
        "FAULTS": str(site.folder),
        "MOST_ATTEMPTS": str(most_attempts),
    }


def state(site):
    return json.loads(site.run("shell", "-v0", "-c", STATE).stdout)


def all_done(articles):
    """The state in which each is stored once, analysed and grouped, and nothing is left or failing."""
    return {
        "jobs": [],
        "failing": [],
        "done": sorted(title for title, _ in articles),
        "articles": len(articles),
    }


def wait_until_all_done(site, articles):
    site.wait_until(f"Placement.objects.count() >= {len(articles)} and not Job.objects.exists()")
    wait_for(lambda: state(site) == all_done(articles))


def marked(article, word):
    title, paragraphs = article
    return f"{title} {word}", paragraphs


@contextmanager
def holding(site):
    """Yields a function that waits until a process stops at a "hold-" word, and returns its id."""
    held = site.folder / "held"
    held.write_text("")
    (site.folder / "hold").touch()
    try:
        yield lambda: int(wait_for(held.read_text))
    finally:
        (site.folder / "hold").unlink()


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@contextmanager
def small_disk(folder):
    """Yields a context in which the given processes find `folder` full."""
    folder.mkdir()
    mount = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "pnfs", folder], capture_output=True)

    @contextmanager
    def filled(*_):
        with suppress(OSError):
            (folder / "filler").write_bytes(bytes(32 << 20))
        yield
        (folder / "filler").unlink()

    @contextmanager
    def limited(*pids):
        for pid in pids:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        yield
        for pid in pids:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)

    try:
        yield limited if mount.returncode else filled
    finally:
        if not mount.returncode:
            subprocess.run(["umount", "--lazy", folder], check=True)
