"""Loads what the rules for filing need, and stores what they decide."""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, Max, Min, Q
from django.utils import timezone

from accounts.models import AppPassword
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet
from api.greader.filing.loose_folds import stories_with_loose_folds
from api.greader.filing.plan import Report, fresh_picks, new_folds, sound_folds
from reading.locking import in_turn
from reading.marks import is_read, is_saved
from reading.models import Filing
from stories.counting.tally import in_batches
from stories.listing.languages import read_by
from stories.listing.membership import Membership

FEW_ARRIVALS = 2000  # up to this many, only their own stories are loaded

Kind, Syncs = Filing.Kind, AppPassword.Syncs
Reasons = Mapping[int, str]  # for each pick, by its article's id


class _Decision(NamedTuple):
    """The columns of a `Filing`."""

    article_id: int
    kind: str
    item_id: int | None = None
    reason: str = ""
    arrived_at: datetime | None = None


def filed_as(app: AppPassword, *kinds: str) -> Q:
    return Q(pk__in=app.filings.filter(kind__in=kinds).values("article"))


def catch_up(
    app: AppPassword, ready: ArticleQuerySet, held: Collection[int], rank: Callable[[], Reasons]
) -> None:
    """File those of the `ready` articles that are new to the app. It ranks only if there are any."""
    if app.syncs == Syncs.FOR_YOU:
        reasons = rank()
        if picks := _fresh(app, reasons, ready.exclude(filed_as(app, Kind.PICK, Kind.REPEAT))):
            _file_picks(app, Kind.PICK, {pk: reasons[pk] for pk in picks}, timezone.now())
        return
    latest = Article.objects.aggregate(pk=Max("pk", default=0))["pk"]
    waited = app.filings.filter(kind=Kind.WAITING).exclude(article__in=held)
    if (released := waited.count()) or latest > app.filed_up_to:
        # Decided before the lock, which on SQLite stops every writer.
        rows = _filings_for(app, ready, _new(app, ready, latest), rank)
        rows += [_Decision(article_id=pk, kind=Kind.WAITING) for pk in held if app.filed_up_to < pk <= latest]
        with in_turn(app.reader):
            before = app.filed_up_to
            app.refresh_from_db(fields=["filed_up_to"])
            # Apps ask for several streams at once, and the first request to get here decides.
            if (app.filed_up_to, waited.count()) == (before, released):
                waited.delete()
                _store(app, rows)
                app.filed_up_to = max(before, latest)
                AppPassword.objects.filter(pk=app.pk).update(filed_up_to=app.filed_up_to)
    if app.syncs == Syncs.STORIES:
        _mend_folds(app, ready)


def repeat_in_for_you(app: AppPassword, reasons: Reasons) -> None:
    """Note that the app has these under For you, besides under their own feeds."""
    _file_picks(app, Kind.REPEAT, reasons)


def _new(app: AppPassword, ready: ArticleQuerySet, latest: int) -> ArticleQuerySet:
    unseen = Q(pk__gt=app.filed_up_to, pk__lte=latest) | filed_as(app, Kind.WAITING)
    return ready.filter(unseen).exclude(filed_as(app, Kind.PICK, Kind.REPEAT))


def _filings_for(
    app: AppPassword, ready: ArticleQuerySet, new: ArticleQuerySet, rank: Callable[[], Reasons]
) -> list[_Decision]:
    if app.syncs == Syncs.FEEDS or not new.exists():
        return []
    picks = _fresh(app, reasons := rank(), new)
    folds = _folds(app, ready, new, picks) if app.syncs == Syncs.STORIES else {}
    rows = [_Decision(article_id=pk, kind=Kind.PICK, reason=reasons[pk]) for pk in picks if pk not in folds]
    return rows + [_Decision(article_id=pk, kind=Kind.FOLDED, item_id=item) for pk, item in folds.items()]


def _fresh(app: AppPassword, reasons: Reasons, among: ArticleQuerySet) -> list[int]:
    """The picks to file. One that is saved is left out, as the starred stream may have brought it."""
    if not (candidates := _reports(app, among.filter(~is_saved(app.reader), pk__in=list(reasons)))):
        return []
    earlier = Article.objects.carried_for(app.reader).filter(filed_as(app, Kind.PICK, Kind.REPEAT))
    candidates.sort(key=lambda each: list(reasons).index(each.pk))
    fillers = [] if app.syncs == Syncs.FOR_YOU else [pk for pk, reason in reasons.items() if not reason]
    return fresh_picks(candidates, _reports(app, earlier.in_window()), fillers, len(reasons))


def _folds(
    app: AppPassword, ready: ArticleQuerySet, new: ArticleQuerySet, picks: list[int]
) -> dict[int, int]:
    if not (oldest := new.aggregate(at=Min("published"))["at"]):
        return {}
    since = oldest - timedelta(days=settings.PNFS_WINDOW_DAYS)
    membership, near = Membership(app.reader), ready.filter(published__gte=since)
    arrived = dict(membership.with_story(new).values_list("pk", F("story_key")))
    if len(arrived) <= FEW_ARRIVALS:
        near = near.filter(pk__in=membership.members(arrived.values(), Article.objects.all()).values("pk"))
    earlier = app.filings.filter(kind=Kind.FOLDED, article__in=near)
    return new_folds(
        _reports(app, near),
        arrived.keys(),
        dict(earlier.values_list("article", "item")),
        picks,
        read_by(app.reader),
    )


def _mend_folds(app: AppPassword, ready: ArticleQuerySet) -> None:
    """Fold again the recent reports whose item was muted, or proved to be of another story."""
    for keys in in_batches(sorted(stories_with_loose_folds(app))):
        reports = Membership(app.reader).members(keys, ready)
        recent = app.filings.filter(kind=Kind.FOLDED, article__in=reports.in_window().values("pk"))
        folds, stories = (
            dict(recent.values_list("article", "item")),
            dict(reports.values_list("pk", F("story_key"))),
        )
        if not (loose := folds.keys() - sound_folds(stories, folds).keys()):
            continue
        with in_turn(app.reader):
            if app.filings.filter(kind=Kind.FOLDED, article__in=loose).delete()[0]:
                again = _folds(app, ready, ready.filter(pk__in=loose), [])
                _store(
                    app, [_Decision(article_id=pk, kind=Kind.FOLDED, item_id=to) for pk, to in again.items()]
                )


def _reports(app: AppPassword, articles: ArticleQuerySet) -> list[Report]:
    keyed = Membership(app.reader).with_story(articles)
    rows = keyed.values_list("pk", F("story_key"), "lang", "published", is_read(app.reader))
    return [Report(*row) for row in rows]


def _file_picks(app: AppPassword, kind: str, reasons: Reasons, at: datetime | None = None) -> None:
    app.filings.filter(kind__in=[Kind.WAITING, Kind.FOLDED], article__in=list(reasons)).delete()
    _store(
        app, [_Decision(article_id=pk, kind=kind, reason=why, arrived_at=at) for pk, why in reasons.items()]
    )


def _store(app: AppPassword, rows: Iterable[_Decision]) -> None:
    """In plain SQL. An app's first sync files the whole archive, and models make that slow."""
    columns, adapt = ", ".join(["app_id", *_Decision._fields]), connection.ops.adapt_datetimefield_value
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        for batch in in_batches(sorted(rows, key=lambda row: row.article_id)):
            places = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(batch))
            values: list[Any] = [value for *row, at in batch for value in (app.pk, *row, adapt(at))]
            insert = f"INSERT INTO {Filing._meta.db_table} ({columns}) VALUES {places} ON CONFLICT DO NOTHING"
            cursor.execute(insert, values)
