"""The Celery runner. A task carries no state, so a lost or doubled one does no harm."""

from celery import shared_task

SHIFT = 60  # seconds
# The time limit matches the lease: a worker that hangs is ended as its claims lapse.
TIME_LIMIT = 600


@shared_task(time_limit=TIME_LIMIT)
def run_steps() -> None:
    from pipeline.work import work  # beat imports this module too, and has no use for the steps

    if work(SHIFT):
        run_steps.apply_async(expires=SHIFT)


@shared_task(time_limit=TIME_LIMIT)
def tidy_up() -> None:
    from pipeline import housekeeping

    housekeeping.tidy_up()
