from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from reading.models import BriefingMail


class BriefingMailForm(forms.ModelForm):
    email = forms.EmailField(
        label=_("Email address"),
        max_length=254,
        required=False,
        help_text=_("Your account’s address. A new one gets a link to confirm it first."),
    )

    class Meta:
        model = BriefingMail
        fields = ("frequency", "weekday", "hour")
        widgets = {"frequency": forms.RadioSelect({"class": "choices"})}

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if cleaned.get("email") == "" and cleaned.get("frequency") != BriefingMail.Frequency.NEVER:
            self.add_error("email", _("Give the address to send it to."))
        return cleaned
