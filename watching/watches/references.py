"""Keeps the stored searches, of watches and personal feeds, pointing at the tags and feeds that they name."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from aggregator.markup.plain_text import one_line
from aggregator.models import Feed
from reading.locking import in_turn
from reading.models import PersonalFeed, Tag
from reading.tags import key_of, rename
from stories.search.query import with_tag_renamed
from watching.models.watches import LONGEST_NAME, Watch, new_revision
from watching.watches.editing import find_recent_matches

TAG_COLUMNS = ["name", "query", "tag"]  # of a watch, which `rename_tag` may change


def rename_tag(tag: Tag, name: str) -> Tag:
    """Rename or merge a tag. Whatever puts it on articles or looks for it takes the new name."""
    reader, old = tag.reader, tag.name
    with in_turn(reader):
        renamed = rename(tag, name)
        for watch in reader.watches.order_by("pk"):
            query = _renamed_in(watch, old, renamed.name)
            is_adding = key_of(watch.tag) == key_of(old)
            if query == watch.query and not is_adding:
                continue
            if watch.name == one_line(watch.query, LONGEST_NAME):
                watch.name = one_line(query, LONGEST_NAME)
            watch.query, watch.tag = query, renamed.name if is_adding else watch.tag
            # No new revision: an article has no tag as it arrives, so the index matches what it did.
            watch.save(update_fields=TAG_COLUMNS)
        for feed in reader.personal_feeds.order_by("pk"):
            if (query := _renamed_in(feed, old, renamed.name)) != feed.query:
                reader.personal_feeds.filter(pk=feed.pk).update(query=query)
    return renamed


@transaction.atomic
def replace_feed(old: Feed, new: Feed) -> None:
    """Moves the searches that are limited to `old` over to `new`, for those who may see that one."""
    whose = {"reader": new.owner_id} if new.owner_id else {}
    watches = Watch.objects.filter(source=old.pk, **whose).order_by("pk")
    for watch in watches.select_for_update(no_key=True):
        watch.source, watch.revision = new.pk, new_revision()
        watch.save(update_fields=["source", "revision"])
        find_recent_matches(watch)  # its other hits stay, so that it acts on no text twice
    for pk, filters in PersonalFeed.objects.filter(**whose).order_by("pk").values_list("pk", "filters"):
        if filters.get("source") == str(old.pk):
            PersonalFeed.objects.filter(pk=pk).update(filters=filters | {"source": str(new.pk)})


def _renamed_in(search: Watch | PersonalFeed, old: str, new: str) -> str:
    if (query := with_tag_renamed(search.query, old, new)) is None:
        refusal = _("“%s” looks for this tag, and the new name does not fit in it. Change that search first.")
        raise ValidationError(refusal % search)
    return query
