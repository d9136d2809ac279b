"""Online grouping of articles into reprints and stories. `placing` is the method, and `store` runs it."""
