"""The processes that the commands start: `server` for `pnfs serve`, `refreshing` for `pnfs refresh`.

Both run the pipeline in a `child`, so that an article which crashes it takes nothing else along, and at a low
`priority`. A web process's threads pass a `turnstile`, and share a `connection_pool`.
"""
