from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from aggregator.shelf import shelf_of
from recommender import interests as profile
from stories.muting import mutes_of
from web.access import ReaderRequest
from web.interest_forms import KeywordsForm, MuteForm, OneKeywordForm, TopicsForm


def interests(request: ReaderRequest) -> HttpResponse:
    reader = request.user
    form = KeywordsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with transaction.atomic():
                for keyword in form.cleaned_data["keywords"]:
                    profile.add_keyword(reader, keyword)
            return redirect("interests")
        except ValidationError as error:
            form.add_error("keywords", error)
    return _page(request, keywords_form=form)


@require_POST
def add_mute(request: ReaderRequest) -> HttpResponse:
    if (form := MuteForm(request.POST)).is_valid():
        try:
            form.save(request.user)
            return redirect("interests")
        except ValidationError as error:
            form.add_error("text", error)
    return _page(request, mute_form=form)


@require_POST
def remove_mute(request: ReaderRequest, pk: int) -> HttpResponse:
    request.user.mutes.filter(pk=pk).delete()
    return redirect("interests")


@require_POST
def save_topics(request: ReaderRequest) -> HttpResponse:
    if (form := TopicsForm(request.POST)).is_valid():
        profile.set_topics(request.user, form.cleaned_data["topics"])
        messages.success(request, _("Your topics are saved."))
    return redirect("interests")


@require_POST
def remove(request: ReaderRequest) -> HttpResponse:
    if (form := OneKeywordForm(request.POST)).is_valid():
        profile.remove_keyword(request.user, form.cleaned_data["keyword"])
    return redirect("interests")


@require_POST
def restore(request: ReaderRequest) -> HttpResponse:
    if (form := OneKeywordForm(request.POST)).is_valid():
        try:
            profile.restore_keyword(request.user, form.cleaned_data["keyword"])
        except ValidationError as error:
            messages.error(request, error.messages[0])
    return redirect("interests")


def _page(request: ReaderRequest, **bound_forms: Form) -> HttpResponse:
    reader = request.user
    context = {
        "keywords_form": KeywordsForm(),
        "topics_form": TopicsForm(initial={"topics": profile.chosen_topics(reader)}),
        "mute_form": MuteForm(),
        "keywords": profile.keywords_of(reader),
        "mix": profile.topic_mix(reader),
        "mutes": mutes_of(reader),
        "source_names": sorted({item.name for item in shelf_of(reader)}),
    }
    return render(request, "interests.html", context | bound_forms)
