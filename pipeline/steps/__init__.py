"""The steps, in the order that data moves through them."""

from pipeline.step import Step
from pipeline.steps.analyse import Analyse
from pipeline.steps.correlate import Correlate
from pipeline.steps.filter import Filter
from pipeline.steps.group import Group
from pipeline.steps.poll import Poll
from pipeline.steps.refit import Refit
from pipeline.steps.train import Train

Steps = tuple[type[Step], ...]

FETCHING: Steps = (Poll, Filter)
COMPUTING: Steps = (Analyse, Group, Train, Refit, Correlate)
STEPS = FETCHING + COMPUTING
