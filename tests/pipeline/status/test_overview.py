from datetime import timedelta

from django.utils import timezone

from pipeline.models import Activity, Job
from pipeline.queue import jobs
from pipeline.queue.names import Queue
from pipeline.runners.work import work
from pipeline.status.overview import Backlog, backlogs, stalled_queues
from pipeline.steps.analyse import Analyse
from tests.factories import make_article


def test_the_admin_sees_every_step_that_has_rows_as_the_runner_counts_them():
    articles = [make_article(f"Headline {number}") for number in range(4)]
    jobs.enqueue(articles, Job.Step.ANALYSE)
    jobs.claim(jobs.due(Job.Step.ANALYSE).filter(article=articles[0]), 1)
    Job.objects.filter(article=articles[1]).update(due_at=timezone.now() + jobs.FIRST_RETRY)
    Job.objects.filter(article=articles[2]).update(due_at=None)

    shown = {backlog.step: backlog for backlog in backlogs()}
    assert list(shown) == [
        "Poll feeds",
        "Filter pages",
        "Analyse",
        "Embed",
        "Group",
        "Match watches",
        "Judge finds",
        "Send alerts",
    ]
    assert shown["Analyse"] == Backlog("Analyse", waiting=2, postponed=1, set_aside=1)
    assert Analyse(print).backlog() == 2


def test_a_queue_with_no_worker_is_stalled_however_busy_the_others_are():
    jobs.enqueue([make_article("Harbour closes")], Job.Step.ANALYSE)
    work(60, only=(Analyse,))
    jobs.enqueue([make_article("Ferry sails")], Job.Step.ANALYSE)
    assert stalled_queues() == []

    Job.objects.update(due_at=(long_ago := timezone.now() - timedelta(hours=1)))
    assert stalled_queues() == [Queue.GROUPING]

    Activity.objects.update(at=long_ago)
    assert stalled_queues() == [Queue.ANALYSIS, Queue.GROUPING]
