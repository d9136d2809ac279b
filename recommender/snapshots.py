"""A reader's stated interests as plain data with no row ids: for undo, export and import."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.form_fields import MomentField
from accounts.models import User
from aggregator.topics import Topic
from reading.models import Mute
from recommender.models import MAX_KEYWORD_LENGTH, MAX_KEYWORDS, ChosenTopic, Keyword
from recommender.phrases import keyword_key
from stories.muting import MOST_MUTES, mutes_of

MOST_STORED_KEYWORDS = 10 * MAX_KEYWORDS  # with the removed


class _TopicRow(forms.Form):
    topic = forms.ChoiceField(choices=Topic.choices)


class _KeywordRow(forms.Form):
    text = forms.CharField(max_length=MAX_KEYWORD_LENGTH)
    typed = forms.BooleanField(required=False)
    removed = forms.BooleanField(required=False)
    level = forms.TypedChoiceField(choices=Keyword.Level.choices, coerce=int)


class _MuteRow(forms.Form):
    kind = forms.ChoiceField(choices=Mute.Kind.choices)
    value = forms.CharField(max_length=600, strip=False)
    label = forms.CharField(max_length=300)
    until = MomentField(required=False)


def snapshot(reader: User) -> dict[str, Any]:
    """Lists run oldest first."""
    keywords = Keyword.objects.filter(reader=reader).order_by("changed_at", "pk")
    mutes = mutes_of(reader).order_by("pk").values(*_MuteRow.base_fields)
    return {
        "topics": sorted(ChosenTopic.objects.filter(reader=reader).values_list("topic", flat=True)),
        "keywords": list(keywords.values(*_KeywordRow.base_fields)),
        "mutes": [{**mute, "until": _written(mute["until"])} for mute in mutes],
        "learning_reset_at": _written(reader.learning_reset_at),
    }


@transaction.atomic
def restore(reader: User, state: Mapping[str, Any]) -> None:
    """Replaces what the reader has. `state` may come from a file: a bad one raises ValidationError."""
    try:
        topics = _cleaned([{"topic": topic} for topic in state["topics"]], _TopicRow, len(Topic))
        keywords = _cleaned(state["keywords"], _KeywordRow, MOST_STORED_KEYWORDS)
        mutes = _cleaned(state["mutes"], _MuteRow, MOST_MUTES)
        reset_at = MomentField(required=False).clean(state["learning_reset_at"])
        if sum(not row["removed"] for row in keywords) > MAX_KEYWORDS:
            raise ValueError
        if any(row["kind"] == Mute.Kind.TOPIC and row["value"] not in Topic.values for row in mutes):
            raise ValueError
    except (AttributeError, KeyError, TypeError, ValueError, ValidationError):
        raise ValidationError(_("Those interests could not be read.")) from None

    for model in (ChosenTopic, Keyword, Mute):
        model.objects.filter(reader=reader).delete()
    ChosenTopic.objects.bulk_create(
        (ChosenTopic(reader=reader, **row) for row in topics), ignore_conflicts=True
    )
    Keyword.objects.bulk_create(
        (Keyword(reader=reader, key=keyword_key(row["text"]), **row) for row in keywords),
        ignore_conflicts=True,
    )
    Mute.objects.bulk_create((Mute(reader=reader, **row) for row in mutes), ignore_conflicts=True)
    reader.learning_reset_at = reset_at and min(reset_at, timezone.now())
    reader.save(update_fields=["learning_reset_at"])


def _cleaned(rows: list[dict[str, Any]], form: type[forms.Form], most: int) -> list[dict[str, Any]]:
    bound = [form(row) for row in rows[: most + 1]]
    if len(bound) > most or not all(each.is_valid() for each in bound):
        raise ValueError
    return [each.cleaned_data for each in bound]


def _written(time: datetime | None) -> str | None:
    return time.isoformat() if time else None
