"""A reader's interests: what they said that they want, and what their reading shows.

`building.load_profile` is the way in. It takes what `reader_state` reads from the database, including the
opens, saves and likes that `feedback` collects and their `read_articles`, and applies the arithmetic in
`learning`. `keywords` matches keywords to articles. `interests` serves the Interests page, and `snapshots` a
reader's download and import.
"""
