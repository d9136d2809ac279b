"""Counts whose cost follows what has changed, and not the size of the archive.

The database's `triggers` log every change that could alter a count, and `touches` reads that log. `tally`
stores some counts, and when they are next asked for counts again only the stories or articles that were
touched. It keeps what each of those added in `blocks`.

A subclass of `tally.Counting` says what is counted. `readers` has what those of one reader share, and `cards`
what those that count stories do. `unread` counts a reader's feeds and folders, and is the way in. `stored`
counts each feed's articles. With `shortcut`, a list that is nearly all read goes straight to the rest.
"""
