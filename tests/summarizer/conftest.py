import pytest

from summarizer.stored_statistics import forget_statistics


@pytest.fixture(autouse=True)
def fresh_statistics():
    forget_statistics()
