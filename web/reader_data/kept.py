"""Tags, highlights and notes, into a download and out of one."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from django.db.models import F

from accounts.models import User
from aggregator.models import Article
from reading import tags
from reading.highlights import store
from reading.locking import in_turn
from reading.models import Highlight, Tagging
from web.reader_data.records import ArticleRecord, HighlightRecord, TagRecord, plausible

PARAGRAPH_BREAK = "\n\n"


@dataclass
class KeptResult:
    kept_past_limit: int = 0  # tags, highlights and notes
    notes_joined: int = 0  # to notes that were here


def describe_kept(
    reader: User, article_ids: Collection[int], record_of: Callable[[int], ArticleRecord]
) -> None:
    """Adds to the articles' records what the reader has put on them."""
    taggings = Tagging.objects.filter(tag__reader=reader, article__in=article_ids).order_by("tag__key", "pk")
    for pk, name, at in taggings.values_list("article", "tag__name", "at"):
        record_of(pk).tags.append(TagRecord(name=name, at=plausible(at)))
    for each in reader.highlights.filter(article__in=article_ids).defer("words").order_by("position", "pk"):
        record_of(each.article_id).highlights.append(
            HighlightRecord(
                quote=each.quote,
                prefix=each.prefix,
                suffix=each.suffix,
                position=each.position,
                note=each.note,
                at=plausible(each.created_at),
            )
        )


def restore_kept(reader: User, records: Sequence[tuple[int, ArticleRecord]], report: KeptResult) -> None:
    """Adds what the reader does not have here yet. Each record comes with its article's id here."""
    with in_turn(reader):
        if dated := [(pk, tag.name, tag.at) for pk, record in records for tag in record.tags]:
            report.kept_past_limit += tags.add_tags_that_fit(reader, dated)
        if highlights := [(pk, each) for pk, record in records for each in record.highlights]:
            _restore_highlights(reader, highlights, report)


def _restore_highlights(reader: User, records: list[tuple[int, HighlightRecord]], report: KeptResult) -> None:
    articles = Article.objects.only("twin_key", "lang").in_bulk({pk for pk, _record in records})
    here = reader.highlights.filter(article__twin_key__in={each.twin_key for each in articles.values()})
    keyed = here.annotate(twin_key=F("article__twin_key")).order_by("-pk")
    present: dict[tuple[str, ...], Highlight] = {
        (each.twin_key, each.quote, each.prefix, each.suffix): each for each in keyed
    }
    counts = Counter(twin_key for twin_key, *_selector in present)
    new, changed = list[Highlight](), dict[int, Highlight]()
    room = store.MOST_HIGHLIGHTS - reader.highlights.count()
    for pk, record in records:
        row = _highlight_of(reader, article := articles[pk], record)
        if not (row.quote or row.note):
            continue
        if had := present.get(key := (article.twin_key, row.quote, row.prefix, row.suffix)):
            if len(note := _joined(had.note, row.note)) > store.LONGEST_NOTE:
                report.kept_past_limit += 1
            elif note != had.note:
                report.notes_joined += bool(had.note)
                had.note, had.words = note, store.words_of(had.quote, note, article.lang)
                changed |= {had.pk: had} if had.pk else {}
        elif len(new) >= room or counts[article.twin_key] >= store.MOST_ON_AN_ARTICLE:
            report.kept_past_limit += 1
        else:
            row.words = store.words_of(row.quote, row.note, article.lang)
            present[key] = row
            counts[article.twin_key] += 1
            new.append(row)
    Highlight.objects.bulk_create(new)
    Highlight.objects.bulk_update(changed.values(), ["note", "words"], batch_size=100)


def _highlight_of(reader: User, article: Article, record: HighlightRecord) -> Highlight:
    quote = store.storable(record.quote).strip()[: store.LONGEST_QUOTE]
    prefix, suffix = (
        store.storable(each)[: store.LONGEST_CONTEXT] if quote else ""
        for each in (record.prefix, record.suffix)
    )
    return Highlight(
        reader=reader,
        article=article,
        quote=quote,
        prefix=prefix,
        suffix=suffix,
        position=record.position if quote else 0,
        note=store.storable(record.note).strip()[: store.LONGEST_NOTE],
        created_at=record.at,
    )


def _joined(note: str, imported: str) -> str:
    """The note, followed by the imported paragraphs that it lacks. Joining them again changes nothing."""
    had = {each.strip() for each in note.split(PARAGRAPH_BREAK)} | {""}
    new = [each for each in imported.split(PARAGRAPH_BREAK) if each.strip() not in had]
    return PARAGRAPH_BREAK.join(filter(None, [note, *new]))
