from pipeline.chores import ChoreStep, Due
from recommender.site_blend import is_due, learn_from_impressions


class Refit(ChoreStep):
    """Learns the blend's weights, and what is popular, from the site's impressions."""

    def due(self) -> Due:
        return {"Ranking weights": learn_from_impressions} if is_due() else {}
