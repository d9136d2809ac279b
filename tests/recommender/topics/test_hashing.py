from functools import partial

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import HashingVectorizer

from recommender.topics.hashing import BUCKETS, id_buckets, ngram_buckets

library = partial(
    HashingVectorizer, n_features=BUCKETS, binary=True, norm=None, alternate_sign=False, lowercase=False
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.text("ab é\n中😀", max_size=12), min_size=1, max_size=4), st.sampled_from([(1, 2), (3, 4, 5)])
)
def test_ngrams_fall_in_the_buckets_that_stored_models_have(texts, sizes):
    expected = library(analyzer="char", ngram_range=(sizes[0], sizes[-1])).transform(texts)
    assert not (ngram_buckets(texts, sizes).matrix() != expected).nnz


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 2**32 - 1), max_size=5), min_size=1, max_size=4))
def test_ids_do_too(rows):
    expected = library(analyzer=lambda row: map(str, row)).transform(rows)
    assert not (id_buckets([np.array(row, np.uint32) for row in rows]).matrix() != expected).nnz
