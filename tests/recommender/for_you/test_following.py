import pytest

from reading.history import record_click
from reading.marks import give_feedback, save_for_later
from reading.models import Mark
from recommender.for_you import planning
from recommender.for_you.following import best_developments
from recommender.for_you.front_page import for_you
from recommender.for_you.reasons import in_words
from recommender.profile.interests import remove_keyword
from tests.factories import make_feed
from tests.recommender.news import DEVELOPMENT, STORM, in_one_story, picked, publish, relate
from tests.web.views.test_stories import FIRST, UPDATE
from watching.following.editing import follow, stop


def read_and_save(reader, article):
    record_click(reader, article)
    save_for_later(reader, [article.pk])


@pytest.mark.parametrize("evidence", ["", "read twice", "saved", "liked", "three sources"])
def test_a_guess_needs_more_than_one_look(reader, news, evidence):
    story = [read := publish(STORM, hours_old=5), development := publish(DEVELOPMENT)]
    if evidence in ("read twice", "three sources"):
        source = read.source if evidence == "read twice" else "A third"
        story.append(publish("Odalys delays baseball final", hours_old=6, source=source))
    in_one_story(story)
    record_click(reader, read)
    if evidence == "read twice":
        record_click(reader, story[2])
    elif evidence == "saved":
        save_for_later(reader, [read.pk])
    elif evidence == "liked":
        give_feedback(reader, read.pk, Mark.Feedback.MORE)
    assert [pick.article for pick in for_you(reader).tracked] == ([development] if evidence else [])


def test_a_guess_can_be_followed_and_once_stopped_does_not_come_back(reader, news):
    in_one_story([read := publish(STORM, hours_old=5), development := publish(DEVELOPMENT)])
    read_and_save(reader, read)
    assert [pick.reason.kind for pick in for_you(reader).tracked] == ["continues"]
    follow(reader, development)
    assert [pick.reason.kind for pick in for_you(reader).tracked] == ["followed"]
    stop(reader, development)
    assert for_you(reader).tracked == []


def test_a_development_is_tracked_and_a_reprint_or_twin_of_what_was_read_is_gone(reader, news):
    read, development, reprint = publish(STORM), publish(DEVELOPMENT), publish(STORM)
    twin = publish("Another title", feed=make_feed(reader), url_key=read.url_key)
    relate(development, read)
    read_and_save(reader, read)
    page = for_you(reader)
    [pick] = page.tracked
    assert (pick.article, pick.reason.kind, pick.reason.read_article) == (development, "continues", read)
    assert pick.reason.read_at == reader.clicks.get().at
    assert not {read, development, reprint, twin} & set(picked(reader, 100))

    remove_keyword(reader, "Odalys")
    remove_keyword(reader, "Cuba")
    assert for_you(reader).tracked == []


def test_an_article_that_is_grouped_while_the_page_is_planned_does_not_stop_it(reader, news, monkeypatch):
    read, development = publish(STORM), publish(DEVELOPMENT)
    relate(development, read)
    read_and_save(reader, read)

    def just_after_grouping(*arguments):
        in_one_story([development])
        return best_developments(*arguments)

    with monkeypatch.context() as patched:
        patched.setattr(planning, "best_developments", just_after_grouping)
        assert for_you(reader).tracked == []
    assert [pick.article for pick in for_you(reader).tracked] == [development]


@pytest.mark.parametrize("join", [in_one_story, lambda pair: relate(*pair)])
def test_a_report_from_before_the_one_read_is_no_development(reader, news, join):
    join([publish(DEVELOPMENT, hours_old=3), read := publish(STORM)])
    read_and_save(reader, read)
    assert for_you(reader).tracked == []


def test_a_followed_story_still_has_its_sequel_guessed(reader, news):
    record_click(reader, read := publish(STORM, hours_old=5))
    follow(reader, read)
    relate(sequel := publish(DEVELOPMENT), read)
    assert [(pick.article, pick.reason.kind) for pick in for_you(reader).tracked] == [(sequel, "continues")]


def test_a_story_that_grouping_did_not_relate_is_picked_and_not_followed(reader, news):
    read_and_save(reader, publish(STORM))
    alike = publish(DEVELOPMENT)
    assert for_you(reader).tracked == []
    assert alike in picked(reader, 100)


def test_another_event_of_the_same_kind_is_no_sequel(reader, news):
    read = publish(
        "Brindle lifts Brindle dividend as Brindle Quorley quarterly net profit beats Quorley forecast"
    )
    other = publish("Ostrava lifts dividend as quarterly net profit beats forecast")
    relate(other, read)
    read_and_save(reader, read)
    assert for_you(reader).tracked == []


def test_another_deed_of_the_same_person_is_no_sequel(reader, news):
    read = publish("Governor Brindle signs Quorley ballot law as Brindle rallies Quorley")
    other = publish("Governor Brindle signs Quorley fishing law: fishing quotas cut, fishing crews angry")
    relate(other, read)
    read_and_save(reader, read)
    assert for_you(reader).tracked == []


def test_a_retelling_adds_to_what_was_read_and_only_a_later_event_continues_it(reader, news):
    report, retelling = "Marlow ferry sinks off Cape Varden", "Ferry from Marlow is lost off Cape Varden"
    for first, later in (
        (publish(STORM, hours_old=5), publish(DEVELOPMENT)),
        (publish(report, "\n".join(FIRST), hours_old=5), publish(retelling, "\n".join(FIRST + UPDATE))),
    ):
        in_one_story([first, later])
        read_and_save(reader, first)
    openings = {pick.article.title: in_words(pick.reason).split(" “")[0] for pick in for_you(reader).tracked}
    assert openings == {DEVELOPMENT: "Continues", retelling: "More on"}


def test_the_nearest_read_is_cited_and_not_the_latest(reader, news):
    nearest, latest = publish(STORM, hours_old=5), publish("Odalys delays baseball final", hours_old=4)
    in_one_story([nearest, latest, publish(DEVELOPMENT)])
    for article in nearest, latest:
        read_and_save(reader, article)
    assert [pick.reason.read_article for pick in for_you(reader).tracked] == [nearest]


@pytest.mark.parametrize("is_paused", [False, True])
def test_less_like_this_ends_a_guess_until_it_is_taken_back(reader, news, is_paused):
    in_one_story([read := publish(STORM), development := publish(DEVELOPMENT)])
    read_and_save(reader, read)
    reader.learning_paused = is_paused
    give_feedback(reader, development.pk, Mark.Feedback.LESS)
    assert for_you(reader).tracked == []
    assert development not in picked(reader, 100)
    give_feedback(reader, development.pk, Mark.Feedback.NONE)
    assert [pick.article for pick in for_you(reader).tracked] == [development]
