from datetime import datetime
from typing import Any

from django import forms


class MomentField(forms.DateTimeField):
    """A time that every database can store, in any zone."""

    def validate(self, value: Any) -> None:
        super().validate(value)
        if isinstance(value, datetime) and not 1970 <= value.year <= 9000:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
