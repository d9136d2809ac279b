"""The Celery app: `celery -A pnfs worker` and `celery -A pnfs beat`."""

import os

from celery import Celery
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pnfs.settings")
if not settings.REDIS_URL:
    raise ImproperlyConfigured(
        "Celery needs REDIS_URL and DATABASE_URL. Without them, use `pnfs serve` alone."
    )

TICK = 5  # seconds

app = Celery("pnfs", broker=settings.REDIS_URL, include=["pipeline.tasks", "pnfs.tasks"])
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    beat_schedule_filename=str(settings.PNFS_DATA_DIR / "beat-schedule"),
    beat_schedule={
        # Each tick sets one idle worker going. Ticks that find every worker busy lapse.
        "steps": {"task": "pipeline.tasks.run_steps", "schedule": TICK, "options": {"expires": 2 * TICK}},
        "tidy up": {"task": "pipeline.tasks.tidy_up", "schedule": 3600},
    },
)
if settings.PNFS_MAIL_URL:
    app.conf.beat_schedule["briefings"] = {
        "task": "pnfs.tasks.send_briefings",
        "schedule": settings.PNFS_MAIL_TICK,
        "options": {"expires": 10 * settings.PNFS_MAIL_TICK},
    }
