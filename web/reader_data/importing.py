"""Adds an import to an account. It writes only rows that are the reader's, a few at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypeVar

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from accounts.models import User
from aggregator.addresses import article_key, public_address
from aggregator.models import Article
from reading.awaited import alias_of, mark_awaited_as_read
from reading.models import AwaitedRead, Click, Mark, Playback
from recommender.models import Impression
from recommender.profile.snapshots import restore
from stories.models import Correction, Story
from web.reader_data.cleaning import Cleaned, Cleaner
from web.reader_data.feeds import FeedImport, trimmed
from web.reader_data.files import Upload
from web.reader_data.follows import restore_follows
from web.reader_data.kept import KeptResult, restore_kept
from web.reader_data.own_copies import own_copy, store_own_copies
from web.reader_data.records import MARK_FIELDS, ArticleRecord
from web.reader_data.turns import Rest
from web.reader_data.watches import restore_watches

# A batch ends at its count or at its size in bytes.
BATCH, BATCH_BYTES = 200, 1_000_000
FEED_BATCH, FEED_BATCH_BYTES = 1000, 4_000_000

Element = TypeVar("Element")
Incoming = tuple[ArticleRecord, Cleaned]  # the text is apart from the record, and is safe
OwnStories = dict[int | str, int]  # the id here of each story that the file names


@dataclass
class ImportResult(KeptResult):
    feeds: int = 0
    feeds_missing: list[str] = field(default_factory=list)  # by name
    feeds_past_limit: list[str] = field(default_factory=list)
    watches_refused: int = 0
    follows_left_out: set[str] = field(default_factory=set)  # by title
    opened: int = 0
    saved: int = 0
    copied: int = 0  # articles that this site did not have
    stripped: int = 0  # articles whose markup was too costly to keep


def import_download(reader: User, upload: Upload, cleaner: Cleaner, report: ImportResult) -> None:
    _restore_choices(reader, upload)
    renamed = _restore_feeds(reader, upload, report)
    report.watches_refused = restore_watches(reader, upload.watches, upload.rest)
    import_articles(reader, _downloaded(upload, cleaner, renamed), cleaner, upload.rest, report)


def import_articles(
    reader: User, incoming: Iterable[Incoming], cleaner: Cleaner, rest: Rest, report: ImportResult
) -> None:
    has_aliases, stripped_before = False, cleaner.stripped
    stories: OwnStories = {}
    for batch in _batches(incoming, BATCH, BATCH_BYTES, rest):
        records = _each_once([record for record, _text in batch])
        texts = {record.key: text for record, text in batch}
        _restore_articles(reader, records, texts, cleaner, stories, report)
        report.opened += sum(bool(record.opened_at) for record in records)
        report.saved += sum(bool(record.saved_at) for record, _text in batch)
        has_aliases |= any(record.read_at and not _has_own_address(record) for record in records)
    report.stripped = cleaner.stripped - stripped_before
    if has_aliases:
        _find_by_alias(reader, rest)


def _each_once(records: Sequence[ArticleRecord]) -> list[ArticleRecord]:
    """The last record of each article, with the tags and notes of all: a bookmark can be in two folders."""
    by_key: dict[str, ArticleRecord] = {}
    for record in records:
        if earlier := by_key.get(record.key):
            record.tags = earlier.tags + record.tags
            record.highlights = earlier.highlights + record.highlights
        by_key[record.key] = record
    return list(by_key.values())


def _batches(elements: Iterable[Element], most: int, most_bytes: int, rest: Rest) -> Iterator[list[Element]]:
    batch, size = [], 0
    for element in elements:
        batch.append(element)
        size += len(msgspec.msgpack.encode(element))
        if len(batch) >= most or size >= most_bytes:
            yield batch
            batch, size = [], 0
            rest()
    if batch:
        yield batch


@transaction.atomic
def _restore_choices(reader: User, upload: Upload) -> None:
    for name, value in upload.preferences.items():
        setattr(reader, name, value)
    reader.save(update_fields=list(upload.preferences))
    if upload.interests:
        restore(reader, upload.interests)


def _restore_feeds(reader: User, upload: Upload, report: ImportResult) -> dict[str, str]:
    """Returns this site's names for muted sources that it knows by others."""
    feeds = FeedImport(reader)
    for batch in _batches(map(trimmed, upload.elements("feeds")), FEED_BATCH, FEED_BATCH_BYTES, upload.rest):
        feeds.add(batch)
    report.feeds, report.feeds_missing, report.feeds_past_limit = (
        len(feeds.found),
        feeds.missing,
        feeds.past_limit,
    )
    return feeds.rename_muted_sources()


def _downloaded(upload: Upload, cleaner: Cleaner, renamed: dict[str, str]) -> Iterator[Incoming]:
    for record in upload.elements("articles"):
        text = cleaner.clean(record.html, public_address(record.url))
        record.html, record.source = "", renamed.get(record.source, record.source)
        yield record, text


