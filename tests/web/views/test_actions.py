import re

from aggregator.models import Article
from reading.models import Click, Mark
from recommender.profile import interests
from tests.factories import analysed, make_article, make_feed

IN_PLACE = {"HX-Request": "true"}


def do(client, article, action):
    return client.post(f"/articles/{article.pk}/do/", {"do": action}, headers=IN_PLACE)


def unread(client, path="/latest/"):
    return {card.article.title for card in client.get(path).context["cards"] if not card.is_read}


def undo(client, page):
    client.post("/undo/", {"id": re.search(r'name="id" value="(\w+)"', page)[1]})


def test_marking_read_is_no_click_and_the_unread_view_follows_it(signed_in):
    one, _ = make_article("One"), make_article("Two")
    assert 'value="unread"' in do(signed_in, one, "read").text
    signed_in.post("/latest/unread-only/", {"on": ""})
    assert [card.article.title for card in signed_in.get("/latest/").context["cards"]] == ["Two"]
    do(signed_in, one, "unread")
    assert (unread(signed_in), Click.objects.count()) == ({"One", "Two"}, 0)


def test_without_javascript_an_action_returns_to_its_card_on_this_site_only(signed_in):
    article = make_article("One")
    for came_from, expected in (
        ("http://testserver/latest/", "http://testserver/latest/"),
        ("http://elsewhere.example/", "/"),
    ):
        response = signed_in.post(
            f"/articles/{article.pk}/do/", {"do": "save"}, headers={"Referer": came_from}
        )
        assert response.url == f"{expected}#a{article.pk}"
    assert do(signed_in, article, "explode").status_code == 400


def test_mark_all_read_covers_its_list_as_it_was_drawn_and_can_be_undone(signed_in):
    feed = make_feed()
    earlier, _, _ = (
        make_article("Read before", feed=feed),
        make_article("Shown", feed=feed),
        make_article("Other feed"),
    )
    do(signed_in, earlier, "read")
    bound = signed_in.get(f"/feeds/{feed.pk}/").context["bound"]
    make_article("Arrived since", feed=feed, hours_old=50)

    page = signed_in.post("/latest/read/", {"feed": feed.pk, "newest": bound}, follow=True).text

    assert ("Marked 1 article read" in page, unread(signed_in)) == (True, {"Other feed", "Arrived since"})
    undo(signed_in, page)
    assert unread(signed_in) == {"Shown", "Other feed", "Arrived since"}


def test_a_folders_count_takes_in_its_subfolders_as_its_list_does(signed_in):
    for folder in "News", "News / Local", "Newsletters":
        make_article(folder, feed=make_feed(folder=folder))
    folders = signed_in.get("/latest/counts/").context["folders"]
    assert {name: count for name, count, _feeds in folders} == {
        "News": 2,
        "News / Local": 1,
        "Newsletters": 1,
    }
    assert len(signed_in.get("/latest/?folder=News").context["cards"]) == 2


def test_unread_counts_take_an_article_once_in_a_folder(signed_in):
    first, second = make_feed(folder="News"), make_feed(folder="News")
    make_article("Shared", feed=first).entries.create(feed=second)
    make_article("Own", feed=first)
    do(signed_in, make_article("Read", feed=second), "read")
    context = signed_in.get("/latest/counts/").context
    ((name, count, feeds),) = context["folders"]
    assert (context["total"], name, count, {item.feed: n for item, n in feeds}) == (
        2,
        "News",
        2,
        {first: 2, second: 1},
    )


def test_a_saved_article_outlives_its_feed_for_that_reader_alone(signed_in, reader, other_reader):
    feed = make_feed(reader)
    kept, _ = make_article("Kept", feed=feed), make_article("Gone", feed=feed)
    do(signed_in, kept, "save")
    signed_in.post(f"/feeds/{feed.pk}/remove/")
    assert [card.article for card in signed_in.get("/saved/").context["cards"]] == [kept]
    assert [list(Article.objects.visible_to(who)) for who in (reader, other_reader)] == [[kept], []]


def test_feedback_is_stored_and_taken_back(signed_in):
    article = make_article("One")
    for action, value in (("more", 1), ("less", -1), ("neutral", 0)):
        do(signed_in, article, action)
        assert Mark.objects.get().feedback == value


def test_the_control_beside_a_reason_changes_the_next_page_and_can_be_undone(signed_in, reader):
    article = analysed(make_article("Volcano wakes"))
    interests.add_keyword(reader, "volcano")
    action = re.search(r'form="tools-\d+" name="do" value="([^"]+)"', signed_in.get("/").text)[1]
    answer = do(signed_in, article, action).text
    assert "Your keyword" not in signed_in.get("/").text
    undo(signed_in, answer)
    assert "Your keyword" in signed_in.get("/").text


def test_muting_a_source_from_its_card(signed_in):
    article, _ = make_article("One"), make_article("Two")
    answer = do(signed_in, article, "mute-source").text
    assert unread(signed_in) == {"Two"}
    undo(signed_in, answer)
    assert unread(signed_in) == {"One", "Two"}
