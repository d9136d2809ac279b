"""Tags that draw cards and their parts.

A page has thirty cards, and Jinja draws them several times as fast as Django's engine. So these are macros,
in `templates/cards`, and everything around them is a Django template.
"""

from collections.abc import Collection, Iterable
from functools import cache, cached_property
from typing import Any

from django import template
from django.conf import settings
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from aggregator.links import address_of
from aggregator.models import Article
from reading.models import Tag
from stories.listing.cards import Card
from web.card_words import card_words
from web.templatetags import news, reasons, sources

FUNCTIONS = (
    news.ago,
    news.headline,
    news.icon,
    news.in_words,
    news.lang_attributes,
    news.large_picture,
    news.playing_time,
    news.small_picture,
    news.under_headline,
    reasons.reason_control,
    reasons.reason_text,
    sources.source_icon,
)

register = template.Library()


class Page:
    """What the cards of one page have in common."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.is_signed_in = context["user"].is_authenticated
        self.newest_id = context.get("newest_id", "")
        self.words = card_words()

    @cached_property
    def csrf_field(self) -> SafeString:
        token = self._context["csrf_token"]
        return format_html('<input type="hidden" name="csrfmiddlewaretoken" value="{}">', token)

    @cached_property
    def followed_stories(self) -> Collection[int]:
        return frozenset(self._context["followed_stories"])


@register.simple_tag(takes_context=True)
def cards(context: Context, shown: Iterable[Card], with_lead: bool = False) -> SafeString:
    page, draw = Page(context), _macros("card").card
    return SafeString("\n".join(draw(card, page, with_lead and not at) for at, card in enumerate(shown)))


@register.simple_tag(takes_context=True)
def card_tools(context: Context, card: Card, own: str, is_dismissed: bool = False) -> Any:
    return _macros("parts").tools(card, Page(context), own, is_dismissed)


@register.simple_tag(takes_context=True)
def folded(context: Context, articles: Iterable[Article]) -> Any:
    return _macros("parts").folded(articles, Page(context))


@register.simple_tag
def sentences(told: Iterable[object], dated: bool = False) -> Any:
    """Each has its `text` and its `article`."""
    return _macros("parts").sentences(told, dated)


@register.simple_tag
def tag_links(tags: Iterable[Tag]) -> Any:
    return _macros("parts").tag_links(tags)


@cache
def _macros(name: str) -> Any:
    loader = FileSystemLoader(settings.PNFS_TEMPLATES / "cards")
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    jinja.globals |= {function.__name__: function for function in FUNCTIONS} | {"url": address_of}
    return jinja.get_template(f"{name}.jinja").module
