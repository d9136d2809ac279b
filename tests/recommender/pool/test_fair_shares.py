import numpy as np
import pytest

from aggregator.articles.change_log import note_changed
from recommender.pool import fair_shares
from recommender.pool.article_index import ArticleMirror, current_index
from recommender.pool.fair_shares import HOUSE, within_shares
from summarizer.models import Analysis
from tests.factories import make_article, make_feed


def limit(monkeypatch, house, one_reader, all_readers):
    monkeypatch.setattr(fair_shares, "HOUSE_ROWS", house)
    monkeypatch.setattr(fair_shares, "ONE_READERS_ROWS", one_reader)
    monkeypatch.setattr(fair_shares, "ALL_READERS_ROWS", all_readers)


@pytest.mark.parametrize("seed", range(20))
def test_only_the_busiest_lose_anything_and_they_lose_their_oldest(monkeypatch, seed):
    limit(monkeypatch, 50, 20, 40)
    rng = np.random.default_rng(seed)
    feeds = rng.permutation(np.repeat(np.arange(12), rng.choice([1, 2, 5, 40], 12)))
    owners, published = rng.choice([HOUSE, HOUSE, 1, 2, 3], 12)[feeds], rng.random(len(feeds))
    kept, is_house = within_shares(owners, feeds, published), owners == HOUSE

    assert kept[is_house].sum() == min(50, is_house.sum())
    assert kept[~is_house].sum() == min(40, np.bincount(owners[~is_house]).clip(max=20).sum())
    for row in np.flatnonzero(~kept):
        of_feed, of_owner = kept & (feeds == feeds[row]), kept & (owners == owners[row])
        assert (published[of_feed] > published[row]).all()
        assert of_feed.sum() >= np.bincount(feeds[of_owner]).max() - 1
        assert is_house[row] or of_owner.sum() >= np.bincount(owners[kept & ~is_house]).max() - 1


def test_busy_feeds_push_out_neither_a_quiet_feed_nor_anyone_elses(monkeypatch, reader, other_reader):
    limit(monkeypatch, 4, 2, 4)

    def publish(owner, *ages):
        feed = make_feed(owner)
        articles = [make_article("Walrus", feed=feed, hours_old=hours) for hours in ages]
        Analysis.objects.bulk_create(Analysis(article=a, terms=b"", keywords=[], chains=[]) for a in articles)
        note_changed(ids := [article.pk for article in articles])
        return ids

    quiet, own = publish(None, 90), publish(reader, 80, 70)
    current_index()
    busy, neighbours = publish(None, 5, 4, 3, 2, 1), publish(other_reader, 5, 4, 3, 2, 1)
    for index in current_index(), ArticleMirror().get():
        assert index.rows["id"].tolist() == quiet + own + busy[-3:] + neighbours[-2:]
