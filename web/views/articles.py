"""Opening an article, filtered or at the publisher's."""

from datetime import datetime

from django.contrib import messages
from django.db import OperationalError
from django.db.models import QuerySet
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import throttle
from accounts.forms import TOO_MANY_TRIES
from aggregator.addresses import digest, without_login
from aggregator.articles.text_choice import is_read_from_page
from aggregator.articles.twins import fullest_twin, reprints_of
from aggregator.markup.plain_text import plain_text
from aggregator.markup.sanitiser import first_picture
from aggregator.models import Article
from database.prepared import prepared
from language.reading_time import minutes_to_read
from pipeline.intake import pasting
from pipeline.queue import refetching
from reading.history import record_click
from reading.updates import new_since_read
from stories.listing.cards import cards_for
from stories.listing.correcting import was_moved
from stories.listing.membership import Membership
from stories.listing.related import related_stories
from summarizer.models import Analysis
from web import mind_maps
from web.access import ReaderRequest, article_or_404, is_a_persons_visit
from web.forms.feeds import PasteForm
from web.keeping.marked_text import marked_text
from web.share_target import bookmarklet, shared_address
from web.views.actions import OWN_TOOLS
from web.views.lists.stepping import steps_from
from web.views.player import player_for
from web.views.subjects import subjects_of

AWAITED_PAGE = "awaited_page"  # in the session: the article, and a hash of the text that it had


@require_safe
def filtered(request: ReaderRequest, pk: int) -> HttpResponse:
    article = article_or_404(request, pk)
    if pasting.is_awaited(article):
        return _waiting(request, article, held_until=pasting.held_until(article))
    if not (found := _in_full(fullest_twin(article, request.user).pk)):
        raise Http404
    opened, article, provenance = article, found[0], getattr(found[0], "provenance", None)
    added = new_since_read(request.user, article, provenance) if provenance else []
    _record(request, opened)
    copies = reprints_of(article, request.user)
    membership = Membership(request.user)
    card, *_ = cards_for(request.user, [article, *copies], membership)
    alone = [] if card.story else [each.pk for each in (article, *copies)]
    html, analysis = article.body.html, getattr(article, "analysis", None)
    marked = marked_text(request.user, article)
    player, is_prose = player_for(article, request.user), article.kind == Article.Kind.ARTICLE
    is_poster = player and player["file"]["kind"] == "video"
    context = {
        "steps": steps_from(request, pk),
        "own": OWN_TOOLS,
        "player": player,
        "article": article,
        "provenance": provenance,
        "added": added,
        "has_page": is_read_from_page(article),
        "analysis": analysis,
        "card": card,
        "copies": copies,
        "was_moved": membership.is_own(card.key) and was_moved(request.user, article),
        "related": related_stories(membership, card.key, article_ids=alone),
        "body": marked.html,
        "text": marked,
        "lead_picture": "" if is_poster or first_picture(html) else article.picture_url,
        "minutes": minutes_to_read(text := plain_text(html)),
        "summary": analysis and analysis.summary_before(text),
        "subjects": subjects_of(article, request.user),
        "mind_map": is_prose and analysis and mind_maps.beside_article(analysis, text, article.lang),
    }
    return render(request, "news/article.html", context)


def fetch_again(request: ReaderRequest, pk: int) -> HttpResponse:
    """A POST asks for the page, and GETs then wait for it and say what came of it."""
    article = article_or_404(request, pk)
    if request.method == "POST":
        if not is_read_from_page(article):
            messages.error(request, _("This article’s text comes from its feed, not from a page."))
        elif not throttle.try_now(throttle.refetch_limits(request.user.pk, pk)):
            messages.error(request, TOO_MANY_TRIES)
        else:
            refetching.request_page(article)
            request.session[AWAITED_PAGE] = [pk, digest(article.body.html)]
            return redirect("fetch_again", pk)
        return redirect(article)
    awaited, before = request.session.get(AWAITED_PAGE, (None, ""))
    if awaited != pk:
        return redirect(article)
    state, cause = refetching.state_of(article)
    if state is refetching.State.UNDER_WAY:
        return _waiting(request, article, can_go_back=True)
    del request.session[AWAITED_PAGE]
    if state is refetching.State.HELD_UP:
        messages.warning(request, _("The site has asked for a pause. The page will be fetched after that."))
    elif state is refetching.State.PAUSED:
        messages.warning(request, _("Its feed is paused or was removed, so the page cannot be fetched now."))
    elif digest(article.body.html) != before:
        messages.success(request, _("Fetched again. This is the new text."))
    elif cause:
        messages.warning(request, f"{cause} {_('The text stays as it was.')}")
    else:
        messages.success(request, _("Fetched again. Nothing has changed."))
    return redirect(article)


@require_safe
def original(request: ReaderRequest, pk: int) -> HttpResponse:
    article = article_or_404(request, pk)
    if not article.url:
        raise Http404
    _record(request, article)
    return HttpResponseRedirect(article.url)


@require_safe
def mind_map(request: ReaderRequest, pk: int, extension: str) -> HttpResponse:
    article = article_or_404(request, pk)
    analysis = get_object_or_404(Analysis, article=article)
    return mind_maps.download(mind_maps.of_article(analysis), article.lang, extension)


def paste(request: ReaderRequest) -> HttpResponse:
    form = PasteForm(request.POST or None, initial={"url": shared_address(request.GET)})
    if form.is_valid():
        if throttle.try_now(throttle.fetch_limits(request.user.pk)):
            return redirect(pasting.paste(request.user, without_login(form.cleaned_data["url"])))
        form.add_error("url", TOO_MANY_TRIES)
    return render(request, "news/paste.html", {"form": form, "bookmarklet": bookmarklet(request)})


@prepared
def _in_full(pk: int) -> QuerySet[Article]:
    whole = Article.objects.filter(pk=pk).select_related("body", "analysis", "provenance")
    return whole.defer("provenance__feed_html")


def _waiting(
    request: ReaderRequest, article: Article, held_until: datetime | None = None, can_go_back: bool = False
) -> HttpResponse:
    context = {"article": article, "held_until": held_until, "can_go_back": can_go_back}
    waiting = render(request, "news/fetching.html", context)
    waiting["Refresh"] = "15" if held_until else "2"
    return waiting


def _record(request: ReaderRequest, article: Article) -> None:
    if is_a_persons_visit(request):
        try:
            record_click(request.user, article)
        except OperationalError:
            messages.warning(
                request, _("The site cannot store anything just now, so History will miss this.")
            )
