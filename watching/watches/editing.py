"""Makes, changes, pauses and resumes watches. Whatever cannot be done raises ValidationError."""

from collections.abc import Collection, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from aggregator.feeds.shelf import shelf_of
from aggregator.markup.plain_text import one_line
from aggregator.models import Feed
from language.search_words import search_words
from reading.locking import in_turn
from reading.tags import checked_names
from stories.search.matching import matching
from stories.search.query import about_query, parse_query
from watching.models.watches import LONGEST_NAME, Hit, Watch, new_revision
from watching.watches.queries import filtered, inflection_for, query_of

MOST_WATCHES = 100
RECENT_MATCHES = 200  # that a new or changed watch starts with

SEARCH = ("query", "source", "topic", "since", "until", "state")
ACTIONS = ("saves", "tag", "marks_read", "notifies")


def watch_search(reader: User, **fields: Any) -> Watch:
    """The reader's watch on a query and filters. One is made if they have none."""
    with in_turn(reader):
        return watches_on(reader, fields).first() or add_watch(reader, **fields)


def watches_on(reader: User, fields: Mapping[str, Any]) -> QuerySet[Watch]:
    """Those with the same query and filters, oldest first."""
    wanted = Watch(**{name: fields[name] for name in fields.keys() & SEARCH})
    return reader.watches.filter(**{name: getattr(wanted, name) for name in SEARCH}).order_by("pk")


def watch_subject(reader: User, subject: str) -> Watch:
    """A watch for the articles that are about a keyword or a name."""
    if not search_words(subject):
        raise ValidationError(_("Type a word to watch for, or choose a filter."))
    return watch_search(reader, query=about_query(subject), name=one_line(subject, LONGEST_NAME))


def add_watch(reader: User, is_paused: bool = False, **fields: Any) -> Watch:
    """Takes a `name`, and any of `SEARCH` and `ACTIONS`."""
    watch = Watch(reader=reader, paused_at=timezone.now() if is_paused else None, **fields)
    _check(watch)
    watch.inflection = inflection_for(watch)
    with in_turn(reader):
        watch.save()
        check_watch_count(reader)
        find_recent_matches(watch)
    return watch


def change_watch(watch: Watch, **fields: Any) -> None:
    """Takes what `add_watch` does. From now on, the watch acts only on what arrives later."""
    with in_turn(watch.reader):
        watch.refresh_from_db(from_queryset=Watch.objects.select_for_update(no_key=True))
        was_paused, now = bool(watch.paused_at), timezone.now()
        is_paused = fields.pop("is_paused", was_paused)
        changed = {name: value for name, value in fields.items() if value != getattr(watch, name)}
        if not changed and is_paused == was_paused:
            return
        for name, value in changed.items():
            setattr(watch, name, value)
        _check(watch)
        if changed.keys() == {"name"} and is_paused == was_paused:
            watch.save(update_fields=["name"])
            return
        watch.paused_at = (watch.paused_at or now) if is_paused else None
        watch.acts_from, watch.revision = now, new_revision()
        if not changed.keys().isdisjoint(SEARCH):
            watch.inflection = inflection_for(watch)
            watch.hits.all().delete()
        watch.save()
        find_recent_matches(watch)  # also those of a batch that is being matched, which now leaves it out


def settle_after_undo(reader: User, ids: Collection[int], columns: Collection[str]) -> None:
    """Finds the matches of watches whose `columns` were put back. They act on nothing that came meanwhile."""
    check_watch_count(reader)
    for watch in reader.watches.filter(pk__in=ids).order_by("pk"):
        if not set(columns).isdisjoint(SEARCH):
            watch.hits.all().delete()
        watch.acts_from = timezone.now()
        watch.save(update_fields=["acts_from"])
        find_recent_matches(watch)


def check_watch_count(reader: User) -> None:
    if reader.watches.count() > MOST_WATCHES:
        raise ValidationError(_("You can have at most %d watches. Delete one first.") % MOST_WATCHES)


def find_recent_matches(watch: Watch) -> None:
    articles = filtered(watch).filter(pasted_by=None)
    articles = articles.filter(first_seen__lte=watch.paused_at) if watch.paused_at else articles
    found = matching(articles, query_of(watch.query, watch.inflection), watch.reader)
    ids = sorted(found.values_list("pk", flat=True)[:RECENT_MATCHES])
    Hit.objects.bulk_create(
        [Hit(watch=watch, article_id=pk) for pk in ids],
        update_conflicts=True,
        unique_fields=["watch", "article"],
        update_fields=["still_matches"],
    )


def _check(watch: Watch) -> None:
    """Also tidies its tag, and names it if it has no name."""
    is_blank = not any(getattr(watch, each) for each in SEARCH)
    if is_blank or (watch.query and parse_query(watch.query).is_empty):
        raise ValidationError(_("Type a word to watch for, or choose a filter."))
    if watch.since and watch.until and watch.since > watch.until:
        raise ValidationError(_("The first day is after the last."))
    watch.tag = next(iter(checked_names([watch.tag]).values()), "")
    watch.name = one_line(watch.name or watch.query or _filters_name(watch), LONGEST_NAME)


def _filters_name(watch: Watch) -> str:
    feeds = shelf_of(watch.reader, Feed.objects.filter(pk=watch.source or 0))
    names = [*(item.name for item in feeds), watch.get_topic_display(), watch.get_state_display()]
    return ", ".join(filter(None, names)) or _("Everything")
