import html

import pytest
from django.test import Client

from tests.conftest import PASSWORD
from tests.factories import make_article, make_feed

IN_PLACE, PAGE = {"HX-Request": "true"}, {"Accept": "text/html"}


def test_htmx_is_never_led_to_the_sign_in_page(client):
    answers = (
        client.post("/history/1/remove/", headers=IN_PLACE),
        client.get("/latest/counts/", headers=IN_PLACE),
    )
    assert [(answer.status_code, answer.content) for answer in answers] == [(401, b"")] * 2


def test_a_poll_is_answered_only_for_the_reader_whose_page_it_is(client, reader, other_reader):
    def poll(drawn_for):
        return client.get("/latest/", headers=IN_PLACE | {"X-Reader": str(drawn_for)}).status_code

    assert (poll(0), poll(reader.pk)) == (200, 401)
    client.force_login(reader)
    assert (poll(0), poll(reader.pk), poll(other_reader.pk)) == (409, 200, 409)


@pytest.mark.parametrize(
    ("form_on", "back_at"),
    [
        ("http://testserver/latest/?muted=show", "/latest/?muted=show"),
        ("http://testserver/interests/mutes/", "/interests/"),
        ("http://testserver//elsewhere.example/", "/"),
        ("http://elsewhere.example/saved/", "/"),
        ("", "/"),
    ],
)
def test_a_form_sent_when_signed_out_says_so_and_leads_back_to_its_page(client, reader, form_on, back_at):
    page = client.post("/interests/reset/", headers={"Referer": form_on}, follow=True)
    assert "That was not done" in page.text
    form = {"username": reader.username, "password": PASSWORD, "next": page.context["next"]}
    page = client.post("/accounts/login/", form, headers=PAGE, follow=True)
    assert (page.status_code, page.redirect_chain[-1][0]) == (200, back_at)


def test_a_stale_form_leads_back_to_its_page():
    page = Client(enforce_csrf_checks=True).post("/undo/", headers={"Referer": "http://testserver/saved/"})
    assert page.status_code == 403
    assert 'href="/saved/"' in page.text and 'href="/accounts/login/?next=/saved/"' in page.text


def test_publishers_and_readers_words_stay_text_under_a_strict_policy(signed_in):
    markup = '<script>alert("x")</script>'
    article = make_article(markup, markup, make_feed(title=markup), author=markup)
    signed_in.post("/interests/", {"keywords": markup})
    for path in ("/latest/", article.get_absolute_url(), "/history/", "/feeds/", "/interests/"):
        response = signed_in.get(path)
        assert markup not in response.text
        assert html.escape(markup) in response.text
        assert response["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


def test_a_request_that_signing_in_overtakes_does_not_sign_the_reader_out(client, reader):
    under_way = Client()
    under_way.cookies["sessionid"] = client.session.session_key
    client.post("/accounts/login/", {"username": reader.username, "password": PASSWORD})

    client.cookies.update(under_way.get("/offline/list/").cookies)

    assert client.get("/saved/").status_code == 200
    assert client.post("/accounts/logout/").cookies["sessionid"].value == ""
