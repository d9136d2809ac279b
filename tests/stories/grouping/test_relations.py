import pytest

from aggregator.articles.change_log import Follower
from stories.models import Relation
from tests.factories import make_feed
from tests.stories.grouping.stored import arrive, rewrite, story
from tests.stories.reports import BANK, FERRY, FERRY_ELSEWHERE

pytestmark = pytest.mark.django_db

MONTHS_AGO = 24 * 90


def relations():
    return [(each.article, each.other) for each in Relation.objects.all()]


def test_another_event_on_the_subject_is_related_until_its_text_changes():
    earlier, _ = arrive(FERRY, hours_old=MONTHS_AGO), arrive(BANK)
    later = arrive(FERRY_ELSEWHERE)
    assert story(earlier) != story(later)
    assert relations() == [(later, earlier)]
    rewrite(later, ("Otters return to the Clyde", ""))
    assert not relations()


def test_reports_of_one_story_need_no_relation_and_two_readers_articles_get_none(reader, other_reader):
    arrive(FERRY, make_feed(other_reader), hours_old=MONTHS_AGO)
    arrive(FERRY, make_feed(reader)), arrive(FERRY_ELSEWHERE, make_feed(reader))
    assert not relations()


def test_the_change_log_names_a_private_article_that_a_house_one_gives_a_relation(reader):
    private = arrive(FERRY, make_feed(reader), hours_old=MONTHS_AGO)
    with (follower := Follower()).changes():
        pass
    house = arrive(FERRY_ELSEWHERE)
    assert relations() == [(private, house)]
    with follower.changes() as changed:
        assert private.pk in changed
