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
from reading.marks import is_read
from recommender.front_page import for_you
from stories.muting import mutes_of, without_muted
from web.access import feed_or_404
from web.paging import newest_first


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return latest(request)
    front_page, context = for_you(request.user), _state_of_the_site(request.user)
    name_sources(request.user, [pick.article for pick in front_page.tracked + front_page.picked])
    if not (front_page.picked or front_page.tracked) and context["progress"].is_busy:
        context["arrivals"] = newest_first(
            without_muted(Article.objects.listed_for(request.user), request.user), "published", ""
        ).rows
    return render(request, "news/for_you.html", {"front_page": front_page, **context})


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
    page = newest_first(
        articles.annotate(is_read=is_read(reader)), "published", request.GET.get("before", "")
    )
    name_sources(reader, page.rows)
    context = {
        "page": page,
        "topic": topic,
        "heading": heading,
        "has_mutes": mutes_of(reader).exists,
        **_state_of_the_site(reader),
    }
    return render(request, "news/latest.html", context)


def _state_of_the_site(reader: Reader) -> dict[str, Any]:
    return {"progress": progress_for(reader), "has_admin": User.objects.has_admin}
