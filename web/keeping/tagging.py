"""Putting tags on an article, and renaming, merging and deleting them."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from aggregator.models import Article
from reading import tags
from watching.watches.references import TAG_COLUMNS, rename_tag
from web import undo
from web.access import ReaderRequest, article_or_404
from web.templatetags.news import in_words
from web.undo.row_changes import Columns

SUGGESTED = 8


@require_http_methods(["GET", "HEAD", "POST"])
def article_tags(request: ReaderRequest, pk: int) -> HttpResponse:
    """A page of its own or, with htmx, a panel over the page that the reader is on."""
    reader, article = request.user, article_or_404(request, pk)
    is_in_place, refusal = "HX-Request" in request.headers, ""
    if request.method == "POST":
        try:
            _change(request, article)
        except ValidationError as error:
            refusal = error.messages[0]
        if not (is_in_place or refusal):
            return redirect("article_tags", pk)
    own = tags.tags_by_twin_key(reader, [article.twin_key]).get(article.twin_key, [])
    others = [tag for tag in tags.counted_tags(reader) if tag not in own]
    context = {
        "article": article,
        "own": own,
        "others": others,
        "suggested": sorted(others, key=lambda tag: -tag.count)[:SUGGESTED],  # type: ignore[attr-defined]
        "refusal": refusal,
        "typed": request.POST.get("names", "") if refusal else "",
        "is_in_place": is_in_place,
    }
    return render(request, "keeping/tagger.html" if is_in_place else "keeping/tagging.html", context)


@require_POST
def rename(request: ReaderRequest, pk: int) -> HttpResponse:
    reader, name = request.user, request.POST.get("name", "")
    tag = get_object_or_404(reader.tags, pk=pk)
    other = tags.tags_of(reader).filter(key=tags.key_of(name)).exclude(pk=pk).first()
    label = _("Merged “%(old)s” into “%(new)s”.") if other else _("Renamed “%(old)s” to “%(new)s”.")
    names = {"old": tag.name, "new": other.name if other else tags.tidy(name)}
    searches = Columns(reader.watches.all(), TAG_COLUMNS), Columns(reader.personal_feeds.all(), ["query"])
    try:
        with undo.offering(request, label % names, tag.taggings.all() if other else tag, *searches):
            tag = rename_tag(tag, name)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(tag)


@require_POST
def delete(request: ReaderRequest, pk: int) -> HttpResponse:
    tag = get_object_or_404(request.user.tags, pk=pk)
    with undo.offering(request, _("Deleted the tag “%s”.") % tag.name, tag.taggings.all()):
        tag.taggings.all().delete()
    return redirect("saved")


def _change(request: ReaderRequest, article: Article) -> None:
    reader, form, ids = request.user, request.POST, [article.pk]
    if name := form.get("remove"):
        with undo.offering(request, _("Took off the tag “%s”.") % name, tags.taggings_on(reader, ids)):
            tags.remove_tags(reader, ids, [name])
    elif names := list(tags.checked_names(tags.names_in(form.get("add") or form.get("names", ""))).values()):
        label = _("Tagged it %s.") % in_words([f"“{name}”" for name in names])
        with undo.offering(request, label, tags.taggings_on(reader, ids)):
            tags.add_tags(reader, ids, names)
