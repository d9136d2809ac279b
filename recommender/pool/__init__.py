"""The articles that For you can choose from, in the forms that ranking needs.

- `article_index` keeps a few facts about every current article in memory, for a quick first pass. Its terms
  and `packed_embeddings` are in `vectors`, and `fair_shares` keeps it within its size.
- `reader_pool` narrows the index to one reader's feeds. Its `pool_of` is the way in.
- `meanings` puts the two embedding models on one scale.
- `reader_rows` fetches the few hundred articles that are scored in full, and `loading` makes them into the
  types in `articles`.
"""
