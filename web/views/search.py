"""The Search page."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.models import Reader
from aggregator.articles.bodies import load_bodies
from aggregator.feeds.shelf import feed_names, name_sources
from aggregator.markup.plain_text import one_line, plain_text
from aggregator.models.articles import ArticleQuerySet
from aggregator.topics import Topic
from reading.paging import PAGE_LENGTH
from stories.listing.cards import cards_for_named
from stories.listing.languages import read_by
from stories.listing.membership import Membership
from stories.search.excerpts import excerpt
from stories.search.filters import narrowed
from stories.search.query import (
    DEEPEST,
    LONGEST_QUERY,
    MOST_TERMS,
    SHORTEST_PREFIX,
    QueryLimitError,
    parse_query,
)
from stories.search.results import search as find
from web.forms.renderer import PlainSelect
from web.keeping.highlights import found_by_search
from web.parameters import number_in
from web.views.lists import lay_trail

LIMITS = {"characters": LONGEST_QUERY, "terms": MOST_TERMS, "depth": DEEPEST, "prefix": SHORTEST_PREFIX}


class SearchForm(forms.Form):
    source = forms.TypedChoiceField(label=_("Source"), coerce=int, required=False, widget=PlainSelect)
    topic = forms.ChoiceField(
        label=_("Topic"), choices=[("", _("Any")), *Topic.choices], required=False, widget=PlainSelect
    )
    since = forms.DateField(label=_("From"), widget=forms.DateInput({"type": "date"}), required=False)
    until = forms.DateField(label=_("To"), widget=forms.DateInput({"type": "date"}), required=False)
    state = forms.ChoiceField(
        label=_("Show"),
        choices=[("", _("All")), ("unread", _("Unread")), ("read", _("Read")), ("saved", _("Saved"))],
        required=False,
        widget=PlainSelect,
    )

    def __init__(self, reader: Reader, data: Any) -> None:
        super().__init__(data)
        self.reader = reader
        feeds = sorted(feed_names(reader).items(), key=lambda pair: (pair[1].casefold(), pair[0]))
        self.fields["source"].choices = [("", _("Any")), *feeds]  # type: ignore[attr-defined]
        if not reader.is_authenticated:
            del self.fields["state"]

    def articles(self) -> ArticleQuerySet:
        return narrowed(self.reader, **self.cleaned_data)


@login_not_required
def search(request: HttpRequest) -> HttpResponse:
    reader, typed = request.user, one_line(request.GET.get("q", ""))
    form = SearchForm(reader, request.GET)
    context: dict[str, Any] = {"form": form, "typed": typed, "limits": LIMITS}
    try:
        context["query"] = query = parse_query(typed, read_by(reader))
    except QueryLimitError as error:
        return render(request, "news/search.html", context | {"refusal": error.message})
    if form.is_valid() and (typed or form.has_changed()):
        before, skip = number_in(request.GET, "before"), number_in(request.GET, "skip")
        results = find(form.articles(), query, reader, before)
        context["has_searched"] = True
        if reader.is_authenticated and not (before or skip):
            context["in_highlights"] = found_by_search(reader, query, form.articles())
        shown = results.best_first[skip : skip + PAGE_LENGTH]
        name_sources(reader, [article for result in shown for article in (result.article, *result.folded)])
        context["results"] = cards = cards_for_named([result.article for result in shown], Membership(reader))
        # Visitors get teasers, and none of the text.
        if has_excerpts := reader.is_authenticated and bool(query.wanted):
            load_bodies([card.article for card in cards])
        for card, result in zip(cards, shown, strict=True):
            text = plain_text(card.article.body.html) if has_excerpts else ""
            card.folded = result.folded
            pieces = text and excerpt(text, card.article.lang, results.query)
            card.extra = {"adds_nothing": True, "excerpt": pieces}
        if more := results.next_page(before, skip + PAGE_LENGTH):
            context["more"] = {"before": more[0] or None, "skip": more[1] or None}
        lay_trail(request, cards, context.get("more"))
    return render(request, "news/search.html", context)
