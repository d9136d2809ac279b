"""A pick's reason in words, and the control that changes it."""

from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from aggregator.topics import Topic
from recommender.front_page import Reason

register = template.Library()


@register.filter
def reason_text(reason: Reason) -> SafeString:
    wording = {
        "continues": _("Continues “{title}”, which you read {when}"),
        "keyword": _("Your keyword: {keyword}"),
        "learned": _("You have been reading about {keyword}"),
        "similar": _("Close to “{title}”"),
        "topic": _("Your interest in {topic}"),
        "source": _("You often read this source"),
        "popular": _("Much read on this site"),
        "big": _("A big story, outside your interests"),
        "latest": _("From the latest news"),
    }
    title = Truncator(reason.read_article.title).chars(60) if reason.read_article else ""
    return format_html(
        wording[reason.kind],
        title=format_html("<bdi>{}</bdi>", title),
        keyword=format_html("<bdi>{}</bdi>", reason.keyword),
        topic=Topic(reason.topic).label if reason.topic else "",
        when=_day(reason.read_at) if reason.read_at else "",
    )


@register.filter
def reason_control(reason: Reason, newest_id: int) -> tuple[str, str]:
    """The action, and its label."""
    if reason.kind in ("keyword", "learned"):
        return f"drop-keyword:{reason.keyword}", _("Remove the keyword “%s”") % reason.keyword
    if reason.kind == "topic":
        return f"rest-topic:{reason.topic}", _("Mute %s for a week") % Topic(reason.topic).label
    if reason.kind == "continues":
        return f"caught-up:{newest_id}", _("I am caught up on this story")
    if reason.kind == "big":
        return "no-big-stories", _("Stop showing big stories from outside my interests")
    return "less", _("Less like this")


def _day(moment: datetime) -> str:
    day = timezone.localdate(moment)
    age = timezone.localdate() - day
    if age <= timedelta(days=1):
        return _("yesterday") if age else _("today")
    return _("on %s") % date_format(day, "l" if age < timedelta(days=7) else "j F")
