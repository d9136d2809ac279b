"""Whatever the site does to its articles, each in-memory mirror equals one that is loaded afresh."""

import random
from collections import Counter
from dataclasses import astuple
from datetime import timedelta
from email.utils import format_datetime

import numpy as np
import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from aggregator.articles.change_log import KEPT_FOR, changing_articles, trim_change_log
from aggregator.articles.items.entries import compare, store_changes
from aggregator.feeds.parser import parse_feed
from aggregator.feeds.shelf import shelf_of
from aggregator.feeds.subscriptions import describe_house_feed
from aggregator.models import Article, ArticleChange, Feed
from pipeline.intake.sharing import make_private, share
from pipeline.models import Job
from pipeline.queue.jobs import enqueue
from pipeline.steps.analyse import Analyse
from pipeline.steps.group import Group
from pipeline.upkeep.erasing import erase
from pipeline.upkeep.pruning import prune
from reading.marks import save_for_later
from reading.retention import remove_feed
from recommender.pool.article_index import ArticleMirror
from recommender.topics.training import retrain
from stories.grouping import store
from stories.grouping.index.stored_index import StoredIndex
from summarizer.models import Analysis
from summarizer.terms.stored_statistics import OwnerStatistics
from summarizer.terms.vector import unpack
from tests.factories import make_feed
from tests.publisher import item, rss
from tests.recommender.pool.test_reader_rows import check_remembered
from tests.stories.reports import BANK, FERRY, FERRY_ELSEWHERE

LONG_AGO = timedelta(days=1000)


class Site:
    """Each method is one thing that can happen, done by the code that does it on a real site."""

    def __init__(self, chance, admin):
        self.chance, self.admin = chance, admin
        self.reader = User.objects.create_user("leaver")
        for owner in (None, None, admin, self.reader):
            make_feed(owner)

    def any_of(self, rows):
        return self.chance.choice(list(rows.order_by("pk")) or [None])

    def poll(self):
        """There are few addresses, so feeds often revise an article or bring one that another has."""
        feed, items = self.any_of(Feed.objects.filter(removed_at=None)) or make_feed(), []
        for number in self.chance.sample(range(8), 3):
            title, text = self.chance.choice([BANK, FERRY, FERRY_ELSEWHERE])
            link = f"http://127.0.2.9/{number}{self.chance.choice(['', '', '-moved'])}"
            date = format_datetime(timezone.now() - timedelta(days=9 * (number % 2)))
            items.append(item(guid=str(number), link=link, title=title, description=text, pubDate=date))
        with changing_articles():
            arrivals = store_changes(feed, compare(feed, parse_feed(rss(items).encode())).changes)
            enqueue(arrivals.need_page + arrivals.need_analysis, Job.Step.ANALYSE)

    def analyse(self):
        Analyse(on_failure=pytest.fail).advance()

    def group(self):
        Group(on_failure=lambda _, cause: pytest.fail(cause)).advance()

    def label(self):
        if feed := self.any_of(Feed.objects.owned_by(None)):
            describe_house_feed(feed, title="", folder="", topic=self.chance.choice(["", "sports", "health"]))

    def refile(self):
        retrain("en")

    def change_owner(self):
        if shelf := shelf_of(self.admin):
            shelved = self.chance.choice(shelf)
            make_private(shelved, self.admin) if shelved.feed.is_house else share([shelved])

    def expire(self):
        if article := self.any_of(Article.objects.all()):
            if self.chance.random() < 0.5:
                save_for_later(self.admin, [article.pk])
            Article.objects.filter(twin_key=article.twin_key).update(first_seen=timezone.now() - LONG_AGO)
            prune()

    def delete_feed(self):
        if feed := self.any_of(Feed.objects.all()):
            remove_feed(feed)
            Feed.objects.filter(pk=feed.pk).update(removed_at=timezone.now() - LONG_AGO)
            prune()
            make_feed(feed.owner)

    def delete_reader(self):
        erase(self.reader)
        make_feed(reader := User.objects.create_user("leaver"))
        self.reader = reader

    def trim(self):
        ArticleChange.objects.update(noted_at=F("noted_at") - KEPT_FOR)
        trim_change_log()

    def do_something(self):
        usual = [self.poll, self.analyse, self.group, self.analyse, self.group]
        rare = [self.label, self.refile, self.change_owner, self.expire, self.delete_feed, self.delete_reader]
        self.chance.choice([*usual * 3, *rare, self.trim])()


def ranking_rows(mirror):
    index = mirror.get()
    heads = [
        (terms.tolist(), weights.tolist())
        for terms, weights in index.vectors.heads_of(range(len(index.rows)))
    ]
    for name, column in ("id", index.ids), ("story", index.stories), ("twin", index.twins):
        assert column.distinct[column.numbers].tolist() == index.rows[name].tolist()
    return sorted(zip(index.rows.tolist(), heads, strict=True))


def grouping_members(mirror):
    mirror.catch_up()
    return {pk: astuple(member) for pk, member in mirror.index.members.items()}


def check_statistics(mirror, first_terms):
    """They never subtract, so they are those of every article since the last recount, as first counted."""
    counted_before = mirror.article_ids
    mirror.catch_up()
    if mirror.article_ids is not counted_before:
        first_terms.clear()
    (fresh := OwnerStatistics(mirror.owner_id)).catch_up()
    for pk, terms in Analysis.objects.filter(article__in=fresh.article_ids).values_list("article", "terms"):
        first_terms.setdefault(pk, unpack(terms)["id"].tolist())
    expected, held = (
        Counter(term for terms in first_terms.values() for term in terms),
        mirror.by_language["en"],
    )
    assert (mirror.article_ids, held.articles) == (first_terms.keys(), len(first_terms))
    assert held.with_terms(np.array([*expected], np.uint32)).tolist() == [*expected.values()]
    assert held._counts.sum() == expected.total()


@pytest.mark.parametrize("seed", range(4))
def test_each_mirror_equals_one_loaded_afresh(seed, admin, monkeypatch):
    monkeypatch.setattr("recommender.pool.article_index.FEWEST_ARTICLES", 4)
    monkeypatch.setattr("recommender.pool.vectors.BLOCK", 4)
    monkeypatch.setattr("pipeline.upkeep.pruning.NEWEST_KEPT", 0)
    site, ranking, workers = Site(random.Random(seed), admin), ArticleMirror(), [StoredIndex(), StoredIndex()]
    statistics = [(OwnerStatistics(owner_id), {}) for owner_id in (None, admin.pk)]
    placed = set()
    for _ in range(60):
        monkeypatch.setattr(store, "_recent", site.chance.choice(workers))
        site.do_something()
        if site.chance.random() < 0.3:
            continue  # so that changes pile up
        assert ranking_rows(ranking) == ranking_rows(ArticleMirror())
        check_remembered(admin, list(Article.objects.values_list("pk", flat=True)))
        members = grouping_members(StoredIndex())
        assert [grouping_members(worker) for worker in workers] == [members, members]
        placed.update(members)
        for each in statistics:
            check_statistics(*each)
    assert len(placed) > 4
