"""The loop over the steps, which every runner calls."""

import gc
import logging
import math
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing

from django.utils import timezone

from pipeline.models import Activity
from pipeline.queue.jobs import sparing_attempts
from pipeline.queue.names import Queue
from pipeline.steps import STEPS, Steps, queue_of
from pipeline.steps.base.step import OnFailure, Step
from pipeline.upkeep.restoring import notice_restoration

logger = logging.getLogger(__name__)

# Seconds to wait when every step is waiting for the network, a site's turn or another worker.
SHORTEST_NAP, LONGEST_NAP = 0.01, 0.25
# A batch makes some 100,000 tokens. At its default of 700, the garbage collector would scan them many times.
ALLOCATIONS_PER_COLLECTION = 300_000


def log_failure(subject: str, cause: str) -> None:
    # What failed stays out of the log, as it shows what someone reads. The Feeds page has it.
    logger.info("A feed or page failed: %s", cause)


def work(
    seconds: float = math.inf,
    on_failure: OnFailure = log_failure,
    progress: Callable[[int, int], None] | None = None,
    only: Steps = STEPS,
    expects_more: Callable[[], bool] = lambda: False,
) -> bool:
    """Run the steps until none has work, or for about `seconds`. Returns whether work is left.

    `progress` is told how many rows are done, and how many are left. While it `expects_more` from the
    process that runs the earlier steps, having no work does not end it.
    """
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    notice_restoration()
    deadline, done, nap = time.monotonic() + seconds, 0, SHORTEST_NAP
    with sparing_attempts(), ExitStack() as stack:
        steps = [stack.enter_context(closing(step(on_failure))) for step in only]
        while time.monotonic() < deadline:
            counts = {type(step): step.advance() for step in steps}
            if advanced := sum(counts.values()):
                _note_activity({queue_of(step) for step in counts if counts[step]})
            # In the order that data moves, so that a row passing between steps is not missed.
            is_more_coming, left = expects_more(), sum(step.backlog() for step in steps)
            if progress:
                progress(done := done + advanced, left)
            if not (left or is_more_coming):
                return False
            time.sleep(0 if advanced else nap)
            nap = SHORTEST_NAP if advanced else min(2 * nap, LONGEST_NAP)
    return True


def work_for(queues: Collection[Queue], seconds: float, progress: Callable[[int, int], None]) -> bool:
    """Like `work`, for some queues' steps alone.

    It stays while other workers have rows that are on their way to it, so that none waits for the next tick.
    """
    own = tuple(step for step in STEPS if queue_of(step) in queues)
    earlier = [step for step in STEPS[: STEPS.index(own[-1])] if step not in own]
    return work(seconds, progress=progress, only=own, expects_more=lambda: any(map(_has_work, earlier)))


def _has_work(step: type[Step]) -> bool:
    workload = step.workload()
    return workload is not None and workload.rows.filter(workload.waiting).exists()


def _note_activity(queues: Collection[Queue]) -> None:
    rows = [Activity(pk=queue.number, at=timezone.now()) for queue in sorted(queues)]
    Activity.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=["at"])
