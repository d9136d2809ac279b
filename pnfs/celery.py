"""The Celery app: `celery -A pnfs worker` and `celery -A pnfs beat`.

A worker serves every queue, unless `-Q` names some.
"""

import logging
import os
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from kombu.transport.redis import QoS

from pipeline.queue.names import Queue
from pnfs.logs import DiscreetFormatter
from pnfs.processes.priority import OF_A_WORKER, yield_to_readers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pnfs.settings")
if not settings.REDIS_URL:
    raise ImproperlyConfigured(
        "Celery needs REDIS_URL and DATABASE_URL. Without them, use `pnfs serve` alone."
    )

TICK = 5  # seconds
MOST_WAITING = 100  # messages in a queue: more than come during a busy worker's longest shift

# Putting an unstarted tick back is of no use, and Kombu 5.7 ends the worker if it tries while Redis is away.
QoS.restore_at_shutdown = False

app = Celery("pnfs", broker=settings.REDIS_URL, include=["pipeline.tasks", "pnfs.tasks"])
app.conf.update(
    task_ignore_result=True,
    task_queues={queue.value: {"exchange": queue.value} for queue in Queue},
    task_default_queue=Queue.ANALYSIS.value,  # for tidying up and mail
    task_create_missing_queues=False,  # so that a misspelt -Q is refused
    broker_connection_max_retries=None,  # wait for Redis, however long it is away
    worker_prefetch_multiplier=1,
    beat_schedule_filename=str(settings.PNFS_DATA_DIR / "beat-schedule"),
    beat_schedule={"tidy up": {"task": "pipeline.tasks.tidy_up", "schedule": 3600}},
)
for queue in Queue:
    # Each tick sets one idle worker going. Ticks that find every worker busy lapse.
    app.conf.beat_schedule[queue.value] = {
        "task": "pipeline.tasks.run_steps",
        "args": [queue.value],
        "schedule": TICK,
        "options": {"queue": queue.value, "expires": 2 * TICK},
    }
if settings.PNFS_MAIL_URL:
    app.conf.beat_schedule["briefings"] = {
        "task": "pnfs.tasks.send_briefings",
        "schedule": settings.PNFS_MAIL_TICK,
        "options": {"expires": 10 * settings.PNFS_MAIL_TICK},
    }


@signals.celeryd_after_setup.connect
def note_own_queues(**_: Any) -> None:
    """Tells the pool's processes what -Q and -X chose. Settings reach them even if they are not forked."""
    app.conf.pnfs_own_queues = [queue for queue in Queue if queue in app.amqp.queues.consume_from]


@signals.worker_process_init.connect
def work_in_the_background(**_: Any) -> None:
    yield_to_readers(OF_A_WORKER)


@signals.after_task_publish.connect
def drop_the_oldest(routing_key: str, **_: Any) -> None:
    """Only a worker discards a lapsed tick, so a queue that has none would grow for ever."""
    with app.connection_or_acquire() as connection:
        connection.default_channel.client.ltrim(routing_key, 0, MOST_WAITING - 1)


@signals.after_setup_logger.connect
def log_discreetly(logger: logging.Logger, **_: Any) -> None:
    """Keeps secrets out of Celery's log too, whose handlers replace Django's."""
    for handler in logger.handlers:
        handler.setFormatter(DiscreetFormatter())
