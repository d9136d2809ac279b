"""Each process's document frequencies for TF-IDF, counted from the stored analyses.

They are kept in memory, not in a table, so that workers never wait for each other to update them.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from django.db.models import QuerySet

from aggregator.articles.change_log import Follower
from summarizer.models import Analysis
from summarizer.terms.statistics import TermStatistics
from summarizer.terms.vector import unpack

HOUSE_ARTICLES, READERS_ARTICLES = 20_000, 5000
READERS_REMEMBERED = 32


class OwnerStatistics:
    """The statistics of the house's latest articles, or of one reader's, by language.

    Counts only grow, since subtracting would mean keeping every article's terms. An article that is
    rewritten or removed stays counted as it was until the next recount, when the total reaches twice the
    limit.
    """

    def __init__(self, owner_id: int | None) -> None:
        self.owner_id = owner_id
        self._follower = Follower()
        self._clear()

    def catch_up(self) -> None:
        """Counts the articles that have been analysed since the last call."""
        limit = READERS_ARTICLES if self.owner_id else HOUSE_ARTICLES
        analyses = Analysis.objects.filter(article__owner=self.owner_id, article__is_expired=False)
        with self._follower.changes() as changed:
            if changed is None or len(self.article_ids) >= 2 * limit:
                self._clear()
                counted = self._count(analyses.order_by("-pk")[:limit])
                self._oldest_analysis = counted[-1] if len(counted) == limit else 0
            elif uncounted := changed - self.article_ids:
                self._count(analyses.filter(article__in=uncounted, pk__gt=self._oldest_analysis))

    def _clear(self) -> None:
        self.by_language: dict[str, TermStatistics] = defaultdict(TermStatistics)
        self.article_ids: set[int] = set()
        self._oldest_analysis = 0  # what the limit left out must not come back when, say, its topic changes

    def _count(self, analyses: QuerySet[Analysis]) -> list[int]:
        """Adds the analyses to the counts, and returns their ids."""
        counted, rows = [], analyses.values_list("pk", "article", "article__lang", "terms")
        for pk, article_id, lang, terms in rows.iterator():
            counted.append(pk)
            self.article_ids.add(article_id)
            self.by_language[lang].add(unpack(terms)["id"])
        return counted


_house = OwnerStatistics(None)
_of_reader = lru_cache(READERS_REMEMBERED)(OwnerStatistics)


def statistics_of(owner_ids: Collection[int | None]) -> dict[int | None, OwnerStatistics]:
    """The up-to-date statistics of these readers, and of the house under the key None."""
    statistics = {each: _of_reader(each) if each else _house for each in {None, *owner_ids}}
    for each in statistics.values():
        each.catch_up()
    return statistics
