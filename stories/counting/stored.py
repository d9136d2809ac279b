"""Counts the articles that each feed has, for the Feeds page."""

from collections.abc import Iterable

from aggregator.models import Article, Entry
from stories.counting.blocks import Lines
from stories.counting.tally import Counting, in_order, totals_of
from stories.counting.touches import Touched


def articles_by_feed() -> dict[int, int]:
    """By the id of every feed that has any, whoever owns it. Expired articles do not count."""
    return {int(feed): count for feed, count in totals_of(_Stored()).items() if count}


class _Stored(Counting):
    name = "stored"

    def every_key(self) -> Iterable[int]:
        return in_order(Article.objects.all(), "pk")

    def keys_for(self, touched: Touched) -> set[int]:
        return touched.articles

    def lines_of(self, keys: list[int]) -> Lines:
        entries, lines = Entry.objects.filter(article__in=keys, article__is_expired=False), Lines()
        for pk, feed in entries.order_by("article", "feed").values_list("article", "feed"):
            lines.setdefault(pk, ([], 0))[0].append(str(feed))
        return lines
