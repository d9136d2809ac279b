import os

import pytest

from aggregator.feeds.shelf import feeds_in_folder, shelf_of
from api.greader.counting import unread_in
from api.greader.library import Library
from stories.counting import blocks, tally, unread
from stories.counting.stored import articles_by_feed
from tests.stories.counting import scans
from tests.stories.counting.churn import Churn
from watching.watches.counting import unread_counts


def check_lists(site):
    reader, shelf = site.reader, shelf_of(site.reader)
    scan, shown = scans.UnreadStories(reader), [item for item in shelf if not item.choices.hidden]
    expected = {unread.ALL: scan.count([item.feed.pk for item in shown], reader.languages)}
    for item in shown:
        expected[unread.of_feed(item.feed.pk)] = scan.count([item.feed.pk])
    for folder in {item.folder for item in shown} - {""}:
        expected[unread.of_folder(folder)] = scan.count([feed.pk for feed in feeds_in_folder(reader, folder)])
    counts = unread.counts_for(reader, shelf)
    assert {name: counts[name] for name in expected} == expected


def check_watches(site):
    assert unread_counts(site.reader, site.watches) == {
        each.pk: scans.of_watch(each) for each in site.watches
    }


def check_app(site):
    counts, newest = unread_in(library := Library(site.app, is_later_page=True), site.watches)
    of_feeds = {name: at for name, at in newest.items() if name.startswith("feed/")}
    assert (+counts, of_feeds) == scans.of_app(library, site.watches)


def check_feeds(site):
    assert articles_by_feed() == scans.articles_by_feed()


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 1))))
@pytest.mark.every_case_on_postgresql
def test_tallies_agree_with_a_scan_whatever_happens(reader, other_reader, monkeypatch, seed):
    monkeypatch.setattr(blocks, "KEYS_IN_A_BLOCK", 3)
    monkeypatch.setattr(blocks, "SEARCHED_AT_ONCE", 2)
    monkeypatch.setattr(tally, "AT_ONCE", 9)
    site = Churn(seed, reader, other_reader)
    for turn in range(60):
        for change in site.rng.sample(site.changes(), site.rng.choice([1, 1, 3])):
            change()
        if turn % 8 == 7:
            site.pick(site.upheavals())()
            site.pick(site.upheavals())()
        for check in check_lists, check_watches, check_app, check_feeds:
            check(site)
