"""A story's summary across its sources."""

from collections.abc import Collection, Sequence

from aggregator.models import Article
from stories.comparison.stored_correlations import correlations_of, edition_for
from stories.digest.consensus import consensus, latest_account
from stories.statements.loading import NewSentence, load_packed, newest_first, texts_of, worded

MOST_ARTICLES = 40  # the latest


def overview(articles: Sequence[Article], limit: int = 4) -> list[NewSentence]:
    """Sentences from the articles' own summaries, in reading order."""
    latest = newest_first(articles)
    packed = load_packed(latest[:MOST_ARTICLES])
    analysed = list(packed)
    passages = consensus(list(packed.values()), limit, correlations_of(edition_for(packed)))
    found = [(analysed[passage.report], passage) for passage in passages]
    return worded(found, texts_of(found))


def latest_state(
    articles: Sequence[Article], heads: Collection[Article], limit: int
) -> tuple[Article | None, list[NewSentence]]:
    """The one of `heads` that says where the story stands now, and sentences to go under its headline."""
    packed = load_packed(newest_first(articles)[:MOST_ARTICLES])
    analysed, reports = list(packed), list(packed.values())
    if not (among := [at for at, article in enumerate(analysed) if article in heads]):
        return None, []
    head, passages = latest_account(reports, among, limit, correlations_of(edition_for(packed)))
    found = [(analysed[each.report], each) for each in passages]
    return analysed[head], worded(found, texts_of(found))
