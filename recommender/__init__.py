"""The interest profile, the topic model, story tracking and the For you ranking."""
