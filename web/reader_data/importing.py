"""Adds an import to an account. It writes only rows that are the reader's, a few at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import cast

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, F, Field, OuterRef
from django.utils import timezone

from accounts.models import User
from aggregator.addresses import article_key, public_address
from aggregator.models import Article
from reading.models import Click, Mark
from recommender.models import Impression
from recommender.snapshots import restore
from stories.models import Separation
from web.reader_data.feeds import restore_feeds
from web.reader_data.own_copies import own_copy, store_own_copies
from web.reader_data.records import MARK_FIELDS, ArticleRecord, Export
from web.reader_data.starred import Starred

BATCH = 200
# An article that was only marked as read is remembered for as long as a feed may yet bring it.
MAY_YET_ARRIVE = timedelta(days=30)


@dataclass
class Report:
    feeds: int = 0
    feeds_missing: int = 0
    opened: int = 0
    saved: int = 0
    copied: int = 0  # articles that this site did not have
    skipped: int = 0


def import_into(reader: User, data: Export | Starred) -> Report:
    """Raises ValidationError, before anything has changed, for bad preferences or interests."""
    report = Report()
    if isinstance(data, Export):
        _restore_choices(reader, data)
        report.feeds_missing = restore_feeds(reader, data.feeds)
        report.feeds = len(data.feeds) - report.feeds_missing
    else:
        report.skipped = data.skipped
    # Newest first, which is the order that the pipeline then analyses them in.
    records = sorted({each.key: each for each in data.articles}.values(), key=lambda each: each.published)[
        ::-1
    ]
    for start in range(0, len(records), BATCH):
        report.copied += _restore_articles(reader, records[start : start + BATCH])
    report.opened = sum(bool(record.opened_at) for record in records)
    report.saved = sum(bool(record.saved_at) for record in records)
    return report


@transaction.atomic
def _restore_choices(reader: User, export: Export) -> None:
    account = User.objects.get(pk=reader.pk)  # so that a refusal leaves `reader` as it was
    for name, value in export.preferences.items():
        try:
            setattr(account, name, cast(Field, User._meta.get_field(name)).clean(value, account))
        except ValidationError as error:
            raise ValidationError(f"{name}: {error.messages[0][:300]}") from None
    account.save(update_fields=list(export.preferences))
    if export.interests:
        restore(account, export.interests)


def _restore_articles(reader: User, records: Sequence[ArticleRecord]) -> int:
    found = _articles_here(reader, records)
    have_copy = set(
        reader.pasted.filter(url_key__in=[r.key for r in records]).values_list("url_key", flat=True)
    )
    copies = [
        own_copy(reader, record)
        for record in records
        if record.key not in have_copy and _needs_a_copy(record, found.get(record.key))
    ]
    with transaction.atomic():
        found = {article.url_key: article for article in store_own_copies(copies)} | found
        by_article = {found[record.key].pk: record for record in records if record.key in found}
        _restore_state(reader, by_article)
        _restore_showings(reader, by_article)
    return len(copies)


def _articles_here(reader: User, records: Sequence[ArticleRecord]) -> dict[str, Article]:
    """Of twins, the one that the reader has marked already; or else a feed's, and the first."""
    # An item that shares its address with others has a key that holds only on the site that it came from.
    by_address = {record.key: article_key(public_address(record.url)) for record in records}
    rows = (
        Article.objects.visible_to(reader)
        .filter(url_key__in={*by_address, *by_address.values()})
        .alias(is_marked=Exists(reader.marks.filter(article=OuterRef("pk"))))
        .order_by("is_marked", F("pasted_by").desc(nulls_last=True), "-pk")
    )
    best = {article.url_key: article for article in rows}
    found = {}
    for record in records:
        if record.key in best:
            found[record.key] = best[record.key]
        elif (article := best.get(by_address[record.key])) and article.title == record.title:
            found[record.key] = article
    return found


def _needs_a_copy(record: ArticleRecord, here: Article | None) -> bool:
    if here:
        return bool(record.saved_at) and here.origin == Article.Origin.EXCERPT != record.origin
    return record.was_chosen or record.published > timezone.now() - MAY_YET_ARRIVE


def _restore_state(reader: User, records: dict[int, ArticleRecord]) -> None:
    """What the reader has done on this site stands."""
    marks = {mark.article_id: mark for mark in reader.marks.filter(article__in=records)}
    clicks, apart, merged = [], [], []
    for pk, record in records.items():
        mark = marks.get(pk) or Mark(reader=reader, article_id=pk)
        mark.pk, mark.read_at = None, mark.read_at or record.read_at
        if record.saved_at and not mark.saved_at:
            mark.saved_at, mark.save_is_interest = record.saved_at, record.save_is_interest
        if record.feedback and not mark.feedback:
            mark.feedback, mark.feedback_at = record.feedback, record.feedback_at or record.published
        if mark.read_at or mark.saved_at or mark.feedback:
            merged.append(mark)
        if at := record.opened_at:
            clicks.append(Click(reader=reader, article_id=pk, at=at, is_interest=record.opening_is_interest))
        if record.set_apart:
            apart.append(Separation(reader=reader, article_id=pk))
    Mark.objects.bulk_create(
        merged, update_conflicts=True, unique_fields=["article", "reader"], update_fields=MARK_FIELDS
    )
    Click.objects.bulk_create(clicks, ignore_conflicts=True)
    Separation.objects.bulk_create(apart, ignore_conflicts=True)


def _restore_showings(reader: User, records: dict[int, ArticleRecord]) -> None:
    """Without features, they count for this reader and teach the site nothing."""
    had = set(reader.impressions.filter(article__in=records).values_list("article", flat=True))
    Impression.objects.bulk_create(
        Impression(reader=reader, article_id=pk, at=each.at, position=each.position, features=b"")
        for pk, record in records.items()
        if pk not in had
        for each in record.shown
    )
