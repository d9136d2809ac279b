from functools import partial

from pipeline.chores import ChoreStep, Due
from recommender.training import languages_due, retrain


class Train(ChoreStep):
    """Keeps each language's topic model up to date."""

    def due(self) -> Due:
        return {f"Topic model ({lang})": partial(retrain, lang) for lang in languages_due()}
