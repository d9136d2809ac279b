from aggregator.models.articles import HOUSE, Article, ArticleBody, Entry
from aggregator.models.feeds import Feed, Subscription
from aggregator.models.sites import Site

__all__ = ["HOUSE", "Article", "ArticleBody", "Entry", "Feed", "Site", "Subscription"]
