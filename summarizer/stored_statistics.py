"""Term statistics, counted from stored analyses. They have no table, so workers never wait for each other."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.dispatch import receiver
from django.utils import timezone

from aggregator.models import HOUSE
from aggregator.signals import database_swapped
from summarizer.models import Analysis
from summarizer.term_statistics import TermStatistics
from summarizer.term_vector import unpack

HOUSE_ARTICLES = 20_000
PRIVATE_ARTICLES = 500
PRIVATE_AGE = timedelta(days=30)


class ScopeStatistics:
    """The statistics of one scope's recent articles, by language."""

    def __init__(self, scope: str) -> None:
        self.scope = scope
        self.forget()

    def forget(self) -> None:
        self.by_language: dict[str, TermStatistics] = defaultdict(TermStatistics)
        self.article_ids: set[int] = set()
        self.last_id = 0

    def catch_up(self) -> None:
        """Counts the analyses stored since the last call. An article that is analysed again counts once."""
        if len(self.article_ids) >= 2 * HOUSE_ARTICLES:
            self.forget()  # old news must fade, and memory stay bounded
        new = Analysis.objects.filter(article__scope=self.scope, pk__gt=self.last_id).order_by("-pk")
        if self.scope == HOUSE:
            new = new[:HOUSE_ARTICLES]
        else:
            new = new.filter(article__first_seen__gte=timezone.now() - PRIVATE_AGE)[:PRIVATE_ARTICLES]
        for pk, article_id, lang, terms in new.values_list(
            "pk", "article", "article__lang", "terms"
        ).iterator():
            self.last_id = max(self.last_id, pk)
            if article_id not in self.article_ids:
                self.article_ids.add(article_id)
                self.by_language[lang].add(unpack(terms)["id"].tolist())


_house = ScopeStatistics(HOUSE)


def statistics_of(scopes: Collection[str]) -> dict[str, ScopeStatistics]:
    """Up to date, and always with the house's, which are the only ones that a process keeps."""
    statistics = {scope: ScopeStatistics(scope) for scope in scopes} | {HOUSE: _house}
    for each in statistics.values():
        each.catch_up()
    return statistics


@receiver(database_swapped)
def forget_statistics(**signal: object) -> None:
    _house.forget()
