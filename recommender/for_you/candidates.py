"""Chooses the candidates: the few hundred articles that are worth scoring in full.

A first pass shortlists them from the index, by an estimated score. They are then loaded through the same
queries as the reader's other lists, so that a stale row of the index never shows.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from accounts.models import User
from aggregator.models import Article, Feed
from aggregator.models.articles import ArticleQuerySet, ids_if_small
from database.prepared import prepared
from reading.marks import is_unread, was_opened
from recommender.arrays import Floats, Mask, Rows, is_among, times_before
from recommender.for_you.reasons import BIG_STORY
from recommender.pool.article_index import TOPIC_NUMBERS
from recommender.pool.articles import PoolArticle
from recommender.pool.reader_pool import ReaderPool
from recommender.pool.reader_rows import ReaderArticles
from recommender.scoring.scorer import Scorer
from recommender.scoring.similarity import NEAREST_AMONG
from recommender.term_table import TermTable
from stories.counting.shortcut import FEW_STORIES
from stories.counting.unread import ANY, stories_in
from stories.listing.membership import Membership, Share, StoryKeys
from stories.listing.muting import Muted
from summarizer.terms.vector import TERM, term_id

PER_PLACE = 6  # articles shortlisted for each place on the page
FEWEST_PLACES = 20  # a shorter page gets as long a shortlist as this
PER_KEYWORD = 25
SOURCE_REPEAT = 0.15  # a penalty, so that a prolific source does not fill the list
# With fewer stories than this for each place on the page, the latest of any age make up the number.
CANDIDATES_PER_PLACE = 3
RELATED_BY = 10  # a story's latest articles, whose relations say what its subject is


def shortlist(
    scorer: Scorer, unread: Mask, left_out: Collection[int], followed: Collection[int], places: int
) -> list[int]:
    """The ids of the most promising `unread` articles. A story that is `left_out` gets one if `followed`."""
    pool, profile, rows = scorer.pool, scorer.profile, scorer.pool.index.rows
    places = max(places, FEWEST_PLACES)
    size = PER_PLACE * places
    wanted = unread & ~pool.by_story.isin({*left_out} - {*followed})
    if np.count_nonzero(wanted) <= 2 * size:
        return list(rows["id"][wanted].tolist())

    estimates = scorer.estimate()
    is_followed, readable = pool.by_story.isin(followed), pool.in_languages(profile.languages)
    order = estimates + readable * (np.ptp(estimates) + 1.0)  # all that are readable come first
    best = pool.by_story.best(np.flatnonzero(wanted), order[wanted])
    best = best[np.argsort(-order[best])]
    others, new = best[~is_followed[best]], wanted & readable & ~is_followed
    shortfall = max(0, 2 * places - int(readable[others].sum()))
    found = [
        best[is_followed[best]],
        others[~readable[others]][:shortfall],  # other languages only fill a short page
        *_by_topic(scorer, others[readable[others]], estimates, places),
        _developments(scorer, new, places),
        scorer.nearest_across_languages(new, places),
        _keyword_matches(scorer, new, estimates, size),
    ]
    return sorted(set(rows["id"][np.concatenate(found)].tolist()))


def load_candidates(
    articles: ReaderArticles,
    muted: Muted,
    shortlisted: Sequence[int],
    left_out: Collection[int],
    languages: Collection[str],
) -> list[PoolArticle]:
    """Loads the shortlisted articles that the reader's lists allow, newest first.

    If they are too few, older ones are added: from stories not `left_out`, and in `languages` if any.
    """
    reader = articles.membership.reader
    rules = _Rules(articles.membership.shares, muted, tuple(reader.languages))
    found = articles.load(_still_unread(reader, shortlisted, rules=rules))

    enough = CANDIDATES_PER_PLACE * reader.picked_count
    if len({each.story for each in found}.difference(left_out)) < enough:
        # Walking back through a large archive finds little if nearly all of it is read.
        feeds = ids_if_small(Feed.objects.listed_for(reader))
        keys = stories_in(reader, ANY, FEW_STORIES) if feeds is None else None
        stories = None if keys is None else articles.membership.sorted_out(keys)
        older = _latest_unread(
            reader, shortlisted, left_out, languages, feeds, stories, rules=rules, most=enough
        )
        found += articles.load(older)
    return sorted(found, key=lambda each: (each.published, each.article_id), reverse=True)


def related_pairs(
    articles: ReaderArticles, pool: ReaderPool, stories: Collection[int]
) -> set[tuple[int, int]]:
    """Pairs each of `stories` with those in the reader's feeds that its latest articles are related to."""
    rows = np.flatnonzero(pool.by_story.isin(stories))[::-1]
    ids = pool.index.rows["id"][rows]
    own = pool.stories_of(ids)
    ids = ids[(own != 0) & (times_before(own) < RELATED_BY)]
    links = articles.relations(ids.tolist())
    ends = pool.stories_of(np.array(links, np.int64).reshape(-1)).reshape(-1, 2)
    return {(one, other) for one, other in ends.tolist() if other and one != other}


