import pytest

from aggregator.feeds.subscriptions import describe_house_feed
from reading import tags
from tests.api.greader_client import LABEL
from tests.factories import make_article, make_feed
from watching.watches.editing import add_watch


def labels(app):
    kinds = {tag["id"].removeprefix(LABEL): tag.get("type") for tag in app.get("tag/list").json()["tags"]}
    return {name: kind for name, kind in kinds.items() if kind and name not in ("For you", "Unfiled")}


def test_a_folder_and_a_tag_of_one_name_are_changed_apart(app, reader):
    filed, tagged = make_article("A", feed=make_feed(folder="Work")), make_article("B")
    app.post("edit-tag", i=tagged.pk, a=LABEL + "Work")
    watch = add_watch(reader, name="W", query="wombat", tag="Work")

    assert labels(app) == {"Work": "folder", "Work (tag)": "tag", "Watch: W": "tag"}
    assert (app.ids(LABEL + "Work"), app.ids(LABEL + "Work (tag)")) == ([filed.pk], [tagged.pk])
    app.post("rename-tag", s=LABEL + "Work (tag)", dest=LABEL + "Job")
    watch.refresh_from_db()
    assert (app.counts()[LABEL + "Job"], watch.tag) == (1, "Job")
    app.post("disable-tag", s=LABEL + "Job")
    assert labels(app) == {"Work": "folder", "Watch: W": "tag"}


@pytest.mark.parametrize("emptied_by", ["moving", "unsubscribing", "the site"])
def test_the_label_of_an_emptied_folder_never_comes_to_mean_a_tag(app, reader, emptied_by):
    feed = make_feed(folder="Work")
    tags.add_tags(reader, [make_article("A").pk], ["Work"])
    if emptied_by == "the site":
        app.get("subscription/list")
        describe_house_feed(feed, title="", folder="", topic="")
    else:
        action = "edit" if emptied_by == "moving" else "unsubscribe"
        app.post("subscription/edit", ac=action, s=f"feed/{feed.pk}", r=LABEL + "Work")

    assert app.post("rename-tag", s=LABEL + "Work", dest=LABEL + "Job").status_code == 404
    for _ in range(2):
        assert app.post("disable-tag", s=LABEL + "Work").text == "OK"
        assert labels(app) == {"Work (tag)": "tag"}
    app.post("disable-tag", s=LABEL + "Work (tag)")
    assert not tags.tags_of(reader)


def test_a_folder_that_never_had_a_feed_is_removed_without_its_namesake(app, reader):
    app.post("subscription/edit", ac="edit", a=LABEL + "Work")
    tags.add_tags(reader, [make_article("A").pk], ["Work"])
    app.post("disable-tag", s=LABEL + "Work")
    assert labels(app) == {"Work (tag)": "tag"}


def test_a_watch_and_a_name_past_the_limit_are_refused_whole(app, reader):
    article = make_article("A")
    add_watch(reader, name="W", query="wombat")

    for name in ("Watch: W", "x" * 61):
        assert app.post("edit-tag", i=article.pk, a=[LABEL + "Fine", LABEL + name]).status_code == 400
    assert app.post("disable-tag", s=LABEL + "Watch: W").status_code == 400
    assert not tags.tags_of(reader)


def test_another_readers_tags_and_articles_are_out_of_reach(app, reader, other_reader):
    shared, private = make_article("A"), make_article("B", feed=make_feed(other_reader))
    tags.add_tags(other_reader, [shared.pk], ["Secret"])

    app.post("edit-tag", i=private.pk, a=LABEL + "Mine")

    assert labels(app) == {}
    assert "Secret" not in str(app.items(shared))
    assert app.get("stream/items/ids", s=LABEL + "Secret").status_code == 404
