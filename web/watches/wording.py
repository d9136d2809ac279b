"""Says what a watch's filters and actions are, in a few words each."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from aggregator.feeds.shelf import feed_names
from watching.models.watches import Watch

LOST_FEED = gettext_lazy("A feed that you no longer have")


def described(reader: User, watches: Sequence[Watch]) -> dict[int, list[str]]:
    """By the watch's id."""
    feeds = feed_names(reader) if any(each.source for each in watches) else {}
    return {each.pk: list(_facts(each, feeds)) for each in watches}


def _facts(watch: Watch, feeds: Mapping[int, str]) -> Iterator[str]:
    if watch.source:
        yield feeds.get(watch.source, str(LOST_FEED))
    if watch.topic:
        yield watch.get_topic_display()
    if watch.since:
        yield _("From %s") % date_format(watch.since, "j F Y")
    if watch.until:
        yield _("To %s") % date_format(watch.until, "j F Y")
    if watch.state:
        yield {"unread": _("Unread only"), "read": _("Read only"), "saved": _("Saved only")}[watch.state]
    if watch.notifies:
        yield _("Notifies you")
    if watch.saves:
        yield _("Saves")
    if watch.tag:
        yield _("Tags “%s”") % watch.tag
    if watch.marks_read:
        yield _("Marks read")
