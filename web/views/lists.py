"""For you, and Latest."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Reader, User
from aggregator.models import Article, Entry
from aggregator.shelf import feeds_in_folder, name_sources
from aggregator.topics import Topic
from pipeline.progress import progress_for
from recommender.front_page import for_you
from stories.muting import mutes_of, without_muted
from web.access import feed_or_404
from web.cards import cards_for, one_a_story
from web.paging import newest_first


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return latest(request)
    reader = request.user
    page, context = for_you(reader), _state_of_the_site(reader)
    picks = page.tracked + page.picked
    cards = cards_for(reader, [pick.article for pick in picks])
    name_sources(reader, [sentence.article for pick in picks for sentence in pick.new])
    for card, pick in zip(cards, picks, strict=True):
        card.extra = {"reason": pick.reason, "new": pick.new}
    context |= {"tracked": cards[: len(page.tracked)], "picked": cards[len(page.tracked) :]}
    if not cards and context["progress"].is_busy:
        listed = without_muted(Article.objects.listed_for(reader), reader)
        context["arrivals"] = cards_for(reader, newest_first(listed, "published", "").rows)
    return render(request, "news/for_you.html", context)


@login_not_required
def latest(request: HttpRequest, topic: str = "", pk: int | None = None) -> HttpResponse:
    reader, folder = request.user, request.GET.get("folder", "")
    articles, heading = Article.objects.listed_for(reader), folder
    if pk is not None or folder:
        item = None if pk is None else feed_or_404(request, pk)
        feeds, heading = ([item.feed], item.name) if item else (feeds_in_folder(reader, folder), folder)
        if not feeds:
            raise Http404
        carried = Article.objects.visible_to(reader).filter(
            pk__in=Entry.objects.filter(feed__in=feeds).values("article")
        )
        articles = carried.once_among(carried)
    elif topic:
        if topic not in Topic.values:
            raise Http404
        articles = articles.in_topic(topic, reader)
    if "muted" not in request.GET:
        articles = without_muted(articles, reader)
    page = newest_first(articles, "published", request.GET.get("before", ""))
    context = {
        "page": page,
        "cards": one_a_story(cards_for(reader, page.rows)),
        "topic": topic,
        "heading": heading,
        "has_mutes": mutes_of(reader).exists,
        **_state_of_the_site(reader),
    }
    return render(request, "news/latest.html", context)


def _state_of_the_site(reader: Reader) -> dict[str, Any]:
    return {"progress": progress_for(reader), "has_admin": User.objects.has_admin}
