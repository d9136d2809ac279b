"""Feeds, subscriptions, fetching, the news filter and articles."""
