"""Reprints, stories, redundancy, what is new, and search."""
