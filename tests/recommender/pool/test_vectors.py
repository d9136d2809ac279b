import numpy as np
import pytest

from language.embeddings import DIMENSIONS, pack, unpack
from recommender.pool import packed_embeddings, vectors
from recommender.pool.vectors import LEAST_IN_USE, Block, Vectors, blocks_for
from recommender.term_table import BUCKETS, TermTable
from tests.recommender.news import vector


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    monkeypatch.setattr(vectors, "BLOCK", 8)
    monkeypatch.setattr(packed_embeddings, "CHUNK", 3)


def invent(rng, count):
    """By id: terms, and each model's embedding or none."""

    def embedding():
        return pack(rng.normal(size=DIMENSIONS)) if rng.random() < 0.7 else b""

    def terms():
        return vector(**{f"t{n}": rng.uniform(0.1, 1) for n in rng.integers(20, size=4)})

    return {pk: (terms(), embedding(), embedding()) for pk in range(1, count + 1)}


def loader(stored):
    return lambda ids: Block.of((pk, stored[pk][0].tobytes(), *stored[pk][1:]) for pk in ids)


@pytest.mark.parametrize("seed", range(3))
def test_blocks_give_the_plain_products_and_hold_little_else_as_articles_come_and_go(seed):
    rng = np.random.default_rng(seed)
    stored, blocks, held = invent(rng, 100), [Block.of([])], []
    queries = TermTable([stored[1][0], stored[2][0]])
    for arrived in np.array_split(list(stored), 12):
        held = [pk for pk in held if rng.random() < 0.85] + arrived.tolist()
        analyses = np.array(held + held[:2])  # two are in a second feed
        found = Vectors(blocks := blocks_for(analyses, blocks, loader(stored)), analyses)
        assert sum(len(block.analyses) for block in blocks) <= len(held) / LEAST_IN_USE
        terms, english, others = zip(*map(stored.get, analyses), strict=True)

        has_english, directions = (
            np.array([*map(bool, english)]),
            rng.normal(size=(rng.choice([2, 5]), DIMENSIONS)),
        )
        for embeddings, plain in (
            (found.english, unpack(english)),
            (found.multilingual_of_english, unpack(others) * has_english[:, None]),
            (found.multilingual_of_others, unpack(others) * ~has_english[:, None]),
        ):
            assert embeddings.present.tolist() == plain.any(axis=1).tolist()
            assert np.allclose(
                embeddings.products(directions), directions @ plain[embeddings.rows].T, atol=1e-4
            )
            assert np.allclose(embeddings.total(np.arange(5)).vector, plain[:5].sum(axis=0), atol=1e-4)

        heads, weights = TermTable(terms).hashed, rng.random(BUCKETS, np.float32)
        assert np.allclose(found.word_products(weights), heads @ weights)
        among, products = np.arange(len(analyses)) < len(held) - 1, (queries.hashed @ heads.T).toarray()
        assert set(zip(*found.matching(queries, among)[:2], strict=True)) == set(
            zip(*np.nonzero(products * among), strict=True)
        )
        rows, cosines = found.near({pk: stored[pk][0] for pk in (1, 2)}, among)
        is_near = products * among > vectors.NEAR
        assert sorted(rows) == sorted(np.nonzero(is_near)[1])
        assert np.allclose(np.sort(cosines), np.sort(products[is_near]))


def test_an_arrival_rewrites_only_the_last_block():
    load = loader(invent(np.random.default_rng(0), 19))
    before = blocks_for(np.arange(1, 19), [Block.of([])], load)
    after = blocks_for(np.arange(1, 20), before, load)
    assert after[:2] == before[:2]
    assert after[2].analyses.tolist() == [17, 18, 19]
