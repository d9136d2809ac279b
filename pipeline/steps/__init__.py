"""The pipeline's steps, in the order that data moves through them.

To add one, subclass the base of its kind and list it below. The runners, the Administration page and /metrics
all go by that list.

- Work on each article: a `BatchStep`, like `analyse.Analyse`. Add its name to `Job.Step` and run
  `makemigrations`. Set `title`, `step` and `batch_size`, and write `process`. Have the step before it call
  `jobs.enqueue`, in the transaction that stores that step's results. `process` computes first. Then, in one
  transaction, it calls `jobs.finish` and stores results for the articles that this returns. Results go in a
  table of their own. Use `changing_articles` as the transaction if ranking or grouping reads them.
- Fetching from publishers: a `VisitingStep` over feeds, like `poll.Poll`, or over jobs, like `filter.Filter`.
  Write its abstract methods; the base sees to threads and politeness. It goes in `FETCHING`.
- A chore for the whole site: a `ChoreStep`, like those in `retraining`. Write `due`, which returns the
  functions to run now. The base sees to retries.

`pnfs refresh` runs `FETCHING` and `COMPUTING` in a process each. Under Celery, `queue_of` says which workers
run a step.
"""

from pipeline.queue.names import Queue
from pipeline.steps.alerting import JudgeFinds, SendAlerts
from pipeline.steps.analyse import Analyse
from pipeline.steps.base.step import Step
from pipeline.steps.embed import Embed
from pipeline.steps.embed_sentences import EmbedSentences
from pipeline.steps.filter import Filter
from pipeline.steps.group import Group
from pipeline.steps.poll import Poll
from pipeline.steps.reindexing import Reindex
from pipeline.steps.retraining import Correlate, CountSubjects, Refit, Train
from pipeline.steps.watch import MatchWatches

Steps = tuple[type[Step], ...]

FETCHING: Steps = (Poll, Filter)
COMPUTING: Steps = (
    Analyse,
    Embed,
    Group,
    MatchWatches,
    JudgeFinds,
    SendAlerts,
    EmbedSentences,
    Train,
    Refit,
    Correlate,
    CountSubjects,
    Reindex,
)
STEPS = FETCHING + COMPUTING


def queue_of(step: type[Step]) -> Queue:
    """Only grouping's workers hold the story index, and only analysis's the embedding models."""
    return Queue.FETCHING if step in FETCHING else Queue.GROUPING if step is Group else Queue.ANALYSIS