def _restore_articles(
    reader: User,
    records: Sequence[ArticleRecord],
    texts: dict[str, Cleaned],
    cleaner: Cleaner,
    stories: OwnStories,
    report: ImportResult,
) -> None:
    found = _articles_here(reader, records)
    own = Article.objects.filter(url_key__in=texts).values_list("url_key", "pasted_by")
    have_copy = {key for key, pasted_by in own if pasted_by == reader.pk}
    copies = [
        own_copy(reader, record, texts[record.key], cleaner)
        for record in records
        if record.key not in have_copy and _needs_a_copy(record, found.get(record.key))
    ]
    with transaction.atomic():
        found = {article.url_key: article for article in store_own_copies(copies)} | found
        placed = [(found[record.key].pk, record) for record in records if record.key in found]
        restore_kept(reader, placed, report)
        by_article = dict(placed)
        _restore_state(reader, by_article)
        _restore_positions(reader, by_article)
        _restore_corrections(reader, by_article, stories)
        report.follows_left_out |= restore_follows(reader, by_article)
        _restore_showings(reader, by_article)
        _await(reader, [record for record in records if _is_awaited(record, found.get(record.key))])
    report.copied += len(copies)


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
        return record.is_kept and here.origin == Article.Origin.EXCERPT != record.origin
    # For you remembers what it showed for as long as it could show it again.
    window_start = timezone.now() - timedelta(days=settings.PNFS_WINDOW_DAYS)
    return record.was_chosen or (bool(record.shown) and record.published > window_start)


def _restore_state(reader: User, records: dict[int, ArticleRecord]) -> None:
    """What the reader has done on this site stands."""
    marks = {mark.article_id: mark for mark in reader.marks.filter(article__in=records)}
    clicks, merged = [], []
    for pk, record in records.items():
        mark = marks.get(pk) or Mark(reader=reader, article_id=pk)
        mark.pk = None
        if not (mark.read_at or mark.kept_unread):
            mark.read_at, mark.kept_unread = record.read_at, record.kept_unread and not record.read_at
        if record.saved_at and not mark.saved_at:
            mark.saved_at, mark.save_is_interest = record.saved_at, record.save_is_interest
            mark.save_is_imported, mark.save_learned_at = record.save_is_imported, record.save_learned_at
        if record.feedback and not mark.feedback:
            mark.feedback, mark.feedback_at = record.feedback, record.feedback_at or record.published
            mark.feedback_is_interest = record.feedback_is_interest
        if mark.read_at or mark.kept_unread or mark.saved_at or mark.feedback:
            merged.append(mark)
        if at := record.opened_at:
            clicks.append(Click(reader=reader, article_id=pk, at=at, is_interest=record.opening_is_interest))
    Mark.objects.bulk_create(
        merged, update_conflicts=True, unique_fields=["article", "reader"], update_fields=MARK_FIELDS
    )
    Click.objects.bulk_create(clicks, ignore_conflicts=True)


def _restore_positions(reader: User, records: dict[int, ArticleRecord]) -> None:
    rows = [
        Playback(
            reader=reader, article_id=pk, position=record.position, at=record.played_at or timezone.now()
        )
        for pk, record in records.items()
        if record.position
    ]
    Playback.objects.bulk_create(rows, ignore_conflicts=True)


def _restore_corrections(reader: User, records: dict[int, ArticleRecord], stories: OwnStories) -> None:
    """An article that is corrected here stays where it is, and the rest of its story in the file joins it."""
    named = {pk: name for pk, record in records.items() if (name := record.own_story)}
    had = dict(reader.corrections.filter(article__in=named).values_list("article", "story"))
    for pk, story in had.items():
        stories.setdefault(named[pk], story)
    new = [name for name in dict.fromkeys(named.values()) if name not in stories]
    made = Story.objects.bulk_create(Story(reader=reader) for _ in new)
    stories.update(zip(new, (story.pk for story in made), strict=True))
    rows = [
        Correction(reader=reader, article_id=pk, story_id=stories[name], part=records[pk].story_part)
        for pk, name in named.items()
    ]
    Correction.objects.bulk_create(rows, ignore_conflicts=True)


def _restore_showings(reader: User, records: dict[int, ArticleRecord]) -> None:
    """Without features, they count for this reader and teach the site nothing."""
    had = set(reader.impressions.filter(article__in=records).values_list("article", flat=True))
    Impression.objects.bulk_create(
        Impression(reader=reader, article_id=pk, at=each.at, position=each.position, features=b"")
        for pk, record in records.items()
        if pk not in had
        for each in record.shown
    )


def _has_own_address(record: ArticleRecord) -> bool:
    return record.key == article_key(public_address(record.url))


def _is_awaited(record: ArticleRecord, here: Article | None) -> bool:
    """A copy passes its state on to the feed's article only if the two will have the same key."""
    return here is None or (here.pasted_by_id is not None and not _has_own_address(record))


def _await(reader: User, records: Sequence[ArticleRecord]) -> None:
    rows = [
        AwaitedRead(
            reader=reader,
            key=record.key,
            alias=record.alias or alias_of(record.url, record.title, record.published),
            read_at=record.read_at,
        )
        for record in records
        if record.read_at
    ]
    AwaitedRead.objects.bulk_create(rows, ignore_conflicts=True)


def _find_by_alias(reader: User, rest: Rest) -> None:
    """Among the articles that were here before the import. No index has aliases, so it goes through all."""
    articles = Article.objects.visible_to(reader).only("url_key", "url", "title", "teaser", "published")
    last = 0
    while batch := list(articles.filter(pk__gt=last).order_by("pk")[:BATCH]):
        mark_awaited_as_read(batch)
        last = batch[-1].pk
        rest()
