import pytest

from tests.factories import make_feed
from tests.recommender.news import HEADLINES, publish


@pytest.fixture
def news(db):
    """Articles by topic, from three feeds with no labels."""
    feeds = [make_feed() for _ in range(3)]
    return {
        topic: [publish(title, feed=feeds[n % 3], hours_old=2 + n) for n, title in enumerate(titles)]
        for topic, titles in HEADLINES.items()
    }
