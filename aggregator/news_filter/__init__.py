"""Strips a page to its article. Plain functions on plain data; `aggregator.pages` stores the results."""
