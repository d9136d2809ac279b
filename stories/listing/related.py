"""Finds the stories that are on the same subject as another, from grouping's `Relation`s."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import Reader
from aggregator.feeds.shelf import name_sources
from aggregator.links import address_of
from aggregator.models import Article
from aggregator.models.articles import articles_with
from database.prepared import prepared
from stories.listing.languages import read_by, ticked_by
from stories.listing.membership import Membership, Share, StoryKeys
from stories.listing.muting import Muted, muted_by
from stories.models import Relation

SHOWN = 5
BATCH = 25  # related articles that are looked up at a time


@dataclass(frozen=True)
class RelatedStory:
    key: int
    article: Article  # stands for it
    reports: int

    @property
    def address(self) -> str:
        return address_of("story", self.key) if self.reports > 1 else self.article.get_absolute_url()


def related_stories(
    membership: Membership, key: int, most: int = SHOWN, article_ids: Collection[int] = ()
) -> list[RelatedStory]:
    """Strongest first. Only a relation whose two ends the reader may see counts.

    A caller that has loaded the story can give its `article_ids`.
    """
    reader, shares = membership.reader, membership.shares
    own = set(article_ids or _member_ids(reader, membership.sorted_out([key]), shares=shares))
    closest = list(dict.fromkeys(pk for ends in _relations(own) for pk in ends if pk not in own))
    keys: dict[int, int] = {}
    found: dict[int, RelatedStory] = {}
    for start in range(0, len(closest), BATCH):
        batch = closest[start : start + BATCH]
        keys |= membership.keys_of(batch)
        others = dict.fromkeys(keys[pk] for pk in batch if keys.get(pk, key) not in (key, *found))
        found |= {each.key: each for each in headed(membership, list(others), most - len(found), keys)}
        if len(found) >= most:
            break
    return list(found.values())


def headed(
    membership: Membership, keys: Sequence[int], most: int, preferred: Collection[int] = ()
) -> list[RelatedStory]:
    """Heads the first `most` stories, each with its latest readable article, a `preferred` one if it can.

    A story that is wholly muted, hidden or in languages that they did not tick is left out.
    """
    if not keys:
        return []
    reader, stories = membership.reader, membership.sorted_out(keys)
    rows = _reports(reader, stories, ticked_by(reader), shares=membership.shares, muted=muted_by(reader))
    twins, choices = defaultdict(set), defaultdict(list)
    for key, pk, lang, twin, may_head in rows:
        twins[key].add(twin)
        if may_head:
            choices[key].append((pk, lang))
    shown = [key for key in keys if key in choices][:most]
    read = read_by(reader) if any(len({lang for _, lang in choices[key]}) > 1 for key in shown) else set()
    heads = {
        key: max(choices[key], key=lambda each: (each[1] in read, each[0] in preferred))[0] for key in shown
    }
    articles = {article.pk: article for article in articles_with(heads.values())}
    name_sources(reader, articles.values())
    return [RelatedStory(key, articles[pk], len(twins[key])) for key, pk in heads.items() if pk in articles]


@prepared
def _member_ids(reader: Reader, keys: StoryKeys, *, shares: tuple[Share, ...]) -> QuerySet[Article, int]:
    return Membership(reader, shares).members_of(keys).values_list("pk", flat=True)


@prepared
def _relations(ids: Collection[int]) -> QuerySet[Relation, tuple[int, int]]:
    rows = Relation.objects.filter(Q(article__in=ids) | Q(other__in=ids))
    return rows.order_by("-likeness", "pk").values_list("article", "other")


@prepared
def _reports(
    reader: Reader, keys: StoryKeys, ticked: Collection[str], *, shares: tuple[Share, ...], muted: Muted
) -> QuerySet[Article, tuple]:
    """Newest first, each with whether it may head its story."""
    wanted = muted.taken_from(Article.objects.carried_for(reader), reader)
    wanted = wanted.filter(lang__in=ticked) if ticked else wanted
    rows = Membership(reader, shares).members_of(keys).order_by("-published", "-pk")
    return rows.values_list(
        F("story_key"), "pk", "lang", "twin_key", Exists(wanted.filter(pk=OuterRef("pk")))
    )
