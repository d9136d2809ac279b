from pipeline.chores import ChoreStep, Due
from stories.stored_correlations import is_due, rebuild


class Correlate(ChoreStep):
    """Keeps the word correlations up to date."""

    def due(self) -> Due:
        return {"Word correlations": rebuild} if is_due() else {}
