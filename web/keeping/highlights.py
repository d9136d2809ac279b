"""Making and changing highlights and notes, and the page that lists them all."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from aggregator.addresses import digest
from aggregator.articles.twins import fullest_twin
from aggregator.feeds.shelf import name_sources
from aggregator.markup.plain_text import one_line
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet
from reading import tags
from reading.highlights import store
from reading.highlights.anchoring import Selector
from reading.highlights.article_text import ArticleText
from reading.highlights.sentences import paragraphs_of, passages_from
from reading.models import Highlight
from reading.paging import newest_first
from stories.listing.languages import read_by
from stories.search.highlights import matching_highlights, seeks_words
from stories.search.query import Query, QueryLimitError, parse_query
from web import undo
from web.access import ReaderRequest, article_or_404
from web.keeping.marked_text import marked_text
from web.links import back
from web.parameters import number_in

BESIDE_A_SEARCH = 3


def highlights(request: ReaderRequest) -> HttpResponse:
    reader, typed = request.user, one_line(request.GET.get("q", ""))
    context: dict[str, Any] = {"typed": typed, "tags": tags.counted_tags(reader)}
    try:
        found = matching_highlights(reader, parse_query(typed, read_by(reader)))
    except QueryLimitError as error:
        return render(request, "keeping/highlights.html", context | {"refusal": error.message})
    page = newest_first(found.select_related("article"), "created_at", request.GET.get("before", ""))
    context |= {"page": page, "groups": _by_article(reader, page.rows), "longest_note": store.LONGEST_NOTE}
    return render(request, "keeping/highlights.html", context)


def found_by_search(reader: User, query: Query, articles: ArticleQuerySet) -> dict[str, Any] | None:
    """What the Search page shows above its results: the latest highlights that match, and their number."""
    if not (seeks_words(query) and store.has_highlights(reader)):
        return None
    found = matching_highlights(reader, query)
    found = found.filter(article__in=articles.filter(pk__in=found.values("article")))
    if not (latest := list(found.select_related("article").order_by("-created_at", "-pk")[:BESIDE_A_SEARCH])):
        return None
    return {"groups": _by_article(reader, latest), "has_more": found[BESIDE_A_SEARCH:].exists()}


@require_POST
def add(request: ReaderRequest, pk: int) -> HttpResponse:
    """Highlights what was selected or, with no quote, writes the note on the whole article."""
    reader, form, made = request.user, request.POST, None
    article = fullest_twin(article_or_404(request, pk), reader)
    label = _("Highlighted.") if "quote" in form else _("Saved your note.")
    try:
        with undo.offering(request, label, store.highlights_on(reader, article)):
            if "quote" in form:
                selector = Selector(*(form.get(name, "") for name in Selector._fields))
                made = store.add_highlight(reader, article, selector)
            else:
                store.note_on_article(reader, article, form.get("note", ""))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return _answer(request, article, to_annotate=made if form.get("then") == "note" else None)


@require_POST
def change(request: ReaderRequest, pk: int) -> HttpResponse:
    reader = request.user
    highlight = get_object_or_404(reader.highlights.select_related("article"), pk=pk)
    # The page may be a twin's, with a text of its own.
    shown = Article.objects.visible_to(reader).filter(pk=number_in(request.POST, "shown")).first()
    try:
        if "delete" in request.POST:
            label = _("Deleted the highlight.") if highlight.quote else _("Deleted the note.")
            with undo.offering(request, label, highlight):
                highlight.delete()
        else:
            with undo.offering(request, _("Saved your note."), highlight):
                store.set_note(highlight, request.POST.get("note", ""))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return _answer(request, shown) if shown else back(request)


@require_http_methods(["GET", "HEAD", "POST"])
def choose_sentences(request: ReaderRequest, pk: int) -> HttpResponse:
    reader, form = request.user, request.POST
    article = fullest_twin(article_or_404(request, pk), reader)
    text, refusal = ArticleText(article.body.html), ""
    paragraphs, version = paragraphs_of(text, article.lang), digest(text.squeezed)
    ticked = {int(each) for each in form.getlist("start") if each.isdecimal() and len(each) < 10}
    if request.method == "POST":
        try:
            if form.get("version") != version:
                ticked = set()
                raise ValidationError(_("The article’s text has just changed. Choose the sentences again."))
            if not (passages := passages_from(paragraphs, ticked)):
                raise ValidationError(_("Tick at least one sentence."))
            label = ngettext("Highlighted %d passage.", "Highlighted %d passages.", len(passages))
            with undo.offering(request, label % len(passages), store.highlights_on(reader, article)):
                first, *_others = store.add_passages(reader, article, text, passages)
            return redirect(f"{article.get_absolute_url()}#h{first.pk}")
        except ValidationError as error:
            refusal = error.messages[0]
    spans = [each.span for each in store.placed_in(text, store.highlights_on(reader, article)) if each.span]
    marked = {
        each.span.start
        for paragraph in paragraphs
        for each in paragraph
        if any(span.start <= each.span.start and each.span.end <= span.end for span in spans)
    }
    context = {"article": article, "paragraphs": paragraphs, "version": version, "refusal": refusal}
    return render(request, "keeping/sentences.html", context | {"ticked": ticked, "marked": marked})


def _answer(request: ReaderRequest, article: Article, to_annotate: Highlight | None = None) -> HttpResponse:
    if "HX-Request" not in request.headers:
        return redirect(f"{article.get_absolute_url()}#notes")
    context = {"article": article, "text": marked_text(request.user, article), "to_annotate": to_annotate}
    return render(request, "keeping/notes.html", context | {"is_redrawn": True})


def _by_article(reader: User, rows: Iterable[Highlight]) -> list[tuple[Article, list[Highlight]]]:
    """Neighbours on one article stand under one headline, in the order of its text."""
    groups = [
        (article, sorted(group, key=lambda each: (each.position, each.pk)))
        for article, group in groupby(rows, key=lambda each: each.article)
    ]
    name_sources(reader, [article for article, _group in groups])
    return groups
