"""Full-text search, with redundant results folded."""
