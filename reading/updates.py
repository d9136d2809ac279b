"""What publishers have added to articles since a reader read them."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from aggregator.articles.updates import added_since
from aggregator.models import Article, Provenance
from database.prepared import prepared
from reading.models import Click, Mark

NEWS_FOR = timedelta(days=1)


def new_since_read(reader: User, article: Article, row: Provenance) -> list[str]:
    """The sentences added since the reader last opened the article, under any of its twins."""
    if not row.added_at:
        return []
    clicks = Click.objects.filter(reader=reader, article__url_key=article.url_key)
    opened = clicks.aggregate(at=Max("at"))["at"]
    return added_since(row, opened, article.body.html) if opened else []


def opened_before_an_update(reader: User) -> dict[int, datetime]:
    """When the reader opened each article that has lately gained sentences since, by its id."""
    return dict(_opened_before(reader, timezone.now() - NEWS_FOR))


@prepared
def _opened_before(reader: User, added_after: datetime) -> QuerySet[Click, tuple[int, datetime]]:
    added_at = F("article__provenance__added_at")
    marks = Mark.objects.filter(reader=reader.pk, article=OuterRef("article"))
    settled = marks.filter(Q(feedback=Mark.Feedback.LESS) | Q(read_at__gt=added_at))
    grown = Provenance.objects.filter(added_at__gt=added_after).values("pk")
    clicks = Click.objects.filter(reader=reader.pk, article__in=grown, at__lt=added_at)
    return clicks.filter(~Exists(settled)).values_list("article", "at")


def lately_updated(
    opened: dict[int, datetime], among: QuerySet[Article], limit: int
) -> dict[Article, list[str]]:
    """The sentences that those articles gained, the latest article first."""
    articles = among.filter(pk__in=opened).select_related("provenance", "body")
    return {
        article: added
        for article in articles.order_by("-provenance__added_at", "-pk")[:limit]
        if (added := added_since(article.provenance, opened[article.pk], article.body.html))
    }
