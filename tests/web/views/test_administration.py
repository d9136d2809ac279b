from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from pipeline.models import Job
from pipeline.queue import jobs
from pipeline.runners.work import work
from tests.factories import make_article, make_feed
from web.urls import urlpatterns


@pytest.fixture
def in_charge(admin):
    client = Client()
    client.force_login(admin)
    return client


def set_aside(article, error):
    return Job.objects.create(
        article=article, site=article.site, step="analyse", due_at=None, attempts=5, error=error
    )


def test_no_page_or_action_is_open_to_a_reader(signed_in, reader):
    routes = [str(each.pattern) for each in urlpatterns if str(each.pattern).startswith("admin/")]
    paths = ["/" + route.replace("<int:pk>", str(reader.pk)) for route in routes]
    assert {send(path).status_code for path in paths for send in (signed_in.get, signed_in.post)} == {403}


def test_the_overview_names_what_is_the_houses_and_only_counts_the_rest(in_charge, reader):
    set_aside(make_article("Harbour closes", feed=make_feed(error="It timed out.")), "ValueError('open')")
    private = make_feed(reader, title="Hush weekly", error="Hush failed.", url="http://127.0.2.250/hush")
    job = set_aside(make_article("Hush headline", feed=private), "ValueError('hush')")

    page = in_charge.get("/admin/").text

    for shown in (
        "Harbour closes",
        "ValueError",
        "It timed out.",
        "1 job is for",
        "1 private feed is failing",
    ):
        assert shown in page
    assert "hush" not in (page + in_charge.get("/admin/feeds/").text).lower()
    assert "0 jobs will" in in_charge.post(f"/admin/jobs/{job.pk}/retry/", follow=True).text


def test_retried_jobs_get_done(in_charge, reader):
    job = set_aside(make_article("Harbour closes"), "Oops")
    set_aside(make_article("Ferry sails", feed=make_feed(reader)), "Oops")
    in_charge.post(f"/admin/jobs/{job.pk}/retry/")
    analyse = in_charge.get("/admin/").context["steps"][2]
    assert (analyse.waiting, analyse.postponed, analyse.set_aside) == (1, 0, 1)

    in_charge.post("/admin/jobs/retry/")
    work(60)

    assert not Job.objects.exists()
    assert "last did something" in in_charge.get("/admin/").text


def test_work_that_nobody_takes_up_is_called_out(in_charge):
    jobs.enqueue([make_article("Harbour closes")], Job.Step.ANALYSE)
    assert not in_charge.get("/admin/").context["stalled_queues"]
    Job.objects.update(due_at=timezone.now() - timedelta(hours=1))
    assert "waiting for over 15 minutes in the queue for analysis." in in_charge.get("/admin/").text
