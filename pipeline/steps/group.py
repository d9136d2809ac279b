from pipeline import jobs
from pipeline.batching import BatchStep
from pipeline.models import Job
from stories.grouping.placing import BATCH
from stories.grouping.store import group_articles, grouping_turn


class Group(BatchStep):
    """Folds reprints, and puts each article in a story."""

    step = Job.Step.GROUP
    batch_size = BATCH

    def process(self, batch: list[Job]) -> None:
        with grouping_turn():
            group_articles(jobs.finish(batch))
