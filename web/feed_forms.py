from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from aggregator.addresses import LONGEST_ADDRESS, typed_address
from aggregator.opml import NotOpml, Outline, read_opml_file
from aggregator.topics import Topic

HOUSE_HELP = _(
    "Every reader gets a house feed, and visitors see its headlines. Otherwise it is private to you."
)


class OpmlField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Outline]:
        file = super().clean(data, initial)
        try:
            return read_opml_file(file) if file else []
        except NotOpml as error:
            raise forms.ValidationError(str(error)) from None


class StarterLanguagesField(forms.MultipleChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            label=_("Languages of the starter list"),
            choices=[
                ("en", "English"),
                ("zh", "中文"),
                ("ja", "日本語"),
                ("ru", "Русский"),
                ("ar", "العربية"),
            ],
            initial=["en"],
            widget=forms.CheckboxSelectMultiple(attrs={"class": "choices"}),
            **kwargs,
        )


class OwnFeedsForm(forms.Form):
    """Only an admin is offered the house."""

    house_fields = ("house", "topic")

    def __init__(self, reader: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.reader = reader
        if not reader.is_superuser:
            self.fields = {
                name: field for name, field in self.fields.items() if name not in self.house_fields
            }

    @property
    def subscriber(self) -> User | None:
        return None if self.cleaned_data.get("house") else self.reader


class AddFeedForm(OwnFeedsForm):
    url = forms.CharField(
        label=_("Feed address"),
        max_length=LONGEST_ADDRESS,
        widget=forms.TextInput(attrs={"inputmode": "url", "placeholder": "https://example.org/feed"}),
    )
    house = forms.BooleanField(label=_("Make it a house feed"), required=False, help_text=HOUSE_HELP)
    topic = forms.ChoiceField(
        label=_("House feed's topic"), choices=[("", _("Mixed")), *Topic.choices], required=False
    )

    def clean_url(self) -> str:
        if not (url := typed_address(self.cleaned_data["url"])):
            raise forms.ValidationError(_("Enter an http or https address."))
        return url


class ImportForm(OwnFeedsForm):
    opml = OpmlField(label=_("OPML file"), help_text=_("Other feed readers export one."))
    house = forms.BooleanField(label=_("Make them house feeds"), required=False)


class StarterForm(forms.Form):
    languages = StarterLanguagesField()
