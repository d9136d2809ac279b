"""The Celery runner. A task carries no state, so a lost or doubled one does no harm."""

from celery import current_app, shared_task

from pipeline.runners.watchdog import watchdog

SHIFT = 60  # seconds
TIME_LIMIT = 600


@shared_task(time_limit=TIME_LIMIT)
def run_steps(queue: str) -> None:
    """Answers a tick. One loop runs the steps of all this worker's queues, so it heeds only the first's."""
    from pipeline.runners.work import work_for  # beat imports this module too, and has no use for the steps

    own = current_app.conf.pnfs_own_queues
    if queue != own[0]:
        return
    with watchdog() as wind_up:
        is_work_left = work_for(own, SHIFT, progress=wind_up)
    if is_work_left:
        run_steps.apply_async((queue,), queue=queue, expires=SHIFT)


@shared_task(time_limit=TIME_LIMIT)
def tidy_up() -> None:
    from pipeline.upkeep import housekeeping

    housekeeping.tidy_up()
