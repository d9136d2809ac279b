"""For you."""

from dataclasses import replace

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.models import User
from aggregator.feeds.shelf import name_sources
from aggregator.models import Article
from reading.updates import lately_updated, opened_before_an_update
from recommender.for_you.following import SENTENCES_ON_A_CARD
from recommender.for_you.front_page import for_you
from stories.about.evidence import evidence_for
from stories.digest.novelty import NewSentence
from stories.listing.cards import Card, cards_for, cards_for_named
from stories.listing.folding import story_cards
from stories.listing.languages import read_by
from stories.listing.lists import listed
from stories.listing.membership import Membership
from stories.listing.muting import without_muted
from web.access import is_a_persons_visit
from web.parameters import number_in
from web.views.lists import latest, lay_trail, state_of_the_site


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not (reader := request.user).is_authenticated:
        return latest(request)
    after, context = number_in(request.GET, "after") or None, state_of_the_site(reader)
    # The progress notice reloads the page by itself, and that is nobody passing over a card.
    is_seen = is_a_persons_visit(request) and (after or "HX-Request" not in request.headers)
    page = for_you(reader, after=after, record=bool(is_seen))
    picks = page.tracked + page.picked
    articles = [pick.article for pick in picks]
    name_sources(reader, [*articles, *(sentence.article for pick in picks for sentence in pick.new)])
    cards = cards_for_named(articles, Membership(reader))
    keywords = {pick.article: pick.reason.keyword for pick in picks if pick.reason.keyword}
    evidence = evidence_for(keywords, read_by(reader)) if keywords else {}
    for card, pick in zip(cards, picks, strict=True):
        card.extra = {"reason": pick.reason, "new": pick.new, "excerpt": evidence.get(pick.article)}
        card.extra["is_guess"] = pick.reason.kind == "continues"
    picked = cards[len(page.tracked) :]
    tracked = cards[: len(page.tracked)] + ([] if after else _updates(reader, cards, len(page.tracked)))
    context |= {"tracked": tracked, "picked": picked if after else _with_lead(picked)}
    chosen = sum(pick.reason.kind == "followed" for pick in page.tracked)
    context |= {"followed": tracked[:chosen], "guessed": tracked[chosen:]}
    context |= {"after": after, "cursor": len(page.picked) == reader.picked_count and page.cursor}
    lay_trail(request, tracked + context["picked"], {"after": page.cursor} if context["cursor"] else None)
    if not cards:  # the reader is not up to date while any article is still on its way
        context["progress"] = progress = replace(context["progress"], noticeable=1)
        if progress.is_busy:
            latest_news = listed(reader, languages="ticked")
            context["arrivals"], _older = story_cards(
                reader, latest_news, "", context["newest_id"], unread_at=timezone.now()
            )
    return render(request, "news/for_you.html", context)


def _updates(reader: User, shown: list[Card], places_taken: int) -> list[Card]:
    """For the free places beside the picks: articles that have grown since they were read."""
    places = reader.tracked_count - places_taken
    if places <= 0 or not (opened := opened_before_an_update(reader)):
        return []
    updates = lately_updated(opened, without_muted(Article.objects.carried_for(reader), reader), places)
    by_story = {card.key: card for card in reversed(cards_for(reader, list(updates)))}
    for card in by_story.values():
        added = updates[card.article][:SENTENCES_ON_A_CARD]
        card.extra = {"new": [NewSentence(text, card.article) for text in added], "is_update": True}
    taken = {card.key for card in shown}
    return [card for key, card in reversed(by_story.items()) if key not in taken]


def _with_lead(cards: list[Card]) -> list[Card]:
    """Of the first two, one with a picture leads."""
    return sorted(cards[:2], key=lambda card: not card.article.picture_url) + cards[2:]
