"""A story's page, and the timeline of a story or a keyword."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from aggregator.models import Article
from aggregator.plain_text import one_line
from aggregator.shelf import name_sources
from recommender.following import opened_and_unseen
from stories import coverage
from stories.models import Story
from stories.novelty import what_is_new
from stories.overview import overview
from stories.redundancy import essentials
from stories.search.index import matching
from stories.search.query import parse_query
from stories.timeline import timeline
from summarizer.mind_map import MindMap, merge
from summarizer.models import Analysis
from web import mind_maps
from web.access import ReaderRequest, article_or_404
from web.cards import cards_for

NEW_SENTENCES, MAPS_MERGED, TIMELINE_ARTICLES = 5, 30, 200


@require_safe
def story(request: ReaderRequest, pk: int) -> HttpResponse:
    reader = request.user
    live, articles = _coverage_or_404(reader, pk)
    if live != pk:
        return redirect("story", live)
    name_sources(reader, articles)
    reports = coverage.reports(articles)
    typical = coverage.most_typical(list(reports))
    opened, unseen = opened_and_unseen(reader, {pk: articles})[pk]
    kept = essentials(list(reports), reader.story_cut)[::-1]  # type: ignore[arg-type]
    cards = cards_for(reader, [each.article for each in kept])
    for card, each in zip(cards, kept, strict=True):
        card.story, card.folded, card.extra = (
            0,
            each.folded,
            {"adds_nothing": True, "separable": len(reports) > 1},
        )
    context = {
        "story_id": pk,
        "typical": typical,
        "first": articles[0],
        "latest": articles[-1],
        "source_count": len({article.source for article in reports}),
        "article_count": len(articles),
        "newest_id": max(article.pk for article in articles),
        "has_read": bool(opened),
        "new": what_is_new({pk: (opened, unseen)}, NEW_SENTENCES)[pk] if opened else [],
        "overview": overview(articles),
        "cards": cards,
        "cuts": User.StoryCut.choices,
        "timeline": timeline(list(reports)),
        "mind_map": mind_maps.drawings(_merged_map(articles, typical), typical.lang),
    }
    return render(request, "news/story.html", context)


@require_safe
def mind_map(request: ReaderRequest, pk: int, extension: str) -> HttpResponse:
    _live, articles = _coverage_or_404(request.user, pk)
    typical = coverage.most_typical(list(coverage.reports(articles)))
    return mind_maps.download(_merged_map(articles, typical), typical.lang, extension)


@require_POST
def set_cut(request: ReaderRequest, pk: int) -> HttpResponse:
    if (cut := request.POST.get("cut")) in User.StoryCut.values:
        User.objects.filter(pk=request.user.pk).update(story_cut=cut)
    return redirect("story", pk)


@require_POST
def set_apart(request: ReaderRequest, pk: int) -> HttpResponse:
    article = article_or_404(request, pk)
    if "undo" in request.POST:
        coverage.put_back(request.user, article)
        return redirect(article)
    coverage.set_apart(request.user, article)
    messages.success(request, _("“%s” now stands apart for you. Its own page can undo that.") % article)
    story_id = Story.objects.filter(placements__article=article).values_list("pk", flat=True).first()
    return (
        redirect("story", story_id)
        if story_id and coverage.members(request.user, [story_id])
        else redirect("home")
    )


@require_safe
def keyword_timeline(request: ReaderRequest) -> HttpResponse:
    subject = one_line(request.GET.get("about", ""), 100)
    context: dict[str, Any] = {"subject": subject}
    if (query := parse_query('"{}"'.format(subject.replace('"', " ")))).wanted:
        analysed = Article.objects.listed_for(request.user).filter(analysis__isnull=False)
        articles = list(matching(analysed, query)[:TIMELINE_ARTICLES])
        name_sources(request.user, articles)
        context["timeline"] = timeline(articles, subject)
    return render(request, "news/keyword_timeline.html", context)


def _coverage_or_404(reader: User, pk: int) -> tuple[int, list[Article]]:
    """The story that `pk` is now part of, and its articles. With none to see, there is no such story."""
    live = get_object_or_404(Story, pk=pk).merged_into_id or pk
    if not (articles := coverage.coverage(reader, live)):
        raise Http404
    return live, articles


def _merged_map(articles: list[Article], typical: Article) -> MindMap:
    latest = [article for article in reversed(coverage.reports(articles)) if article.lang == typical.lang]
    stored = dict(
        Analysis.objects.filter(article__in=latest[:MAPS_MERGED]).values_list("article", "mind_map")
    )
    return merge([MindMap.from_json(stored[each.pk]) for each in latest if each.pk in stored], typical.title)
