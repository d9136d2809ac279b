"""Applies imported read state to articles that no feed had brought here yet, when they arrive."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from aggregator.addresses import digest
from aggregator.models import Article
from reading.models import AwaitedRead, Mark

AT_ONCE = 300


def alias_of(url: str, title: str, detail: datetime | str) -> str:
    """A key for an item that has no address of its own, and so has another `url_key` on each site.

    `detail` is its date or, if its feed gives none, its teaser.
    """
    return digest(f"{url}\n{title}\n{detail.timestamp() if isinstance(detail, datetime) else detail}")


def mark_awaited_as_read(articles: Sequence[Article]) -> None:
    """Mark new articles read for each reader who has read them elsewhere, and may see them here."""
    if not articles or not AwaitedRead.objects.exists():
        return
    for start in range(0, len(articles), AT_ONCE):
        by_name = defaultdict(set)
        for article in articles[start : start + AT_ONCE]:
            by_name[article.url_key].add(article.pk)
            for detail in (article.published, article.teaser):
                by_name[alias_of(article.url, article.title, detail)].add(article.pk)
        by_reader = defaultdict[User, dict[int, AwaitedRead]](dict)
        for row in AwaitedRead.objects.filter(Q(key__in=by_name) | Q(alias__in=by_name)).select_related(
            "reader"
        ):
            by_reader[row.reader] |= dict.fromkeys(by_name[row.key] | by_name[row.alias], row)
        for reader, rows in by_reader.items():
            _mark(reader, rows)


@transaction.atomic
def _mark(reader: User, rows: dict[int, AwaitedRead]) -> None:
    arrived = Article.objects.visible_to(reader).filter(pk__in=rows, pasted_by=None)
    keys = dict(arrived.values_list("pk", "url_key"))
    # What the reader has made of a twin on this site stands.
    twins = Article.objects.filter(url_key__in=keys.values())
    marked = set(reader.marks.filter(article__in=twins).values_list("article__url_key", flat=True))
    Mark.objects.bulk_create(
        [
            Mark(reader=reader, article_id=pk, read_at=rows[pk].read_at)
            for pk in keys
            if keys[pk] not in marked
        ],
        ignore_conflicts=True,
    )
    AwaitedRead.objects.filter(pk__in={rows[pk].pk for pk in keys}).delete()
