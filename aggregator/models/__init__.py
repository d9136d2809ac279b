from aggregator.models.articles import HOUSE, Article, ArticleBody, Entry, Keepsake, own_label
from aggregator.models.feeds import Feed, Subscription
from aggregator.models.rules import Sample, SiteRule
from aggregator.models.sites import Site

__all__ = [
    "HOUSE",
    "Article",
    "ArticleBody",
    "Entry",
    "Feed",
    "Keepsake",
    "Sample",
    "Site",
    "SiteRule",
    "Subscription",
    "own_label",
]
