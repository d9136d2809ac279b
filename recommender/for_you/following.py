"""The "More on what you read" group: what is new in the stories that a reader seems to care about.

These are guesses, and come after the stories that are followed on purpose (`watching.following`).
A story is a guess if the reader's interest in it is plain, or if it is the sequel of such a story.
Stories go by their keys (see `with_story`), each mapped to the reads that it may continue, newest first.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
from django.conf import settings
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from aggregator.models import Article
from database.prepared import prepared
from reading.models import Click, Mark
from recommender.arrays import Mask, is_among
from recommender.for_you.ranking import UNWANTED
from recommender.pool.articles import Texts
from recommender.pool.loading import contents_of
from recommender.pool.reader_pool import ReaderPool
from recommender.profile.building import Profile
from recommender.profile.learning import Read
from recommender.scoring.blend import freshness
from recommender.scoring.closeness import Closeness
from recommender.scoring.scorer import Scored, Scorer
from recommender.scoring.similarity import NEAREST_AMONG
from stories.digest.novelty import MOST_OTHERS, NewSentence, articles_to_compare, what_is_new
from stories.listing.membership import Membership, Share, StoryKeys
from stories.listing.muting import Muted
from summarizer.models import Analysis
from watching.following.news import is_wanted

SEVERAL_SOURCES = 3
STORIES_PER_PLACE = 2  # finding what is new is slow, so only the best few stories are looked into
SENTENCES_ON_A_CARD = 2
ONE_MOMENT = timedelta(hours=12)  # within which sources are still reporting the same event
MOST_ARTICLES = 100  # the latest of each story in each language, besides all that were opened

Followed = Mapping[int, Sequence[Read]]


@dataclass(frozen=True)
class Development:
    story: int
    read: Read  # what it continues
    sentences: list[NewSentence]  # the first one's article heads the card
    is_retelling: bool  # it adds to the event that was read, and is no later one


def stories_of_interest(
    profile: Profile, pool: ReaderPool, decided: Collection[int]
) -> dict[int, list[Read]]:
    """The opened stories that there is reason to guess at, leaving out those `decided` on by the reader.

    One look at one item says little. "Less like this", said of any of a story's articles, ends the guess.
    """
    ended, reads = {*decided, *(each.story for each in profile.disliked)}, defaultdict(list)
    for each in profile.reads[:NEAREST_AMONG]:
        if each.opened and each.story not in ended:
            reads[each.story].append(each)
    sources = pool.sources_of_story[np.array(list(reads), np.int64)]
    return {
        key: some
        for (key, some), count in zip(reads.items(), sources, strict=True)
        if _is_cared_for(some) or count >= SEVERAL_SOURCES
    }


def _is_cared_for(reads: Sequence[Read]) -> bool:
    return len(reads) > 1 or any(each.is_valued for each in reads)


def liveliest(reads: Followed, pool: ReaderPool, unread: Mask, places: int) -> dict[int, Sequence[Read]]:
    """The best few of the stories that have a later article among the index's `unread` rows."""
    rows = unread & pool.by_story.isin(reads)
    latest = dict(
        sorted(zip(pool.stories[rows].tolist(), pool.index.rows["published"][rows].tolist(), strict=True))
    )
    keys = [key for key, at in latest.items() if at >= min(each.published for each in reads[key]).timestamp()]
    weights = [reads[key][0].weight + 1e-9 for key in keys]
    liveliness = freshness(np.array([latest[key] for key in keys])) + np.log(weights)
    best = sorted(range(len(keys)), key=lambda n: (not _is_cared_for(reads[keys[n]]), -liveliness[n]))
    return {keys[n]: reads[keys[n]] for n in best[: 2 * STORIES_PER_PLACE * places]}


def stories_continuing(
    scorer: Scorer,
    scored: Scored,
    of_interest: Collection[int],
    known: Collection[int],
    related: Collection[tuple[int, int]],
) -> dict[int, Sequence[Read]]:
    """The sequels among the stories not yet `known`: at most one for each story `of_interest`.

    Tracking (Algorithm 2) proposes them. As two matches of one tournament pass it too, a sequel must also
    have come later, be a story that grouping found `related`, and be about the same thing.
    """
    profile = scorer.profile
    tracking, wanted = scored.likeness.tracking, scored.feature("unwanted") < UNWANTED
    rows = np.flatnonzero(tracking.continues & wanted & ~is_among(scored.stories, known))
    proposed = [
        (article, read)
        for row in rows[np.argsort(-tracking.score[rows], kind="stable")]
        for article, read in [(scored.articles[row], profile.reads[tracking.nearest[row]])]
        if read.opened and read.story in of_interest and article.published >= read.published
        if (article.story, read.story) in related or (read.story, article.story) in related
        # In another language nothing can be found new, so the story stays among the picks.
        if read.lang == article.lang
    ]
    if not proposed:
        return {}
    closeness = Closeness.between(*map(scorer.texts_of, zip(*proposed, strict=True)))
    continuing: dict[int, Sequence[Read]] = {}
    continued = set()
    for n, (article, read) in enumerate(proposed):
        if read.story not in continued and closeness.is_sequel(n, n):
            continued.add(read.story)
            continuing.setdefault(article.story, [read])
    return continuing


