"""The steps, in the order that data moves through them."""

from pipeline.step import Step
from pipeline.steps.analyse import Analyse
from pipeline.steps.correlate import Correlate
from pipeline.steps.filter import Filter
from pipeline.steps.group import Group
from pipeline.steps.poll import Poll
from pipeline.steps.refit import Refit
from pipeline.steps.train import Train

STEPS: tuple[type[Step], ...] = (Poll, Filter, Analyse, Group, Train, Refit, Correlate)
