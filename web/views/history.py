from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from aggregator.models import Article
from aggregator.shelf import name_sources
from reading.history import clicks_of
from reading.paging import newest_first
from web.access import ReaderRequest


def history(request: ReaderRequest) -> HttpResponse:
    page = newest_first(
        clicks_of(request.user).select_related("article"), "at", request.GET.get("before", "")
    )
    # A click outlives its feed, so that it can still be seen and removed.
    opened = Article.objects.filter(pk__in=[click.article_id for click in page.rows])
    readable = set(opened.visible_to(request.user).values_list("pk", flat=True))
    name_sources(request.user, [click.article for click in page.rows])
    return render(request, "news/history.html", {"page": page, "readable": readable})


@require_POST
def remove(request: ReaderRequest, pk: int) -> HttpResponse:
    clicks_of(request.user).filter(pk=pk).delete()
    return HttpResponse() if "HX-Request" in request.headers else redirect("history")
