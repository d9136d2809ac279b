"""A small site on which anything may happen that can change a count, mostly straight to its rows."""

import random
from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.models import AppPassword
from aggregator.models import Article, Entry, Feed, Keepsake, Subscription
from reading import marks
from reading.models import Click, Filing, Mute
from stories.counting.tally import forget_unused_tallies
from stories.listing import correcting, muting
from stories.models import Gist, Placement, Story
from tests.factories import make_article, make_feed
from watching.models.watches import Hit, Watch

LANGUAGES, TOPICS, WORDS = ["en", "en", "de"], ["world", "sports", ""], ["harbour", "ferry", "quay", "tide"]
FOLDERS = ["", "News", "News / Local"]


class Churn:
    def __init__(self, seed, reader, other):
        self.rng, self.reader, self.other = random.Random(seed), reader, other
        self.feeds = [make_feed(folder=folder) for folder in FOLDERS] + [make_feed(reader), make_feed(other)]
        self.stories = [Story.objects.create() for _ in range(8)]
        self.app = AppPassword.objects.create(reader=reader, digest=seed, syncs="stories", filed_up_to=2**40)
        self.watches = [Watch.objects.create(reader=reader, source=pk) for pk in (None, self.feeds[0].pk)]
        for _ in range(16):
            self.arrive()
        self.drawn = Article.objects.latest("pk").pk, timezone.now()  # for a list under Unread
        self.mute("word", WORDS[0])
        self.mute("topic", TOPICS[1])

    def changes(self):
        of_articles = "arrive group retwin revise reword carry expire delete"
        of_the_reader = "read read unread unmark correct correct click file hit"
        of_settings = "mute end_mute shelve shelve give_away tick_languages resync"
        return [getattr(self, name) for name in f"{of_articles} {of_the_reader} {of_settings}".split()]

    def pick(self, values):
        return self.rng.choice(list(values))

    def article(self):
        return self.pick(Article.objects.order_by("pk"))

    def update(self, **fields):
        Article.objects.filter(pk=self.article().pk).update(**fields)

    def arrive(self):
        fields = {
            "lang": self.pick(LANGUAGES),
            "topic": self.pick(TOPICS),
            "hours_old": self.rng.uniform(0, 50),
        }
        if self.rng.random() < 0.3 and Article.objects.exists():
            fields["twin_key"] = self.article().twin_key
        article = make_article("News", feed=self.pick(self.feeds), **fields)
        for step in self.group, self.reword, self.hit:
            if self.rng.random() < 0.7:
                step(article)

    def group(self, article=None):
        Placement.objects.update_or_create(
            article=article or self.article(), defaults={"story": self.pick(self.stories)}
        )

    def retwin(self):
        self.update(twin_key=self.pick([self.article().twin_key, self.article().url_key]))

    def revise(self):
        moment = timezone.now() - timedelta(hours=self.rng.uniform(0, 50))
        fields = {
            "lang": self.pick(LANGUAGES),
            "topic": self.pick(TOPICS),
            "source": self.pick(self.feeds).title,
        }
        fields |= {"published": moment, "first_seen": moment, "owner": self.pick([None, self.other])}
        for name, value in self.rng.sample(list(fields.items()), 3):
            self.update(**{name: value})

    def reword(self, article=None):
        words = f" {self.pick(WORDS)} "
        Gist.objects.update_or_create(article=article or self.article(), defaults={"words": words})

    def carry(self):
        entry, is_new = Entry.objects.get_or_create(article=self.article(), feed=self.pick(self.feeds))
        if not is_new:
            Entry.objects.filter(pk=entry.pk).update(article=None)

    def expire(self):
        if kept := Keepsake.objects.order_by("pk").first():
            kept.delete()
        elif expired := Article.objects.filter(is_expired=True).order_by("pk").last():
            Keepsake.objects.create(reader=self.reader, article=expired)
        if self.rng.random() < 0.5:
            self.update(is_expired=True)

    def delete(self):
        self.article().delete()
        self.arrive()
        forget_unused_tallies()

    def read(self):
        marks.mark_read(self.pick([self.reader] * 3 + [self.other]), [self.article().pk, self.article().pk])

    def unread(self):
        marks.mark_unread(self.reader, [self.article().pk])

    def unmark(self):
        self.reader.marks.filter(article__in=[self.article(), self.article()]).delete()

    def correct(self):
        one, other = self.rng.choices(list(Article.objects.visible_to(self.reader).order_by("pk")), k=2)
        with suppress(ValidationError):
            self.pick(
                [
                    lambda: correcting.move(self.reader, [one]),
                    lambda: correcting.move(self.reader, [one], other),
                    lambda: correcting.join(self.reader, one, other),
                    lambda: correcting.put_back(self.reader, one),
                ]
            )()

    def file(self):
        kind = self.pick([*Filing.Kind.values, "folded", "folded"])
        filing = {"kind": kind, "item": self.article() if kind == "folded" else None}
        Filing.objects.update_or_create(app=self.app, article=self.article(), defaults=filing)

    def hit(self, article=None):
        found = {"watch": self.pick(self.watches), "article": article or self.article()}
        Hit.objects.update_or_create(**found, defaults={"still_matches": self.rng.random() < 0.8})

    def mute(self, kind="", text=""):
        choices = [("word", self.pick(WORDS)), ("topic", "world"), ("source", self.pick(self.feeds).title)]
        kind, text = (kind, text) if kind else self.pick(choices)
        muting.mute(self.reader, kind, text, timezone.now() + timedelta(days=1))

    def end_mute(self):
        if running := list(muting.mutes_of(self.reader)):
            Mute.objects.filter(pk=self.pick(running).pk).update(until=timezone.now() - timedelta(seconds=1))

    def shelve(self):
        choices = {
            "folder": self.pick(FOLDERS),
            "topic": self.pick(TOPICS),
            "hidden": self.rng.random() < 0.3,
        }
        choice = dict([self.pick(choices.items())])
        Subscription.objects.update_or_create(reader=self.reader, feed=self.pick(self.feeds), defaults=choice)

    def give_away(self):
        fields = self.pick(
            [{"removed_at": timezone.now()}, {"owner": self.other}, {"owner": None, "removed_at": None}]
        )
        Feed.objects.filter(pk=self.pick(self.feeds[:2]).pk).update(**fields)

    def tick_languages(self):
        self.reader.languages = self.pick([[], [], ["en"], ["de"], ["en", "de"]])

    def click(self):
        Click.objects.get_or_create(reader=self.reader, article=self.article())

    def resync(self):
        self.app.syncs = self.pick(["stories", "stories", "everything", "feeds"])