def best_developments(
    membership: Membership[User],
    muted: Muted,
    scorer: Scorer,
    scored: Scored,
    followed: Followed,
    places: int,
    since: datetime | None = None,
) -> list[Development]:
    """The stories that have something new: those most cared for first, and then by their best candidate.

    Each cites the read that is nearest to the article on its card, of those that came before it.
    """
    scores = scored.scores
    best = sorted(
        followed,
        key=lambda key: (
            not _is_cared_for(followed[key]),
            -scores[scored.stories == key].max(initial=-np.inf),
        ),
    )
    looked_into = {key: followed[key] for key in best[: STORIES_PER_PLACE * places]}
    if not (news := _news(membership, muted, looked_into, since) if looked_into else {}):
        return []
    cited = _reads_continued(scorer, {key: new[0].article for key, new in news.items()}, followed)
    return [Development(key, read, news[key], retells) for key, (read, retells) in cited.items()][:places]


def _reads_continued(
    scorer: Scorer, on_cards: Mapping[int, Article], followed: Followed
) -> dict[int, tuple[Read, bool]]:
    """For each story, the read that its card follows, and whether the card retells it."""
    contents = contents_of([article.pk for article in on_cards.values()])
    heads = {key: article for key, article in on_cards.items() if article.pk in contents}
    earlier = [
        (key, read)
        for key, head in heads.items()
        for read in followed[key]
        if read.published <= head.published
    ]
    closeness = Closeness.between(
        Texts([contents[head.pk] for head in heads.values()], scorer.pool.ordinary),
        scorer.texts_of([read for _, read in earlier]),
    )
    cited = {}
    for row, key in enumerate(heads):
        if columns := [column for column, (story, _) in enumerate(earlier) if story == key]:
            nearest = columns[int(closeness.overall[row, columns].argmax())]
            read = earlier[nearest][1]
            if (closeness.carries_on if read.story == key else closeness.is_sequel)(row, nearest):
                at_one_moment = heads[key].published - read.published < ONE_MOMENT
                is_retold = (
                    closeness.retells(row, nearest, at_one_moment) or heads[key].title == read.content.title
                )
                cited[key] = read, is_retold
    return cited


class _Report(NamedTuple):
    pk: int
    story: int
    lang: str
    published: datetime
    is_analysed: bool
    is_opened: bool
    is_read: bool  # by its own mark. Its twin's does not count, because a reprint may change the facts
    is_wanted: bool


def _news(
    membership: Membership[User], muted: Muted, followed: Followed, since: datetime | None
) -> dict[int, list[NewSentence]]:
    """What each story's unread reports add to those that were opened, and to the reads that it continues."""
    reader, since = membership.reader, since or timezone.now() - timedelta(days=settings.PNFS_WINDOW_DAYS)
    stories, languages = membership.sorted_out(followed), tuple(reader.languages)
    rows = _reports(reader, stories, shares=membership.shares, muted=muted, languages=languages)
    known = {key: {read.article_id for read in reads} for key, reads in followed.items()}
    starts = {key: max(since, min(read.published for read in reads)) for key, reads in followed.items()}
    later, seen = defaultdict(list), Counter[tuple[int, str]]()
    for each in map(_Report._make, rows):
        seen[each.story, each.lang] += 1
        is_unread = each.is_wanted and not each.is_read and seen[each.story, each.lang] <= MOST_ARTICLES
        if each.is_analysed and each.is_opened:
            known[each.story].add(each.pk)
        elif each.is_analysed and is_unread and each.published >= starts[each.story]:
            later[each.story].append(each)

    ids = [pk for key in later for pk in (*known[key], *_latest_in_each_language(later[key]))]
    articles = {article.pk: article for article in articles_to_compare(ids)}

    def loaded(ids: Iterable[int]) -> list[Article]:
        return [articles[pk] for pk in ids if pk in articles]

    compared = {key: (loaded(known[key]), loaded(each.pk for each in later[key])) for key in later}
    news = what_is_new(compared, SENTENCES_ON_A_CARD)
    return {key: news[key] for key in followed if news.get(key)}


def _latest_in_each_language(reports: Sequence[_Report]) -> list[int]:
    """All that `what_is_new` would look at."""
    ids = defaultdict(list)
    for each in sorted(reports, key=lambda each: (each.published, each.pk), reverse=True):
        ids[each.lang].append(each.pk)
    return [pk for some in ids.values() for pk in some[:MOST_OTHERS]]


@prepared
def _reports(
    reader: User, stories: StoryKeys, *, shares: tuple[Share, ...], muted: Muted, languages: tuple[str, ...]
) -> QuerySet[Article, tuple]:
    own = {"reader": reader.pk, "article": OuterRef("pk")}
    facts = (
        Exists(Analysis.objects.filter(article=OuterRef("pk"))),
        Exists(Click.objects.filter(**own)),
        Exists(Mark.objects.filter(**own, read_at__isnull=False)),
        is_wanted(reader, muted, languages),
    )
    members = Membership(reader, shares).members_of(stories).order_by("-pk")
    return members.values_list("pk", F("story_key"), "lang", "published", *facts)
