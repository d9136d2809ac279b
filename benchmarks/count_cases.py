"""The cases of page_times.py that count articles. Each is timed after a change, and not just reloaded."""

import random
from collections.abc import Callable

from django.test import Client
from django.urls import reverse

from accounts.app_passwords import create_app_password
from accounts.models import User
from aggregator.articles.change_log import note_changed
from aggregator.models import Article, Feed
from benchmarks.large_site import add_copies
from reading.history import record_click
from stories.listing import lists, muting
from stories.models import Placement, Tally
from summarizer.models import Analysis
from watching.watches.editing import add_watch

ARRIVING = 20
WATCHED = ("election", "oil prices", "england", "satellite", "tax")

Case = tuple[Client, Callable[[], str]]  # the function prepares a request, untimed, and gives its path


class News:
    """New articles, of which half join current stories. Each lot replaces the last, to keep the size."""

    def __init__(self) -> None:
        real = Analysis.objects.filter(article__url_key__startswith="real-").order_by("pk")
        self._real, self._rng = list(real.select_related("article", "article__sketch")[:50]), random.Random()
        self._feeds, self._last = list(Feed.objects.owned_by(None).order_by("pk")), list[int]()
        current = Placement.objects.filter(article__in=Article.objects.in_window().filter(owner=None))
        self._stories = list(current.values_list("story", flat=True))

    def withdraw(self) -> None:
        Article.objects.filter(pk__in=self._last).delete()
        note_changed(self._last)

    def arrive(self) -> None:
        add_copies(self._real, self._feeds, [0] * ARRIVING, self._rng)
        self._last = list(Article.objects.order_by("-pk").values_list("pk", flat=True)[:ARRIVING])
        for pk in self._last[::2]:
            Placement.objects.filter(article=pk).update(story=self._rng.choice(self._stories))
        note_changed(self._last)


def count_cases(client_of: Callable[[User], Client]) -> tuple[dict[str, Case], dict[str, Case]]:
    """The everyday cases, and the rare ones that count from nothing."""
    reader, muter, caught_up = (User.objects.get(username=name) for name in ("reader", "muter", "caught-up"))
    watcher, is_new = User.objects.get_or_create(username="watcher")
    for query in WATCHED * is_new:
        add_watch(watcher, name=query, query=query)
    news, counts, unread_count = News(), reverse("unread_counts"), "/reader/api/0/unread-count"

    def app_of(user: User, syncs: str = "everything") -> Client:
        user.app_passwords.filter(name=syncs).delete()
        password = create_app_password(user, syncs, syncs)
        return Client(headers={"host": "localhost", "authorization": f"GoogleLogin auth={password}"})

    def after(change: Callable[[], object], client: Client, path: str) -> Case:
        def prepare() -> str:
            news.withdraw()
            client.get(path)  # takes in what the other cases did
            change()
            return path

        return client, prepare

    def click() -> None:
        record_click(reader, lists.listed(reader, unread_only=True).latest("published", "pk"))

    def change_a_mute() -> None:
        if not muter.mutes.filter(label="weather").delete()[0]:
            muting.mute(muter, "word", "weather")

    usual, muting_client, all_read = map(client_of, (reader, muter, caught_up))
    app, muters_app = app_of(reader), app_of(muter)
    everyday = {
        "Unread counts, after a click": after(click, usual, counts),
        "Unread counts, after 20 new articles": after(news.arrive, usual, counts),
        "Unread counts, 10 mutes, after 20 new": after(news.arrive, muting_client, counts),
        "Unread counts, all read, after 20 new": after(news.arrive, all_read, counts),
        "Unread counts, 5 watches, after 20 new": after(news.arrive, client_of(watcher), counts),
        "Unread only, all read": after(lambda: None, all_read, reverse("latest")),
        "Unread only, all read, after 20 new": after(news.arrive, all_read, reverse("latest")),
        "Feeds, after 20 new articles": after(news.arrive, usual, reverse("feeds")),
        "An app's unread-count, after a click": after(click, app, unread_count),
        "An app's unread-count, after 20 new articles": after(news.arrive, app, unread_count),
        "An app's unread-count, 10 mutes, after 20 new": after(news.arrive, muters_app, unread_count),
        "An app's unread-count, all read, after 20 new": after(news.arrive, app_of(caught_up), unread_count),
        "An app's unread-count, each story once, after 20 new": after(
            news.arrive, app_of(reader, "stories"), unread_count
        ),
    }
    cold = {
        "Unread counts, the first time": after(
            lambda: Tally.objects.filter(reader=reader).delete(), usual, counts
        ),
        "Unread counts, 10 mutes, after changing one": after(change_a_mute, muting_client, counts),
        "An app's unread-count, the first time": after(
            lambda: Tally.objects.filter(reader=reader).delete(), app, unread_count
        ),
    }
    return everyday, cold
