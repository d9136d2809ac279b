"""What a reader does to an article from its card or its page. With htmx it happens in place."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from aggregator.models import Article
from aggregator.topics import Topic
from reading import marks
from reading.models import Mark, Mute
from recommender import interests
from stories import coverage, muting
from stories.cards import cards_for
from web import undo
from web.access import ReaderRequest, article_or_404
from web.links import back

MARKS: dict[str, Callable[[User, int], None]] = {
    "save": lambda reader, pk: marks.save_for_later(reader, [pk]),
    "unsave": lambda reader, pk: marks.unsave(reader, [pk]),
    "read": lambda reader, pk: marks.mark_read(reader, [pk]),
    "unread": lambda reader, pk: marks.mark_unread(reader, [pk]),
    "more": lambda reader, pk: marks.give_feedback(reader, pk, Mark.Feedback.MORE),
    "less": lambda reader, pk: marks.give_feedback(reader, pk, Mark.Feedback.LESS),
    "neutral": lambda reader, pk: marks.give_feedback(reader, pk, Mark.Feedback.NONE),
}


@require_POST
def act(request: ReaderRequest, pk: int) -> HttpResponse:
    article = article_or_404(request, pk)
    action, _colon, subject = request.POST.get("do", "").partition(":")
    try:
        if action in MARKS:
            MARKS[action](request.user, pk)
        else:
            _steer(request, article, action, subject)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    if "HX-Request" not in request.headers:
        return back(request, f"a{pk}")
    context = {"card": cards_for(request.user, [article])[0], "is_dismissed": action not in MARKS}
    return render(request, "news/acted.html", context)


@require_POST
def take_back(request: ReaderRequest) -> HttpResponse:
    if not undo.take_back(request, request.POST.get("id", "")):
        messages.warning(request, _("That can no longer be undone."))
    return back(request)


def _steer(request: ReaderRequest, article: Article, action: str, subject: str) -> None:
    """Changes to what For you is made from."""
    reader = request.user
    if action == "mute-source":
        name = cards_for(reader, [article])[0].article.source
        with undo.editing_interests(request, _("Muted %s.") % name):
            muting.mute_source_named(reader, name)
    elif action == "drop-keyword":
        with undo.editing_interests(request, _("Removed the keyword “%s”.") % subject):
            interests.remove_keyword(reader, subject)
    elif action == "rest-topic" and subject in Topic.values:
        with undo.editing_interests(request, _("Muted %s for a week.") % Topic(subject).label):
            muting.mute(reader, Mute.Kind.TOPIC, subject, timezone.now() + timedelta(days=7))
    elif action == "no-big-stories":
        User.objects.filter(pk=reader.pk).update(show_big_stories=False)
        messages.success(request, _("Big stories are off. Interests turns them on again."))
    elif action == "caught-up" and subject.isdecimal():
        now = coverage.catch_up(reader, article, int(subject[:18]))
        undo.offer(request, _("You are caught up on that story."), read_at=now.isoformat())
    else:
        raise BadRequest("There is no such action.")
