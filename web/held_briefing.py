"""Holds a reader's briefing still. Ranking it afresh would replace its stories as soon as one was opened."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import fields
from datetime import timedelta
from typing import Any

from django.db import OperationalError
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from accounts.models import User
from aggregator.feeds.shelf import name_sources
from aggregator.models import Article
from database.prepared import prepared
from reading import visits
from reading.marks import is_read
from reading.models import Visit
from recommender.for_you.briefing import BriefingEntry, briefing
from recommender.for_you.front_page import Reason, visible_articles
from stories.digest.novelty import NewSentence
from stories.listing.muting import Muted, muted_by
from web.models import HeldBriefing

KEPT = 2  # the one before the latest comes back if finishing it is undone
RESUMED_WITHIN = timedelta(hours=6)  # a briefing that is half read outlasts a pause in the visit

Stored = dict[str, Any]


def briefing_in_hand(reader: User, *, hold: bool) -> tuple[HeldBriefing, list[BriefingEntry]]:
    """The briefing that the reader is reading, or else a new one, which is stored if `hold` is set."""
    since, earlier = visits.news_since(reader), _held(reader)
    held = next((each for each in earlier if each.since == since), None)
    if not held and earlier and _is_half_read(reader, earlier[0]):
        held = earlier[0]
        with suppress(OperationalError):  # a full disk must not stop anyone reading
            Visit.objects.filter(reader=reader).update(news_since=held.since)
    if held and (entries := _loaded(reader, held.entries)):
        return held, entries

    newest_id = Article.objects.aggregate(pk=Max("pk", default=0))["pk"]
    held = HeldBriefing(reader=reader, since=since, drawn_at=timezone.now(), newest_id=newest_id)
    if (entries := briefing(reader, since)) and hold:
        held.entries = [_stored(entry) for entry in entries]
        with suppress(OperationalError):
            held.save()
            reader.briefings.filter(pk__in=[each.pk for each in earlier[KEPT - 1 :]]).delete()
    return held, entries


def for_the_record(reader: User) -> list[Stored]:
    """The briefings that are held, for the reader's download."""
    return [
        {
            "drawn_at": held.drawn_at.isoformat(),
            "stories": [
                {
                    "title": entry.article.title,
                    "url": entry.article.url,
                    "sentences": [each.text for each in entry.new or entry.summary],
                }
                for entry in _loaded(reader, held.entries)
            ],
        }
        for held in reader.briefings.order_by("-pk")
    ]


def _is_half_read(reader: User, held: HeldBriefing) -> bool:
    if timezone.now() - held.drawn_at > RESUMED_WITHIN:
        return False
    heads = Article.objects.visible_to(reader).filter(pk__in=[entry["article"] for entry in held.entries])
    return set(heads.values_list(is_read(reader), flat=True)) == {True, False}


def _stored(entry: BriefingEntry) -> Stored:
    reason = {field.name: getattr(entry.reason, field.name) for field in fields(Reason)}
    read, read_at = reason.pop("read_article"), reason.pop("read_at")
    return {
        "article": entry.article.pk,
        "others": list(entry.others),
        "sources": list(entry.article.other_sources),
        "reason": reason,
        "read": read and read.pk,
        "read_at": read_at and read_at.isoformat(),
        "new": [(each.text, each.article.pk) for each in entry.new],
        "summary": [(each.text, each.article.pk) for each in entry.summary],
    }


def _loaded(reader: User, stored: list[Stored]) -> list[BriefingEntry]:
    """Leaves out what has been pruned, hidden or muted since, and the languages no longer ticked."""
    ids = {
        pk for each in stored for pk in (each["article"], *(pk for _, pk in each["new"] + each["summary"]))
    }
    articles = {each.pk: each for each in _listed(reader, ids, reader.languages, muted=muted_by(reader))}
    reads = visible_articles(reader, [each["read"] for each in stored if each["read"]])
    name_sources(reader, articles.values())
    entries = []
    for each in stored:
        if (article := articles.get(each["article"])) and (not each["read"] or each["read"] in reads):
            article.other_sources = each["sources"]
            read_at = each["read_at"] and parse_datetime(each["read_at"])
            reason = Reason(**each["reason"], read_article=reads.get(each["read"]), read_at=read_at)
            new, summary = (
                [NewSentence(text, articles[pk]) for text, pk in each[part] if pk in articles]
                for part in ("new", "summary")
            )
            entries.append(BriefingEntry(article, reason, new, summary, each["others"]))
    return entries


@prepared
def _held(reader: User) -> QuerySet[HeldBriefing]:
    return HeldBriefing.objects.filter(reader=reader.pk).order_by("-pk")


@prepared
def _listed(
    reader: User, ids: Collection[int], languages: Collection[str], *, muted: Muted
) -> QuerySet[Article]:
    listed = muted.taken_from(Article.objects.carried_for(reader), reader).filter(pk__in=ids)
    return listed.filter(lang__in=languages) if languages else listed
