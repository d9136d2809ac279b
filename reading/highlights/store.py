"""Makes and changes a reader's highlights and notes. Twins share them.

Whatever would pass a limit raises ValidationError, and changes nothing.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from aggregator.markup.plain_text import UNSTORABLE
from aggregator.models import Article
from database.prepared import prepared
from language.search_words import search_words, written_words
from language.word_forms import LANGUAGES, stem_key
from reading.highlights.anchoring import Selector, Span, locate, squeezed
from reading.highlights.article_text import ArticleText
from reading.locking import in_turn
from reading.models import Highlight

LONGEST_QUOTE = LONGEST_NOTE = 5000
LONGEST_CONTEXT = 500
MOST_ON_AN_ARTICLE, MOST_HIGHLIGHTS = 200, 50_000


@dataclass(frozen=True)
class Placed:
    """A highlight, and where it stands in the text as that is now."""

    highlight: Highlight
    span: Span | None = None
    is_reworded: bool = False

    @property
    def is_gone(self) -> bool:
        return bool(self.highlight.quote) and not self.span


def highlights_on(reader: User, article: Article) -> QuerySet[Highlight]:
    """A note on the whole article comes first, and then the passages in their order."""
    twins = Article.objects.filter(twin_key=article.twin_key)
    return reader.highlights.filter(article__in=twins).order_by("position", "pk")


def has_highlights(reader: User) -> bool:
    """Quicker to ask than for those on an article, or those that match a search."""
    return bool(_any_highlight(reader))


@prepared
def _any_highlight(reader: User) -> QuerySet[Highlight, int]:
    return Highlight.objects.filter(reader=reader.pk).values_list("pk", flat=True)[:1]


def placed_in(text: ArticleText, highlights: Iterable[Highlight]) -> list[Placed]:
    placed = []
    for each in highlights:
        span = locate(text.squeezed, Selector(each.quote, each.prefix, each.suffix))
        placed.append(Placed(each, span, bool(span and text.squeezed[slice(*span)] != squeezed(each.quote))))
    return placed


def add_highlight(reader: User, article: Article, selector: Selector, note: str = "") -> Highlight:
    """Highlight the passage that a browser or a client quotes. What is stored is the article's wording."""
    _check_length(squeezed(selector.quote))
    text, selector = ArticleText(article.body.html), Selector(*map(storable, selector))
    if not (span := locate(text.squeezed, selector)):
        raise ValidationError(_("Those words are not in the article’s text."))
    return add_passages(reader, article, text, [span], note)[0]


def add_passages(
    reader: User, article: Article, text: ArticleText, spans: Sequence[Span], note: str = ""
) -> list[Highlight]:
    """A passage that is highlighted already stays one highlight."""
    note, made = _checked_note(note), []
    with in_turn(reader):
        present = {each.span: each.highlight for each in placed_in(text, highlights_on(reader, article))}
        for span in map(text.with_whole_formulas, spans):
            if not (highlight := present.get(span)):
                quote, prefix, suffix = text.selector_of(span)
                _check_length(quote)
                highlight = Highlight(
                    reader=reader,
                    article=article,
                    quote=quote,
                    prefix=prefix[-LONGEST_CONTEXT:],
                    suffix=suffix[:LONGEST_CONTEXT],
                    position=span.start + 1,
                )
            is_new = not highlight.pk
            _save(highlight, note or highlight.note)
            if is_new:
                _check_counts(reader, article)
            made.append(highlight)
    return made


def note_on_article(reader: User, article: Article, note: str) -> Highlight:
    """Write the note on the whole article, in place of any that it had."""
    if not (note := _checked_note(note)):
        raise ValidationError(_("The note is empty."))
    with in_turn(reader):
        if highlight := highlights_on(reader, article).filter(quote="").first():
            _save(highlight, note)
        else:
            _save(highlight := Highlight(reader=reader, article=article), note)
            _check_counts(reader, article)
    return highlight


def set_note(highlight: Highlight, note: str) -> None:
    """A note on the whole article is nothing without its words, so emptying it deletes it."""
    if (note := _checked_note(note)) or highlight.quote:
        _save(highlight, note)
    else:
        highlight.delete()


def check_highlight_count(reader: User) -> None:
    if reader.highlights.count() > MOST_HIGHLIGHTS:
        raise ValidationError(_("You can have at most %d highlights and notes.") % MOST_HIGHLIGHTS)


def storable(text: str) -> str:
    return unicodedata.normalize("NFC", UNSTORABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n")))


def words_of(quote: str, note: str, lang: str) -> str:
    """The keys that search looks for, between spaces. A line break keeps a phrase within one text."""
    rows = [search_words(quote), search_words(note)]
    if lang in LANGUAGES:
        rows += [[stem_key(word, lang) for word in written_words(text)] for text in (quote, note)]
    return "\n".join(f" {' '.join(keys)} " for keys in rows)


def _save(highlight: Highlight, note: str) -> None:
    highlight.note, highlight.words = note, words_of(highlight.quote, note, highlight.article.lang)
    highlight.save()


def _checked_note(note: str) -> str:
    if len(note := storable(note).strip()) > LONGEST_NOTE:
        raise ValidationError(_("A note can have at most %d characters.") % LONGEST_NOTE)
    return note


def _check_length(quote: str) -> None:
    if len(quote) > LONGEST_QUOTE:
        raise ValidationError(_("A highlight can have at most %d characters.") % LONGEST_QUOTE)


def _check_counts(reader: User, article: Article) -> None:
    if highlights_on(reader, article).count() > MOST_ON_AN_ARTICLE:
        raise ValidationError(_("An article can have at most %d highlights and notes.") % MOST_ON_AN_ARTICLE)
    check_highlight_count(reader)
