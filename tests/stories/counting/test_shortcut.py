from django.urls import reverse

from reading.marks import mark_read
from stories.counting import shortcut, unread
from stories.models import Tally
from tests.factories import as_reader, make_article, make_feed


def test_a_list_asks_the_tally_only_when_nearly_all_at_its_top_is_read(reader, monkeypatch):
    monkeypatch.setattr(shortcut, "PAGE_LENGTH", 1)
    monkeypatch.setattr(shortcut, "SAMPLED", 3)
    feed, client = make_feed(), as_reader(reader)
    *newer, oldest = (make_article("News", feed=feed, hours_old=hours) for hours in range(1, 6))
    reader.unread_only = True
    reader.save()

    assert len(client.get("/latest/").context["cards"]) == 5
    assert not Tally.objects.exists()

    mark_read(reader, [each.pk for each in newer])
    assert [card.article for card in client.get("/latest/").context["cards"]] == [oldest]
    assert Tally.objects.exists()


def test_a_list_leaves_a_long_first_count_to_the_sidebar(reader, monkeypatch):
    monkeypatch.setattr(unread, "QUICK_TO_COUNT", 1)
    first, second = make_article("News"), make_article("More")

    assert unread.stories_in(reader, unread.ALL, 10) is None
    assert not Tally.objects.exists()

    as_reader(reader).get(reverse("unread_counts"))
    assert unread.stories_in(reader, unread.ALL, 10) == {-first.pk, -second.pk}

    reader.languages = ["en"]  # which is counted from nothing
    assert unread.stories_in(reader, unread.ALL, 10) is None
    mark_read(reader, [first.pk])
    assert unread.stories_in(reader, unread.ALL, 10) == {-second.pk}
