"""Runs grouping on stored articles, one worker at a time, and saves sketches, stories and relations."""

import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q

from aggregator.articles.change_log import changing_articles, note_changed
from aggregator.models import Article
from stories.grouping.index.stored_index import StoredIndex
from stories.grouping.index.story_index import StoryIndex
from stories.grouping.placing import Changes, place
from stories.grouping.sketch import sketch_of
from stories.grouping.wording import wording_of
from stories.models import GroupingTurn, Placement, Relation, StoredSketch, Story
from summarizer.findings import weights_by_id
from summarizer.store import Analysed

_recent = StoredIndex()
_using = threading.Lock()  # threads share the index


def sketch_row(analysed: Analysed) -> StoredSketch:
    weights = weights_by_id(analysed.findings.terms)
    sketch = sketch_of(analysed.document, weights, bool(analysed.article.body.html))
    words, names = wording_of(analysed.document, weights)
    return StoredSketch(article=analysed.article, packed=sketch.packed, words=words, names=names)


def save_sketches(rows: Sequence[StoredSketch]) -> None:
    StoredSketch.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["article"], update_fields=["packed", "words", "names"]
    )


@contextmanager
def grouping_turn() -> Iterator[None]:
    """A transaction in which no other worker groups. If the worker dies, the database frees the lock."""
    with _using:
        try:
            _recent.catch_up()  # the first time is slow, so it is done before the lock is taken
            with changing_articles():
                GroupingTurn.objects.select_for_update().get_or_create(pk=1)
                _recent.catch_up()
                yield
            _recent.forget_old()
        except BaseException:
            _recent.forget()  # it may hold what was rolled back
            raise


def group_articles(ids: Collection[int]) -> None:
    """Places the articles and saves the outcome. Call it inside a `grouping_turn`."""
    changes = place(_recent.index, _recent.members_to_place(ids))
    _save_stories(_recent.index, changes)
    _save_placements(_recent.index, changes)
    _save_relations(changes)


def _save_stories(index: StoryIndex, changes: Changes) -> None:
    """Gives new stories their ids, and points merged ones to where their articles went."""
    new = list(dict.fromkeys(member.story for member in changes.placed if member.story < 0))
    rows = Story.objects.bulk_create(Story() for _ in new)
    stored = {number: row.pk for number, row in zip(new, rows, strict=True)}
    for member in changes.placed:
        index.move(member, stored.get(member.story, member.story), member.twin_key)
    for story, into in changes.merged.items():
        Story.objects.filter(Q(pk=story) | Q(merged_into=story)).update(merged_into=stored.get(into, into))


def _save_placements(index: StoryIndex, changes: Changes) -> None:
    articles = Article.objects.filter(pk__in=[member.id for member in changes.placed])
    keys = dict(articles.values_list("pk", "twin_key"))
    index.remove([each for each in changes.placed if each.id not in keys])  # deleted since they were loaded
    placed = [each for each in changes.placed if each.id in keys]
    rekeyed = [
        Article(pk=each.id, twin_key=each.twin_key) for each in placed if each.twin_key != keys[each.id]
    ]
    Article.objects.bulk_update(rekeyed, ["twin_key"])
    Placement.objects.bulk_create(
        [
            Placement(
                article_id=member.id, story_id=member.story, own_key=member.own_key, given_key=member.twin_key
            )
            for member in placed
        ],
        update_conflicts=True,
        unique_fields=["article"],
        update_fields=["story", "own_key", "given_key"],
    )
    note_changed(member.id for member in placed)


def _save_relations(changes: Changes) -> None:
    Relation.objects.filter(article__in=[member.id for member in changes.compared]).delete()
    ends = {end.id for member, other, _ in changes.relations for end in (member, other)}
    stored = set(Article.objects.filter(pk__in=ends).values_list("pk", flat=True))  # some may be deleted
    Relation.objects.bulk_create(
        Relation(article_id=member.id, other_id=other.id, likeness=likeness)
        for member, other, likeness in changes.relations
        if stored >= {member.id, other.id}
    )
    # A reader's earlier article can gain or lose a relation without being placed again.
    note_changed(member.id for member in (*changes.compared, *(each.member for each in changes.relations)))
