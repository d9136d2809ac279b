import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from aggregator.topics import Topic
from recommender.interests import clean_keyword


class TopicsField(forms.MultipleChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.CheckboxSelectMultiple(attrs={"class": "choices"})
        super().__init__(choices=Topic.choices, widget=widget, required=False, **kwargs)


class KeywordsField(forms.CharField):
    """Keywords with commas between them, in any script's commas."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput(attrs={"dir": "auto", "placeholder": _("solar power, chess, Lisbon")})
        super().__init__(max_length=1000, widget=widget, **kwargs)

    def clean(self, value: Any) -> list[str]:
        keywords = [
            clean_keyword(part) for part in re.split(r"[,;，、；،\n]", super().clean(value)) if part.strip()
        ]
        if self.required and not keywords:
            raise forms.ValidationError(self.error_messages["required"], code="required")
        return keywords


class TopicsForm(forms.Form):
    topics = TopicsField(label=_("Topics that you want to see"))


class KeywordsForm(forms.Form):
    keywords = KeywordsField(
        label=_("Add keywords"), help_text=_("Put commas between them. Any language works.")
    )


class OneKeywordForm(forms.Form):
    keyword = forms.CharField()

    def clean_keyword(self) -> str:
        return clean_keyword(self.cleaned_data["keyword"])
