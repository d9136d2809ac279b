"""Decides, once for each app, which new articles go under For you and which fold into a story's item.

An app files an item for good when it first gets it, so a decision is made before the article's id is listed,
and then stands. `store.catch_up` is the way in, `plan` has the rules, and `loose_folds` finds
the few decisions that cannot stand.
"""
