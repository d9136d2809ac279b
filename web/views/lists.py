"""For you, and Latest."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Reader, User
from aggregator.models import Article
from aggregator.topics import Topic
from pipeline.progress import progress_for
from reading.models import Click
from recommender.front_page import for_you
from web.access import feed_or_404
from web.paging import newest_first


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return latest(request)
    front_page, context = for_you(request.user), _state_of_the_site(request.user)
    if not (front_page.picked or front_page.tracked) and context["progress"].is_busy:
        context["arrivals"] = newest_first(Article.objects.listed_for(request.user), "published", "").rows
    return render(request, "news/for_you.html", {"front_page": front_page, **context})


@login_not_required
def latest(request: HttpRequest, topic: str = "", pk: int | None = None) -> HttpResponse:
    reader, feed = request.user, None if pk is None else feed_or_404(request, pk)
    articles = (
        Article.objects.visible_to(reader).filter(entries__feed=feed)
        if feed
        else Article.objects.listed_for(reader)
    )
    if topic:
        if topic not in Topic.values:
            raise Http404
        articles = articles.filter(topic=topic)
    if reader.is_authenticated:
        clicks = Click.objects.filter(reader=reader, article=OuterRef("pk"))
        articles = articles.annotate(is_read=Exists(clicks))
    page = newest_first(articles, "published", request.GET.get("before", ""))
    return render(
        request,
        "news/latest.html",
        {"page": page, "topic": topic, "feed": feed, **_state_of_the_site(reader)},
    )


def _state_of_the_site(reader: Reader) -> dict[str, Any]:
    return {"progress": progress_for(reader), "has_admin": User.objects.has_admin}
