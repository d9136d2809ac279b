from reading.marks import mark_read
from stories.counting import shortcut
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
