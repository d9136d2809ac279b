"""Adds arriving articles to the follows that they belong to, and passes on the news for alerts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import Q

from accounts.models import User
from aggregator.models import Article
from stories.listing.related import related_stories
from stories.models import Correction, Placement
from watching.alerts import Find, consider
from watching.following import reports
from watching.following.anchors import sequels_among
from watching.following.news import wanted_by
from watching.following.whereabouts import Followed, Whereabouts
from watching.models.following import FIRST_PART, Follow, FollowedReport

MOST_RELATED = 10


@dataclass
class Additions:
    changes: list[reports.Changes] = field(default_factory=list)
    finds: list[Find] = field(default_factory=list)

    def save(self, held: Collection[int]) -> None:
        """Call it in the step's transaction, with the articles whose jobs the worker still `held`."""
        reports.save(self.changes)
        finds = [each for each in self.finds if each.article_id in held]
        readers = set(
            User.objects.filter(pk__in={each.reader_id for each in finds}).values_list("pk", flat=True)
        )
        consider(each for each in finds if each.reader_id in readers)


def additions_for(article_ids: Collection[int], news: Collection[int]) -> Additions:
    """What grouped articles add to follows. It writes nothing, and loads only the readers they touch."""
    additions, active = Additions(), Follow.objects.filter(stopped_at=None)
    if not active.exists():
        return additions
    sequels = sequels_among(article_ids)
    stories = Placement.objects.filter(article__in=article_ids).values("story")
    in_stories = Q(article__in=Placement.objects.filter(story__in=stories).values("article"))
    touched = Q(pk__in=list(sequels))
    for model in FollowedReport, Correction:  # a correction may have joined the story to a followed one
        touched |= Q(pk__in=model.objects.filter(in_stories).values("reader"))
    for reader in User.objects.filter(touched, pk__in=active.values("reader"), is_active=True).order_by("pk"):
        whereabouts = Whereabouts(reader)
        keys = whereabouts.membership.keys_of(article_ids)
        _adopt(whereabouts, keys, sequels.get(reader.pk, {}))
        if grown := [each for each in whereabouts.active if each.parts.keys() & keys.values()]:
            additions.changes.append(reports.changes_to(grown, whereabouts.membership))
            additions.finds += _finds(reader, grown, {pk: key for pk, key in keys.items() if pk in news})
    return additions


def adopt_sequels_so_far(reader: User, article: Article) -> None:
    """Gives a new follow the sequels that came before it: those among its story's related stories."""
    whereabouts = Whereabouts(reader)
    membership = whereabouts.membership
    keys = {
        each.article.pk: each.key
        for key in membership.keys_of([article.pk]).values()
        for each in related_stories(membership, key, MOST_RELATED)
    }
    if sequels := keys and sequels_among(keys).get(reader.pk):
        _adopt(whereabouts, keys, sequels)
        reports.save([reports.changes_to(whereabouts.holding(article.pk), membership)])


def _adopt(whereabouts: Whereabouts, keys: Mapping[int, int], sequels: Mapping[int, Sequence[int]]) -> None:
    """Makes each sequel a new part, unless the reader has followed, stopped or arranged that story."""
    decided = set(whereabouts.decided_keys)
    for followed in whereabouts.active:
        for pk in sequels.get(followed.follow.pk, ()):
            key = keys.get(pk)
            if key and key not in decided | followed.refused and not whereabouts.membership.is_own(key):
                followed.parts[key] = pk
                decided.add(key)


def _finds(reader: User, follows: Sequence[Followed], keys: Mapping[int, int]) -> list[Find]:
    """A sequel is news in itself, so only the story that was followed counts as known."""
    found = [
        Find(reader.pk, pk, each.follow.title, knows_story=each.parts[key] == FIRST_PART)
        for each in follows
        for pk, key in keys.items()
        if each.follow.notifies and key in each.parts
    ]
    if not found:
        return []
    wanted = wanted_by(reader, [each.article_id for each in found])
    return [each for each in found if each.article_id in wanted]
