import logging

from pipeline import jobs
from pipeline.models import Job
from pipeline.step import Step
from stories.grouping.placing import BATCH
from stories.grouping.store import group_articles, grouping_turn

logger = logging.getLogger(__name__)


class Group(Step):
    """Folds reprints, and puts each article in a story."""

    def backlog(self) -> int:
        return jobs.pending(Job.Step.GROUP).count()

    def advance(self) -> int:
        if not (batch := jobs.claim(jobs.due(Job.Step.GROUP), BATCH)):
            return 0
        try:
            with grouping_turn():
                group_articles(jobs.finish(batch))
        except Exception as error:
            if len(batch) > 1:
                jobs.retry_singly(batch)
                return 0
            logger.exception("Article %d could not be grouped", batch[0].article_id)
            jobs.retry_later(batch[0], repr(error))
            self.report(str(batch[0].article), repr(error))
        return len(batch)
