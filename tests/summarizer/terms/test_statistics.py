import random
from collections import Counter

import numpy as np

from summarizer.terms.statistics import TermStatistics


def test_counts_are_those_of_a_counter_whenever_they_are_merged(monkeypatch):
    monkeypatch.setattr("summarizer.terms.statistics.MERGED_AT_ONCE", 3)
    rng, ids = random.Random(0), [0, *range(5, 30), 2**32 - 1]
    statistics, expected = TermStatistics(), Counter()
    for _ in range(40):
        assert statistics.with_terms(np.array(ids, np.uint32)).tolist() == [expected[each] for each in ids]
        for _ in range(rng.randrange(5)):
            expected.update(terms := rng.sample(ids, rng.randrange(4)))
            statistics.add(np.array(terms, np.uint32))
