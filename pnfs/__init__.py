"""Settings, root URLs, the Celery app and the `pnfs` command."""

import os

import language  # noqa: F401  (turns telemetry off before any library loads)
from pnfs.allocator import share_one_heap

# On arrays this small, more threads only spin. Set here, as Celery's processes need it too.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
share_one_heap()
