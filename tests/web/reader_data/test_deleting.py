from accounts.models import Identity, User
from aggregator.models import Article, Feed, Keepsake, Sample, Site, SiteRule
from pipeline.intake.pasting import paste
from reading import marks, retention
from reading.history import record_click
from recommender.for_you.front_page import for_you
from recommender.profile import interests
from recommender.scoring.site_blend import learn_from_impressions
from stories.listing.correcting import move
from stories.listing.muting import mute
from tests.conftest import PASSWORD
from tests.editions import SCIENCE, SPORT
from tests.factories import as_reader, make_article, make_feed
from tests.pipeline.conftest import refresh, subscribe
from tests.web.reader_data.conftest import every_table

DELETE = "/settings/data/delete/"


def test_every_table_is_as_if_the_reader_had_never_come(admin, new_publisher):
    subscribe(new_publisher().publish(SPORT, "/sport"), topic="Sports")
    refresh()
    # The pipeline's own clocks and counters. Attempts are digests, which expire within minutes.
    passing = ("Activity", "GroupingTurn", "ChangeCounter", "ArticleChange", "Attempt", "SiteBlend", "Touch")
    ids = {name: [list(row.values())[:1] for row in rows] for name, rows in every_table(but=passing).items()}

    reader = User.objects.create_user("zebulon", "zebulon@example.org", PASSWORD)
    Identity.objects.create(reader=reader, issuer="https://id.example.org", subject="7")
    private, given_up = new_publisher(), new_publisher()
    subscribe(private.publish(SCIENCE, "/science"), reader)
    old_feed = subscribe(given_up.publish(SCIENCE, "/old"), reader)
    refresh()
    paste(reader, Article.objects.filter(entries__feed=old_feed)[0].url + "?again")
    interests.set_topics(reader, ["science"])
    interests.add_keyword(reader, "volcano")
    mute(reader, "word", "cricket")
    for_you(reader, record=True)
    for article in Article.objects.all():
        record_click(reader, article)
        marks.save_for_later(reader, [article.pk])
        move(reader, [article])
    retention.remove_feed(old_feed)
    refresh()
    learn_from_impressions()
    assert Sample.objects.exclude(site_rule__owner=None).exists()
    assert reader.impressions.exists()
    client, other_device = as_reader(reader), as_reader(reader)
    client.get("/", headers={"Accept": "text/html"})
    for path in "/latest/counts/", "/feeds/":
        client.get(path)

    client.post(DELETE, {"password": PASSWORD})

    after = every_table()
    assert not any(touch["audience"] for touch in after["Touch"])
    assert not after["SiteBlend"]
    assert {name: [list(row.values())[:1] for row in after[name]] for name in ids} == ids
    assert not any(trace in str(after) for trace in ("zebulon", "volcano", "127.0.2.2", "127.0.2.3"))
    assert other_device.get("/settings/").status_code == 302


def test_what_others_read_or_kept_stays(reader, other_reader):
    mine, theirs = make_feed(reader), make_feed(other_reader)
    shared, kept = make_article("Shared", feed=mine), make_article("Kept", feed=mine)
    make_article("Nobody's", feed=mine)
    theirs.entries.create(article=shared)
    Keepsake.objects.create(reader=other_reader, article=kept)
    rule = SiteRule.objects.create(host="127.0.2.250", owner=other_reader)

    as_reader(reader).post(DELETE, {"password": PASSWORD})

    assert set(Article.objects.all()) == set(Article.objects.visible_to(other_reader)) == {shared, kept}
    assert (Feed.objects.get(), SiteRule.objects.get(), Site.objects.get()) == (theirs, rule, theirs.site)


def test_it_takes_the_password_and_guesses_are_limited(reader):
    client = as_reader(reader)
    for _ in range(5):
        assert "not your password" in client.post(DELETE, {"password": "guess"}).text
    assert "Too many tries" in client.post(DELETE, {"password": PASSWORD}).text
    assert User.objects.get().is_active


def test_with_no_password_it_takes_the_username():
    client = as_reader(User.objects.create_user("Nadia"))
    assert "not the username" in client.post(DELETE, {"username": "nadya"}).text
    client.post(DELETE, {"username": "nadia"})
    assert not User.objects.exists()


def test_the_last_admin_can_leave_only_when_alone(admin, reader):
    client = as_reader(admin)
    assert "is the last admin" in client.post(DELETE, {"password": PASSWORD}).text
    reader.delete()
    page = client.post(DELETE, {"password": PASSWORD}, follow=True).text
    assert not User.objects.exists()
    assert "Restart it for a new set-up link" in page and "Open the one-time link that it printed" not in page
