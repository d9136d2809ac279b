import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from recommender.topics.ridge import PENALTY, RidgeModel, TopicInput
from tests.recommender.news import vector


def test_a_fitted_model_scores_as_the_exact_solution_does(monkeypatch):
    monkeypatch.setattr("recommender.topics.ridge.PART", 2)
    titles = ["cup final", "cup tie", "bank tie", "bank rate", "final rate"]
    samples = [TopicInput(vector(**dict.fromkeys(title.split(), 1)), title) for title in titles]
    model = RidgeModel.fit([samples[:2], samples[2:]], "en")
    terms, ngrams = (
        TfidfVectorizer(binary=True, **options).fit_transform(f" {title} " for title in titles)
        for options in ({}, {"analyzer": "char", "ngram_range": (3, 5)})
    )
    kernel = (0.7**2 * terms @ terms.T + ngrams @ ngrams.T).toarray()
    exact = kernel @ np.linalg.solve(kernel + PENALTY * np.eye(5), [0.5] * 2 + [-0.5] * 3)
    assert model.scores(samples, "en")[:, 0] == pytest.approx(exact, abs=0.005)
