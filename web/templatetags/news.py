"""Template tags and filters for showing articles."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from django import template
from django.utils import timezone
from django.utils.dates import MONTHS
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from aggregator.addresses import digest
from aggregator.links import address_of, picture_address
from aggregator.markup.plain_text import plain_text
from aggregator.models import Article
from aggregator.pictures import LARGE, SMALL
from aggregator.topics import Topic
from language.direction import is_right_to_left
from stories.digest import novelty
from stories.digest.novelty import NewSentence

register = template.Library()


@register.simple_tag
@lru_cache  # a page of Latest asks over a hundred times
def lang_attributes(lang: str) -> SafeString:
    return format_html('lang="{}" dir="{}"', lang, "rtl" if is_right_to_left(lang) else "ltr")


@register.simple_tag
def url(name: str, *arguments: object) -> str:
    """In place of Django's own, which works each address out anew."""
    return address_of(name, *arguments)


@register.simple_tag
@lru_cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.filter
def small_picture(url: str) -> str:
    return picture_address(url, SMALL)


@register.filter
def large_picture(url: str) -> str:
    return picture_address(url, LARGE)


@register.filter
def in_words(names: Sequence[str]) -> str:
    """As in: A, B and C; or A, B and 7 more."""
    shown = [*names[:2], _("%d more") % (len(names) - 2)] if len(names) > 3 else list(names)
    return get_text_list(shown, _("and"))


@register.filter
def as_plain_text(html: str) -> str:
    return plain_text(html)


@register.filter
def element_id(text: str) -> str:
    """An id for an element that stays the same across redraws, so that htmx can give the focus back."""
    return digest(text)[:10]


@register.filter
def topic_name(topic: str) -> str:
    return str(Topic(topic).label) if topic else ""


@register.filter
def under_headline(sentences: Sequence[NewSentence] | None, headline: str) -> list[NewSentence]:
    return novelty.under_headline(sentences, headline) if sentences else []


@register.filter
def ago(moment: datetime) -> SafeString:
    local = timezone.localtime(moment)
    return format_html(
        '<time datetime="{}" title="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        f"{local.day} {MONTHS[local.month]} {local:%Y, %H:%M %Z}",  # far quicker than `date_format`
        _age_in_words(moment),
    )


@register.filter
def headline(article: Article) -> str:
    """What a card leads with. A short post's title is cut from its words, so it gives those."""
    return (article.kind == Article.Kind.POST and article.teaser) or article.title


@register.filter
def playing_time(article: Article) -> str:
    """As in "1 h 5 min listen", or "Audio" if the feed gave no duration. Empty for what is not played."""
    if article.kind not in (Article.Kind.AUDIO, Article.Kind.VIDEO):
        return ""
    is_audio = article.kind == Article.Kind.AUDIO
    if not article.duration:
        return _("Audio") if is_audio else _("Video")
    hours, minutes = divmod((article.duration + 30) // 60, 60)
    parts = [_("%d h") % hours] * bool(hours) + [_("%d min") % minutes] * bool(minutes)
    length = _("%d s") % article.duration if article.duration < 60 else " ".join(parts)
    return (_("%s listen") if is_audio else _("%s video")) % length


@register.filter
def as_clock(seconds: int) -> str:
    """As a player shows it: 4:05, or 1:04:05."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


@register.filter
def soon(moment: datetime) -> str:
    wait = moment - timezone.now()
    if wait < timedelta(minutes=1):
        return _("in under a minute") if wait > timedelta() else _("now")
    return _("in %s") % timeuntil(moment, depth=1)


def _age_in_words(moment: datetime) -> str:
    age = timezone.now() - moment
    if age < timedelta(minutes=1):
        return _("just now")
    if age < timedelta(hours=1):
        return _("%d min ago") % (age // timedelta(minutes=1))
    if age < timedelta(days=1):
        hours = age // timedelta(hours=1)
        return ngettext("%d hour ago", "%d hours ago", hours) % hours
    if age < timedelta(days=7):
        return ngettext("%d day ago", "%d days ago", age.days) % age.days
    return date_format(timezone.localtime(moment), "j M Y")
