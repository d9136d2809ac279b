import random

import pytest
from django.core.exceptions import ValidationError

from aggregator.articles.change_log import note_changed
from aggregator.models import Article
from pipeline.upkeep.pruning import delete_leftovers
from reading.marks import is_read
from recommender.pool.article_index import current_index
from recommender.pool.reader_pool import ReaderPool
from recommender.profile.reader_state import state_of
from stories.listing.correcting import dissolve, join, move, put_back
from stories.listing.coverage import catch_up, report_counts
from stories.listing.membership import Membership
from stories.models import Story
from tests.editions import BUSINESS, SCIENCE, SPORT
from tests.factories import analysed_edition, make_article
from tests.stories.listing.grouped import group, make_story, story_id, together_with


@pytest.fixture
def ferry(db):
    return make_story("Ferry", 4)


@pytest.fixture
def storm(db):
    return make_story("Storm", 3)


def arrives_beside(article):
    group(later := make_article("Later"), story=Story.objects.get(pk=story_id(article)))
    return later


def test_moved_reports_stay_together_with_their_reprints_for_that_reader(reader, other_reader, ferry):
    own = move(reader, ferry[:2])
    group(reprint := make_article("Copy", twin_key=ferry[0].twin_key), story=ferry[0].placement.story)
    later = arrives_beside(ferry[0])
    delete_leftovers()
    assert together_with(reader, ferry[0]) == {*ferry[:2], reprint}
    assert together_with(reader, later) == {*ferry[2:], later}
    assert report_counts(Membership(reader), [own, story_id(later)]) == {own: 2, story_id(later): 3}
    assert len(together_with(other_reader, ferry[0])) == 6
    assert Membership(other_reader).story_at(own) is None
    assert move(reader, ferry[:2]) == own


def test_a_story_that_reports_were_moved_into_goes_on_growing(reader, ferry, storm):
    move(reader, ferry[:1], storm[0])
    later, _elsewhere = arrives_beside(storm[0]), arrives_beside(ferry[0])
    assert together_with(reader, ferry[0]) == {ferry[0], *storm, later}
    with pytest.raises(ValidationError):
        move(reader, ferry[:1], later)
    put_back(reader, ferry[0])
    assert together_with(reader, later) == {*storm, later}


def test_a_join_follows_a_merge(reader, ferry, storm):
    own, older = join(reader, ferry[0], storm[0]), make_story("Older", 9)
    group(*storm, story=older[0].placement.story)
    assert together_with(reader, ferry[0]) == {*ferry, *storm, *older}
    assert Membership(reader).story_at(story_id(older[0])) == own


def test_a_join_outlasts_a_split_and_a_stray_report_drags_no_story_in(reader, ferry, storm):
    join(reader, ferry[0], storm[0])
    other = make_story("Other", 2)
    group(ferry[0], story=other[0].placement.story)
    group(*ferry[1:])
    later = arrives_beside(ferry[1])
    assert together_with(reader, storm[0]) == {*ferry, *storm, later}
    assert together_with(reader, other[0]) == set(other)


def test_a_dissolved_storys_address_leads_to_where_it_came_from(reader, ferry, storm):
    dissolve(reader, own := join(reader, ferry[0], storm[0]))
    delete_leftovers()
    assert Membership(reader).story_at(own) == story_id(ferry[0])
    assert together_with(reader, ferry[0]) == set(ferry)


def test_catching_up_marks_the_story_as_it_was_corrected(reader, ferry, storm):
    move(reader, ferry[:2])
    join(reader, ferry[2], storm[0])
    catch_up(reader, storm[0], storm[-1].pk)
    assert set(Article.objects.filter(is_read(reader))) == {*ferry[2:], *storm}


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_done_the_database_and_the_pool_agree_on_the_stories(reader, seed):
    rng, articles = random.Random(seed), analysed_edition(SPORT + BUSINESS + SCIENCE)
    stories = [group(*articles[start::3]) for start in range(3)]
    for _ in range(12):
        one, other, third = rng.sample(articles, 3)
        ours, theirs = together_with(reader, one), together_with(reader, other)
        action = rng.choice(["out", "into", "join", "regroup"])
        if action == "out":
            move(reader, [one, third])
            assert together_with(reader, one) == {one, third}
        elif action == "into" and ours != theirs:
            move(reader, [one], other)
            assert together_with(reader, one) >= theirs
        elif action == "join":
            join(reader, one, other)
            assert together_with(reader, one) == ours | theirs
        else:
            group(one, third, story=rng.choice([None, *stories]))
            note_changed([one.pk, third.pk])
        keys, index = Membership(reader).keys_of(each.pk for each in articles), current_index()
        pool = ReaderPool(index, state_of(Membership(reader), index).shelf)
        assert dict(zip(index.rows["id"].tolist(), pool.stories.tolist(), strict=True)) == keys
        assert together_with(reader, one) == {each for each in articles if keys[each.pk] == keys[one.pk]}
