from django.utils import timezone

from aggregator.models import Feed, Subscription
from reading import marks, tags
from stories.listing.folding import story_cards
from stories.listing.muting import mute
from stories.models import Placement
from tests.factories import make_feed
from tests.watching.watches.arriving import arrive, titles
from watching.watches.counting import unread_counts
from watching.watches.editing import add_watch
from watching.watches.listing import articles_of


def counts(reader, *watches):
    """Each is checked against the cards that its list has under Unread."""
    found = unread_counts(reader, watches)
    for each in watches:
        cards, _older = story_cards(reader, articles_of(each), "", 10**9, unread_at=timezone.now())
        assert found[each.pk] == len(cards)
    return [found[each.pk] for each in watches]


def test_counts_are_of_stories_and_agree_with_the_lists(reader, other_reader):
    hidden = make_feed()
    Subscription.objects.create(reader=reader, feed=hidden, hidden=True)
    watches = [add_watch(reader, query="ferry"), add_watch(reader, source=hidden.pk)]
    add_watch(other_reader, query="ferry")
    first, second = arrive("Ferry aground", hours_old=3), arrive("Ferry refloated", hours_old=2)
    fares = arrive("Ferry fares")
    arrive("Ferry fares", twin_key=fares.twin_key)
    arrive("Ferry museum", feed=hidden)
    Placement.objects.filter(article=second).update(story=Placement.objects.get(article=first).story)
    assert counts(reader, *watches) == [2, 1]
    marks.mark_read(reader, [first.pk])
    assert counts(reader, *watches) == [2, 1]
    marks.mark_read(reader, [second.pk])
    assert counts(reader, *watches) == [1, 1]
    mute(reader, "word", "fares")
    assert counts(reader, *watches) == [0, 1]


def test_a_watch_on_tags_or_state_follows_what_the_reader_does(reader):
    watches = [
        add_watch(reader, query="tag:boats"),
        add_watch(reader, query="ferry -tag:boats"),
        add_watch(reader, query="ferry", state="saved"),
    ]
    article = arrive("Ferry aground")
    assert counts(reader, *watches) == [0, 1, 0]
    tags.add_tags(reader, [article.pk], ["Boats"])
    marks.save_for_later(reader, [article.pk])
    assert counts(reader, *watches) == [1, 0, 1]


def test_a_hit_goes_from_the_list_with_its_feed(reader):
    watch, feed = add_watch(reader, query="ferry"), make_feed(reader)
    arrive("Ferry aground", feed=feed)
    assert titles(watch) == ["Ferry aground"]
    Feed.objects.update(removed_at=watch.acts_from)
    assert (titles(watch), counts(reader, watch)) == ([], [0])
