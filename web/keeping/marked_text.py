"""An article's text as its page shows it: with the reader's highlights, and the marks of its themes."""

from dataclasses import dataclass
from functools import partial

from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from aggregator.links import picture_address
from aggregator.markup.display import for_article_page
from aggregator.markup.sanitiser import with_pictures_at
from aggregator.models import Article
from aggregator.pictures import LARGE
from reading.highlights.article_text import ArticleText
from reading.highlights.painting import painted
from reading.highlights.store import LONGEST_NOTE, Placed, has_highlights, highlights_on, placed_in
from web.highlighting import with_chains_marked


@dataclass(frozen=True)
class MarkedText:
    html: SafeString
    notes: list[Placed]
    longest_note = LONGEST_NOTE

    @property
    def has_article_note(self) -> bool:
        return any(not each.highlight.quote for each in self.notes)


def marked_text(reader: User, article: Article) -> MarkedText:
    html = with_pictures_at(article.body.html, partial(picture_address, width=LARGE))
    html, notes = for_article_page(html, article.title), []
    highlights = list(highlights_on(reader, article)) if has_highlights(reader) else []
    if highlights or "<math" in html:
        notes = placed_in(text := ArticleText(html), highlights)
        notes.sort(key=lambda each: each.span.start + 1 if each.span else each.highlight.position)
        html = painted(text, {each.highlight.pk: each.span for each in notes if each.span})
    if analysis := getattr(article, "analysis", None):
        html = with_chains_marked(html, analysis.themes)
    return MarkedText(mark_safe(html), notes)
