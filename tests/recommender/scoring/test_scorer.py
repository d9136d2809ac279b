import numpy as np
import pytest

from language import embeddings
from reading.history import record_click
from recommender.pool.article_index import current_index
from recommender.pool.meanings import Ordinary
from recommender.pool.reader_pool import ReaderPool
from recommender.pool.reader_rows import ReaderArticles
from recommender.profile.building import load_profile
from recommender.profile.reader_state import state_of
from recommender.scoring import blend
from recommender.scoring.popularity import Popularity
from recommender.scoring.scorer import Scorer
from recommender.topics.stored_models import Classifiers
from stories.listing.membership import Membership
from stories.models import Placement, Story
from summarizer.models import Analysis
from tests.factories import make_article, make_feed
from tests.recommender.news import vector

# A feature that is added to the estimate belongs here too.
IN_BOTH = ("words", "meaning", "freshness", "popularity", "appeal", "breadth", "passed_over", "language")
# The features that the estimate has no time for, and the one that it takes in place of each.
STAND_INS = {"tracking": "words", "recent_meaning": "meaning", "nearest_meaning": "meaning"}


def make_articles(rng):
    """Short enough for the index to hold all their terms. A fifth have no English embedding, and a third no other."""
    feeds, stories = [make_feed() for _ in range(4)], [Story.objects.create() for _ in range(10)]
    for n in range(30):
        article = make_article(
            f"Article {n}", feed=rng.choice(feeds), hours_old=rng.uniform(0, 90), lang="en" if n % 5 else "de"
        )
        Placement.objects.create(article=article, story=rng.choice(stories))
        terms = vector(**{f"t{term}": 0.5 for term in rng.choice(20, 4, replace=False)}).tobytes()
        embedding = embeddings.pack(rng.normal(size=embeddings.DIMENSIONS)) if n % 5 else b""
        multilingual = embeddings.pack(rng.normal(size=embeddings.DIMENSIONS)) if (n + 1) % 3 else b""
        Analysis.objects.create(
            article=article,
            terms=terms,
            embedding=embedding,
            multilingual_embedding=multilingual,
            keywords=[],
            chains=[],
        )
        yield article


@pytest.mark.parametrize("seed", range(5))
def test_the_estimate_is_the_blend_of_the_features_that_it_has(reader, seed):
    rng = np.random.default_rng(seed)
    articles = list(make_articles(rng))
    for article in articles[:4]:
        record_click(reader, article)
    state, classifiers = state_of(Membership(reader), index := current_index()), Classifiers()
    pool, weights = ReaderPool(index, state.shelf), rng.normal(size=len(blend.FEATURES))
    pool.ordinary = Ordinary()  # taking it away changes an embedding's length, which the estimate ignores
    popularity = Popularity(
        {article.pk: rng.normal() for article in articles[::2]}, rng.normal(0, 0.05, embeddings.DIMENSIONS)
    )
    passed_over = {article.pk: rng.uniform(0, 9) for article in articles[::3]}
    own = ReaderArticles(Membership(reader), state.shelf, classifiers)
    scorer = Scorer(load_profile(own, state, pool), pool, weights, popularity, passed_over)

    loaded = own.load([each.pk for each in articles])
    scored = scorer.score(sorted(loaded, key=lambda each: each.article_id))
    expected = sum(
        weight * scored.feature(STAND_INS.get(name, name))
        for name, weight in zip(blend.FEATURES, weights, strict=True)
        if name in (*STAND_INS, *IN_BOTH)
    )
    assert scorer.estimate() == pytest.approx(expected, abs=1e-4)
