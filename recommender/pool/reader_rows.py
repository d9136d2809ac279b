"""Remembers the rows of the articles that a reader's last pages were made from: their reads and candidates.

From one page to the next nearly all are the same, so only those that the change log names are read again.
"""

from collections.abc import Collection, Hashable
from threading import Lock

from django.db.models import Exists, Q, QuerySet

from accounts.models import User
from aggregator.articles.change_log import Follower
from aggregator.models import Article, Feed
from aggregator.models.articles import entries_in
from database.prepared import prepared
from recommender.cache import BoundedCache
from recommender.pool.articles import PoolArticle
from recommender.pool.loading import articles_from, rows_of
from recommender.pool.reader_pool import Shelf
from recommender.topics.stored_models import Classifiers
from stories.listing.membership import Membership, Share
from stories.models import Relation

REMEMBERED_READERS, MOST_ROWS = 24, 1000  # about 1 KB a row


class _Memory:
    """Rows of current articles in the reader's feeds. The right to see any other can end without a trace."""

    def __init__(self, basis: Hashable) -> None:
        self.basis, self.lock, self.follower = basis, Lock(), Follower()
        self.rows: dict[int, tuple] = {}
        self.relations: dict[int, list[int]] = {}  # those that were last asked for


_memories: BoundedCache[int, _Memory] = BoundedCache(REMEMBERED_READERS)


class ReaderArticles:
    """Loads articles as one reader has them. Make one for each page, as it reads the change log only once."""

    def __init__(self, membership: Membership[User], shelf: Shelf, classifiers: Classifiers) -> None:
        self.membership, self.classifiers = membership, classifiers
        pk, basis = membership.reader.pk, (shelf, membership.shares)
        if not (memory := _memories.get(pk)) or memory.basis != basis:
            _memories.update({pk: (memory := _Memory(basis))})
        with memory.lock, memory.follower.changes() as changed:
            for known in memory.rows, memory.relations:
                for stale in list(known) if changed is None else changed:
                    known.pop(stale, None)
        self._memory = memory

    def load(self, ids: Collection[int]) -> list[PoolArticle]:
        """Those of them that the reader may see and that have been analysed, in any order."""
        reader, memory = self.membership.reader, self._memory
        with memory.lock:  # or a row could be stored after another thread had seen it change
            rows = {pk: row for pk in ids if (row := memory.rows.pop(pk, None))}
            memory.rows |= rows  # so that they are the last to go
            missing = [pk for pk in ids if pk not in rows]
            for *columns, is_current in _rows(reader, missing, shares=self.membership.shares):
                rows[columns[0]] = row = tuple(columns)
                if is_current:
                    memory.rows[row[0]] = row
            for pk in list(memory.rows)[:-MOST_ROWS]:
                del memory.rows[pk]
        return articles_from(rows.values(), self.classifiers)

    def relations(self, ids: Collection[int]) -> list[tuple[int, int]]:
        """Pairs each of them with the articles that grouping found related, which may be unseen or gone."""
        memory = self._memory
        with memory.lock:
            found = {pk: memory.relations.get(pk, []) for pk in ids}
            for pk, other in _relations(found.keys() - memory.relations.keys()):
                found[pk].append(other)
            memory.relations = found
            return [(pk, other) for pk, others in found.items() for other in others]


@prepared
def _relations(ids: Collection[int]) -> QuerySet[Relation, tuple[int, int]]:
    return Relation.objects.filter(article__in=ids).values_list("article", "other")


@prepared
def _rows(reader: User, ids: Collection[int], *, shares: tuple[Share, ...]) -> QuerySet[Article, tuple]:
    articles = Membership(reader, shares).with_story(Article.objects.visible_to(reader).filter(pk__in=ids))
    is_current = Q(Exists(entries_in(Feed.objects.listed_for(reader))), is_expired=False)
    return rows_of(articles, reader, is_current)
