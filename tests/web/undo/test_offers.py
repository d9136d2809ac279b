import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client, RequestFactory
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.models import User
from aggregator.models import Feed
from pipeline.upkeep.erasing import erase
from reading.history import record_click
from reading.models import Click, Mark
from recommender.profile import interests
from stories.listing import lists, muting
from tests.factories import make_article, make_feed
from web import undo
from web.models import UndoOffer

ACT, SUBJECTS = "/articles/{article}/do/", "/articles/{article}/subjects/"
ACTIONS = [
    ("/interests/", {"keywords": "chess, go"}),
    ("/interests/keyword/", {"keyword": "solar", "do": "2"}),
    ("/interests/keyword/", {"keyword": "solar", "do": "remove"}),
    ("/interests/keyword/", {"keyword": "coal", "do": "restore"}),
    ("/interests/topics/", {"topics": ["health", "world"]}),
    ("/interests/mutes/", {"kind": "word", "text": "golf", "days": 7}),
    ("/interests/mutes/", {"kind": "word", "text": "cricket", "days": 1}),
    ("/interests/mutes/{mute}/remove/", {}),
    ("/interests/reset/", {}),
    ("/interests/learning/", {"learning_paused": "on"}),
    ("/history/{click}/remove/", {}),
    ("/latest/read/", {"newest": 10**9}),
    ("/articles/{article}/apart/", {}),
    *[(ACT, {"do": do}) for do in ("more", "less", "mute-source", "drop-keyword:solar", "no-big-stories")],
    (ACT, {"do": "rest-topic:health"}),
    (ACT, {"do": f"caught-up:{10**9}"}),
    *[(SUBJECTS, {do: "cricket"}) for do in ("follow", "unmute")],
    *[(SUBJECTS, {do: "solar"}) for do in ("unfollow", "mute")],
]


@pytest.fixture
def ids(reader):
    interests.add_keyword(reader, "solar")
    interests.remove_keyword(reader, "coal")
    interests.set_topics(reader, ["sports", "world"])
    record_click(reader, make_article("Opened"))
    mute = muting.mute(reader, "word", "cricket")
    return {"article": make_article("Unread").pk, "mute": mute.pk, "click": Click.objects.get().pk}


@pytest.fixture
def press(signed_in, ids):
    """Returns the id of the offer that the answer shows, if any."""

    def press(path, form=None, client=signed_in):
        answer = client.post(
            path.format(**ids), form, headers={"HX-Request": "true"} if "/do/" in path else {}, follow=True
        )
        assert answer.status_code == 200
        return (offers_on(answer) or [None])[-1]

    return press


def offers_on(answer):
    return re.findall(r'name="id" value="(\d+)"', answer.text)


def take_back(client, offer):
    return client.post("/undo/", {"id": offer}, headers={"Referer": "/saved/"}, follow=True).text


def state(reader):
    marks = reader.marks.exclude(read_at=None, saved_at=None, feedback_at=None, feedback=0)
    tables = reader.keywords, reader.mutes, reader.chosen_topics, reader.clicks, reader.corrections, marks
    return [list(rows.order_by("pk").values()) for rows in (*tables, User.objects.filter(pk=reader.pk))]


@pytest.fixture(autouse=True)
def _from_saved(signed_in):
    signed_in.defaults["HTTP_REFERER"] = "/saved/"


@pytest.mark.parametrize(
    ("path", "form"), [each for each in ACTIONS if each[0] != SUBJECTS and "apart" not in each[0]]
)
def test_an_action_pressed_twice_is_undone_at_once(signed_in, reader, press, path, form):
    before, first = state(reader), press(path, form)
    assert state(reader) != before
    assert press(path, form) in (first, None)
    assert "Undone." in take_back(signed_in, first)
    assert state(reader) == before
    assert "no longer be undone" in take_back(signed_in, first)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(ACTIONS), min_size=1, max_size=6))
def test_any_actions_undone_in_reverse_pass_through_the_states_before_them(signed_in, reader, ids, actions):
    with transaction.atomic():
        befores = {}
        for path, form in actions:
            before = state(reader)
            signed_in.post(path.format(**ids), form)
            if state(reader) != before:
                befores[reader.undo_offers.latest("pk").pk] = before
        assert reader.undo_offers.count() == len(befores)
        for offer, before in reversed(befores.items()):
            signed_in.post("/undo/", {"id": offer})
            assert state(reader) == before
        transaction.set_rollback(True)


def test_what_was_done_since_on_another_device_stays_and_keeps_its_own_offer(signed_in, reader, ids, press):
    (phone := Client()).force_login(reader)
    added = press("/interests/", {"keywords": "chess"})
    in_place = {"headers": {"HX-Request": "true"}}
    (followed,) = offers_on(phone.post(SUBJECTS.format(**ids), {"follow": "Anna"}, **in_place))
    phone.post(SUBJECTS.format(**ids), {"mute": "Boris"}, **in_place)
    take_back(signed_in, added)
    assert interests.typed_keys(reader) == {"solar", "anna"}
    take_back(phone, followed)
    assert (interests.typed_keys(reader), reader.mutes.count()) == ({"solar"}, 2)


