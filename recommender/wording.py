"""A pick's reason in words."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from aggregator.topics import Topic
from recommender.reasons import Reason


def in_words(reason: Reason) -> str:
    sentence, parts = wording_of(reason)
    return sentence.format(**parts)


def wording_of(reason: Reason) -> tuple[str, dict[str, str]]:
    """A sentence with gaps, and the plain text that fills them."""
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
    return wording[reason.kind], {
        "title": Truncator(reason.read_article.title).chars(60) if reason.read_article else "",
        "keyword": reason.keyword,
        "topic": str(Topic(reason.topic).label) if reason.topic else "",
        "when": _day(reason.read_at) if reason.read_at else "",
    }


def _day(moment: datetime) -> str:
    day = timezone.localdate(moment)
    age = timezone.localdate() - day
    if age <= timedelta(days=1):
        return _("yesterday") if age else _("today")
    return _("on %s") % date_format(day, "l" if age < timedelta(days=7) else "j F")
