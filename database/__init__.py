"""Help with the database that knows none of the site's models.

`prepared` compiles the queries that every page makes just once.
"""