class _Rules(NamedTuple):
    """The reader's choices that shape the query for their unread articles."""

    shares: tuple[Share, ...]
    muted: Muted
    languages: tuple[str, ...]

    def unread(self, reader: User) -> ArticleQuerySet:
        wanted = self.muted.taken_from(Article.objects.carried_for(reader), reader)
        unread = wanted.filter(is_unread(reader), ~was_opened(reader)).once_among(wanted)
        return unread.filter(lang__in=self.languages) if self.languages else unread


@prepared
def _still_unread(reader: User, ids: Collection[int], *, rules: _Rules) -> QuerySet[Article, int]:
    return rules.unread(reader).filter(pk__in=ids).values_list("pk", flat=True)


@prepared
def _latest_unread(
    reader: User,
    except_ids: Collection[int],
    except_stories: Collection[int],
    languages: Collection[str],
    small_feeds: Collection[int] | None,
    few_stories: StoryKeys | None,
    *,
    rules: _Rules,
    most: int,
) -> QuerySet[Article, int]:
    """The last two are hints that change no result: all that is unread is in those feeds, or stories."""
    membership, unread = Membership(reader, rules.shares), rules.unread(reader).starting_from(small_feeds)
    others = membership.members_of(few_stories, unread) if few_stories else membership.with_story(unread)
    others = others.exclude(pk__in=except_ids).exclude(story_key__in=except_stories)  # type: ignore[misc]
    others = others.filter(lang__in=languages) if languages else others
    latest = others.filter(analysis__isnull=False).order_by("-published", "-pk")
    return latest.values_list("pk", flat=True)[:most]


def _by_topic(scorer: Scorer, rows: Rows, estimates: Floats, places: int) -> list[Rows]:
    """The best `rows` of each of the reader's topics, of any topic, and of big stories outside their own."""
    pool, size, shares = scorer.pool, PER_PLACE * places, scorer.profile.topic_shares()
    repeats = times_before(pool.index.sources.numbers[rows] * len(TOPIC_NUMBERS) + pool.topics[rows])
    rows = rows[np.argsort(SOURCE_REPEAT * np.log1p(repeats) - estimates[rows])]
    big = rows[pool.source_counts[rows] >= BIG_STORY]
    big = big[np.argsort(-pool.source_counts[big], kind="stable")]
    topics = pool.topics[rows]
    return [
        *(rows[topics == topic][: round(size * share) + 5] for topic, share in shares.items()),
        rows[: round(size * (1 - sum(shares.values()))) + places],
        big[~is_among(pool.topics[big], scorer.profile.main_topics())][: places // 2],
    ]


def _developments(scorer: Scorer, among: Mask, most: int) -> Rows:
    """The rows closest to any one recent read, which tracking may find to be developments of it."""
    reads = {read.analysis_id: read.content.terms for read in scorer.profile.reads[:NEAREST_AMONG]}
    rows, cosines = scorer.pool.index.vectors.near(reads, among)
    return rows[np.lexsort((rows, -cosines))[:most]]


def _keyword_matches(scorer: Scorer, among: Mask, estimates: Floats, most: int) -> Rows:
    """The best few rows for each keyword in turn. Those with all its terms among their heaviest lead."""
    index, keywords = scorer.pool.index, scorer.profile.stated
    phrases = [terms for n in scorer.profile.wanted_keywords() for terms in set(keywords[n].terms.values())]
    if not phrases:
        return np.zeros(0, np.intp)
    queries = TermTable([np.array([(term_id(term), 1, 1) for term in terms], TERM) for terms in phrases])
    queries_of, rows, counts = index.vectors.matching(queries, among)
    missing = np.array([*map(len, phrases)])[queries_of] - counts
    order = np.lexsort((-estimates[rows], missing))
    turns = times_before(queries_of[order])
    best: Rows = rows[order][np.lexsort((queries_of[order], turns, missing[order] > 0))]
    return best[: min(most, PER_KEYWORD * len(phrases))]
