"""Watches: named searches that are matched against articles as they arrive, and may act on them.

`references` keeps their searches in step with the tags and feeds that those name.

Readers make and change watches through `editing`, which also finds their recent matches. The pipeline calls
`matching`, which looks each new article up in the `index` of all watches' `queries`, and then `acting`, which
stores the hits and saves, tags, marks and notifies. `listing` reads the hits back as lists, `counting`
counts those, and `passages` finds the sentences that matched.
"""
