"""Bounds on articles' HTML, so that neither one article nor a list of them can fill a process's memory."""

from collections.abc import Collection
from itertools import accumulate
from typing import Any

from django.db.models import Func, IntegerField, QuerySet
from django.utils.html import format_html
from django.utils.translation import gettext as _

from aggregator.models import Article, ArticleBody
from database.prepared import prepared

LONGEST_HTML, MOST_TAGS = 2_000_000, 200_000  # of one article; closing tags count
BYTES_AT_ONCE = 20_000_000  # of the articles in one response


class ByteLength(Func):
    function, output_field = "OCTET_LENGTH", IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **options: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))")


def fault_of(html: str) -> str:
    """Why sanitised HTML cannot be stored, in words for a reader. Empty if it can."""
    if len(html) <= LONGEST_HTML and html.count("<") <= MOST_TAGS:
        return ""
    limits = {"length": LONGEST_HTML, "tags": MOST_TAGS}
    return _("Its text is past the limit of %(length)d characters or %(tags)d tags.") % limits


def load_bodies(articles: Collection[Article]) -> None:
    """Sets each article's `body`. If they are too much together, the longest get a note instead."""
    sizes = dict(_sizes([article.pk for article in articles]))
    shortest_first = sorted(sizes, key=sizes.__getitem__)
    totals = accumulate(map(sizes.__getitem__, shortest_first))
    fitting = [pk for pk, total in zip(shortest_first, totals, strict=True) if total <= BYTES_AT_ONCE]
    bodies = {body.pk: body for body in _bodies(fitting)}
    note = format_html("<p>{}</p>", _("This article is too long to send with the others. Open it in PNFS."))
    for article in articles:
        article.body = bodies.get(article.pk) or ArticleBody(html=note)


@prepared
def _sizes(ids: Collection[int]) -> QuerySet[ArticleBody, tuple]:
    return ArticleBody.objects.filter(pk__in=ids).values_list("pk", ByteLength("html"))


@prepared
def _bodies(ids: Collection[int]) -> QuerySet[ArticleBody]:
    return ArticleBody.objects.filter(pk__in=ids)
