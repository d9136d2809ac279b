"""The admin's overview of the pipeline, and the house feeds."""

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from aggregator.feeds.shelf import shelf_of
from aggregator.models import Feed
from pipeline.status import overview as pipeline
from pipeline.status.embedding import model_reports
from web.access import ReaderRequest, admin_only
from web.forms.feeds import AddFeedForm

JOBS_SHOWN = 50


@admin_only
def overview(request: ReaderRequest) -> HttpResponse:
    house_jobs, all_jobs = pipeline.set_aside_in_the_house(), pipeline.set_aside().count()
    context = {
        "steps": pipeline.backlogs(),
        "last_activity": pipeline.last_activity(),
        "stalled_queues": pipeline.stalled_queues(),
        "jobs": house_jobs.select_related("article").order_by("-pk")[:JOBS_SHOWN],
        "job_count": all_jobs,
        "private_job_count": all_jobs - house_jobs.count(),
        "models": model_reports(),
        "chores": pipeline.failing_chores(),
        "failing": shelf_of(request.user, pipeline.failing_feeds().filter(owner=None)),
        "waiting": shelf_of(request.user, pipeline.waiting_feeds().filter(owner=None)),
        "private_failing_count": pipeline.failing_feeds().exclude(owner=None).count(),
    }
    return render(request, "administration/overview.html", context)


@admin_only
@require_POST
def retry(request: ReaderRequest, pk: int | None = None) -> HttpResponse:
    jobs = pipeline.set_aside() if pk is None else pipeline.set_aside_in_the_house().filter(pk=pk)
    count = pipeline.try_again(jobs)
    news = ngettext("%d job will be tried again.", "%d jobs will be tried again.", count)
    messages.success(request, news % count)
    return redirect("administration")


@admin_only
def house_feeds(request: ReaderRequest) -> HttpResponse:
    context = {
        "shelf": shelf_of(AnonymousUser()),  # with the house's names and folders, not the admin's own
        "private_count": Feed.objects.wanted().exclude(owner=None).count(),
        "form": AddFeedForm(request.user, initial={"house": True}),
    }
    return render(request, "administration/feeds.html", context)
