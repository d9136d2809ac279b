"""Files each article under a topic, and gives ranking the probability of each topic.

The pipeline comes in through `training`, and pages through `stored_models`. `classifier` combines
`naive_bayes` and `ridge` (on features from `hashing`) with the `seed_words` and `headlines` that ship.
`in_memory` does the same work for the batch commands, which have no database.

scikit-learn takes a second to import, so only the functions that use it import it. Pages call none of them.
"""