@pytest.mark.parametrize(
    ("first", "since"),
    [
        ((ACT, {"do": "more"}), (ACT, {"do": "less"})),
        (("/interests/", {"keywords": "go"}), ("/interests/keyword/", {"keyword": "go", "do": "2"})),
        (
            ("/interests/mutes/{mute}/remove/", {}),
            ("/interests/mutes/", {"kind": "word", "text": "Cricket", "days": 1}),
        ),
    ],
)
def test_a_value_that_was_changed_again_is_left_alone(signed_in, reader, press, first, since):
    offer = press(*first)
    press(*since)
    before = state(reader)
    assert "left as it is" in take_back(signed_in, offer)
    assert state(reader) == before


def test_marking_all_read_is_undone_around_what_was_opened_or_saved_since(
    signed_in, reader, press, monkeypatch
):
    monkeypatch.setattr(lists, "MARKED_AT_ONCE", 2)
    opened, saved, *_rest = (make_article(str(number)) for number in range(5))
    offer = press("/latest/read/", {"newest": 10**9})
    record_click(reader, opened)
    press(f"/articles/{saved.pk}/do/", {"do": "save"})
    assert "except for" in take_back(signed_in, offer)
    assert {mark.article.title for mark in Mark.objects.exclude(read_at=None)} == {"Opened", opened.title}
    assert list(lists.saved(reader)) == [saved]


def test_a_click_does_not_come_back_without_its_article(signed_in, press):
    article, offer = Click.objects.get().article, press("/history/{click}/remove/")
    article.delete()
    assert "left as it is" in take_back(signed_in, offer)
    assert not Click.objects.exists()


def test_undo_takes_nobody_past_a_limit(signed_in, reader, press, monkeypatch):
    monkeypatch.setattr(muting, "MOST_MUTES", 1)
    offer = press("/interests/mutes/{mute}/remove/")
    muting.mute(reader, "word", "golf")
    assert "at most 1 mutes" in take_back(signed_in, offer)
    assert reader.mutes.get().label == "golf"


def test_a_refused_action_changes_nothing_and_dims_no_card(signed_in, reader, ids, monkeypatch):
    monkeypatch.setattr(muting, "MOST_MUTES", 1)
    before = state(reader)
    for path, form in ((ACT, {"do": "mute-source"}), (SUBJECTS, {"mute": "solar"})):
        answer = signed_in.post(path.format(**ids), form, headers={"HX-Request": "true"}).text
        assert "at most 1 mutes" in answer and "dismissed" not in answer
    assert state(reader) == before


def test_an_offer_waits_for_a_page_that_its_browser_shows(signed_in, reader):
    (phone := Client()).force_login(reader)
    for keyword in ("chess", "go"):
        signed_in.post("/interests/", {"keywords": keyword})
    unseen = [
        signed_in.get("/latest/", headers=each) for each in ({"HX-Request": "true"}, {"Purpose": "prefetch"})
    ]
    pages = [*unseen, phone.get("/saved/"), signed_in.get("/saved/"), signed_in.get("/saved/")]
    assert [len(offers_on(page)) for page in pages] == [0, 0, 0, 2, 0]


def test_offers_are_their_readers_expire_and_go_with_the_account(
    signed_in, reader, other_reader, press, monkeypatch
):
    monkeypatch.setattr(undo, "MOST_OFFERS", 2)
    *_older, offer = (press("/interests/", {"keywords": word}) for word in ("one", "two", "three"))
    (other := Client()).force_login(other_reader)
    assert ("no longer" in take_back(other, offer), UndoOffer.objects.count()) == (True, 2)
    UndoOffer.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert "no longer" in take_back(signed_in, offer)
    press("/interests/", {"keywords": "four"})
    assert UndoOffer.objects.count() == 1
    erase(reader)
    assert not UndoOffer.objects.exists()


def test_a_row_of_any_model_can_be_watched(signed_in, reader):
    feed, request = make_feed(), RequestFactory().post("/")
    request.user, request.session = reader, signed_in.session
    with undo.offering(request, "Fetching it.", feed):
        Feed.objects.filter(pk=feed.pk).update(due_at=timezone.now())
    Feed.objects.update(title="Renamed since")
    take_back(signed_in, UndoOffer.objects.get().pk)
    assert list(Feed.objects.values_list("due_at", "title")) == [(None, "Renamed since")]


def test_a_label_cuts_a_long_headline_at_a_word():
    title = "Harbour board postpones the ferry timetable again"
    assert undo.short(title) == "Harbour board postpones the ferry…"
