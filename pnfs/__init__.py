"""Settings, root URLs, the Celery app and the `pnfs` command."""

import os

# On arrays this small, more threads only spin. Set here, as Celery's processes need it too.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
