"""A watch's articles, and the sentences that matched."""

from collections.abc import Sequence

from django.db.models import Q

from accounts.models import User
from aggregator.articles.bodies import load_bodies
from aggregator.models import Article, Feed
from aggregator.models.articles import ArticleQuerySet, is_carried_by
from aggregator.models.feeds import FeedQuerySet
from stories.about.evidence import Pieces
from stories.listing.muting import without_muted
from stories.search.fields import Tag
from stories.search.matching import matching
from stories.search.query import parse_query
from watching.models.watches import Hit, Watch
from watching.watches.passages import sentence_in
from watching.watches.queries import filtered, query_of


def watches_of(reader: User) -> list[Watch]:
    return sorted(reader.watches.all(), key=lambda each: (each.name.casefold(), each.pk))


def articles_of(watch: Watch, *, with_muted: bool = False) -> ArticleQuerySet:
    """What the watch has found and its reader may still see, with each text once."""
    is_carried = is_carried_by(feeds_watched(watch.reader, bool(watch.source)), watch.reader)
    found = Article.objects.filter(is_carried, _is_found_by(watch))
    found = found if with_muted else without_muted(found, watch.reader)
    return found.once_among(found)


def sentences_for(watch: Watch, articles: Sequence[Article]) -> dict[int, Pieces]:
    """By the article's id. One is empty where only the headline, a field or a filter matched."""
    query = query_of(watch.query, watch.inflection)
    if not query.wanted:
        return {}
    load_bodies(articles)
    return {each.pk: sentence_in(each, query) for each in articles}


def feeds_watched(reader: User, has_source: bool) -> FeedQuerySet:
    """A hidden feed counts only for a watch that asks for it."""
    return Feed.objects.visible_to(reader) if has_source else Feed.objects.listed_for(reader)


def is_asked_afresh(watch: Watch) -> bool:
    """Whether what it finds changes as its reader reads, saves and tags, so that hits cannot say."""
    return bool(watch.state) or ("tag:" in watch.query.lower() and parse_query(watch.query).uses(Tag))


def _is_found_by(watch: Watch) -> Q:
    if not is_asked_afresh(watch):
        return Q(pk__in=Hit.objects.filter(watch=watch, still_matches=True).values("article"))
    found = matching(filtered(watch), query_of(watch.query, watch.inflection), watch.reader)
    found = found.filter(first_seen__lte=watch.paused_at) if watch.paused_at else found
    return Q(pk__in=found.order_by().values("pk"))
