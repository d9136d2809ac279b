"""Gathers everything of one reader's."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.forms import model_to_dict
from django.utils import timezone
from msgspec import convert

from accounts.models import User
from aggregator.models import Article
from reading.history import clicks_of
from reading.models import BriefingMail
from recommender.snapshots import snapshot
from web.reader_data.feeds import feed_records
from web.reader_data.records import (
    FORMAT,
    LONGEST_TEXT,
    MARK_FIELDS,
    MOST_SHOWINGS,
    VERSION,
    ArticleRecord,
    Coverage,
    Enclosure,
    Export,
    Preferences,
    Showing,
)

CLICKS_WITH_TEXT = 1000  # more than For you learns from


def export_of(reader: User) -> Export:
    records = _records(reader)
    _add_texts(reader, records)
    return Export(
        format=FORMAT,
        version=VERSION,
        account={
            "username": reader.username,
            "email": reader.email,
            "joined": reader.date_joined.isoformat(),
            **_briefing_mail(reader),
        },
        preferences=convert(model_to_dict(reader, Preferences.__annotations__), Preferences),
        interests=snapshot(reader),
        feeds=list(feed_records(reader)),
        articles=list(records.values()),
    )


def _briefing_mail(reader: User) -> dict[str, str]:
    wish = BriefingMail.objects.filter(reader=reader).values("frequency", "weekday", "hour").first()
    return {f"briefing_{name}": str(value) for name, value in (wish or {}).items()}


def _records(reader: User) -> dict[str, ArticleRecord]:
    """By `url_key`, so that one address in two scopes is one record."""
    touched = Q(pk__in=reader.clicks.values("article")) | Q(pk__in=reader.separations.values("article"))
    shown = reader.impressions.filter(at__gt=timezone.now() - timedelta(days=settings.PNFS_WINDOW_DAYS))
    touched |= Q(pk__in=shown.values("article"))
    marks = reader.marks.exclude(read_at=None, saved_at=None, feedback=0)
    articles = Article.objects.filter(touched | Q(pk__in=marks.values("article"))).order_by("published", "pk")
    columns = "url", "title", "published", "source", "lang"
    records = {
        (key := row.pop("url_key")): ArticleRecord(key=key, **row)
        for row in map(dict, articles.values("url_key", *columns).iterator())
    }
    for key, at, is_interest in reader.clicks.order_by("at").values_list(
        "article__url_key", "at", "is_interest"
    ):
        if record := records.get(key):
            record.opened_at, record.opening_is_interest = at, is_interest
    for mark in marks.values("article__url_key", *MARK_FIELDS).iterator():
        if record := records.get(mark["article__url_key"]):
            record.read_at = mark["read_at"] or record.read_at
            if mark["saved_at"]:
                record.saved_at, record.save_is_interest = mark["saved_at"], mark["save_is_interest"]
            if mark["feedback"]:
                record.feedback, record.feedback_at = mark["feedback"], mark["feedback_at"]
    for key in reader.separations.values_list("article__url_key", flat=True):
        if record := records.get(key):
            record.set_apart = True
    for key, at, position in shown.order_by("at").values_list("article__url_key", "at", "position"):
        if (record := records.get(key)) and len(record.shown) < MOST_SHOWINGS:
            record.shown.append(Showing(at=at, position=position))
    return records


def _add_texts(reader: User, records: dict[str, ArticleRecord]) -> None:
    """For what was saved, judged or lately opened: the fullest copy that the reader may see."""
    kept = reader.marks.exclude(saved_at=None, feedback=0).values("article__url_key")
    latest = clicks_of(reader).filter(is_interest=True).values("article__url_key")[:CLICKS_WITH_TEXT]
    articles = Article.objects.visible_to(reader).filter(Q(url_key__in=kept) | Q(url_key__in=latest))
    for article in articles.select_related("body").iterator(200):
        record, body = records.get(article.url_key), article.body
        if record and len(record.html) <= len(body.html):
            record.html, record.origin = body.html[:LONGEST_TEXT], Article.Origin(article.origin)
            record.author, record.teaser = article.author, article.teaser
            record.picture_url = article.picture_url
            record.enclosures = convert(body.enclosures, list[Enclosure])
            record.related = convert(body.related, list[Coverage])
