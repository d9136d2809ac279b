"""Shares out the work among any number of workers, through the database.

`jobs` is the way in: the queue of articles that wait for a step. `site_turns` lets one worker at a time fetch
from a site, `rota` has owners take turns, and `outages` tells a failing database from a failing job.
`refetching` queues the pages that are to be fetched again, and `names` names Celery's queues.
"""
