"""Has Django draw every form with the site's own templates."""

from html import escape
from typing import Any

from django.forms import BoundField, Select, Widget
from django.forms.renderers import TemplatesSetting
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString


class FocusingField(BoundField):
    """Has a refused form open at the first field to mend, which might otherwise be off the screen."""

    def build_widget_attrs(self, attrs: dict[str, Any], widget: Widget | None = None) -> dict[str, Any]:
        attrs = super().build_widget_attrs(attrs, widget)
        if self.form.errors and (refused := [each for each in self.form.visible_fields() if each.errors]):
            attrs["autofocus"] = self is refused[0]
        return attrs


class PlainSelect(Select):
    """For choices with no groups. Django's own draws two templates for each, and feeds come in hundreds."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or [""]
        option = '<option value="{}"{}>{}</option>'.format
        rows = ((str(key), str(label)) for key, label in self.choices)
        drawn = (option(escape(key), " selected" * (key in chosen), escape(label)) for key, label in rows)
        options = SafeString("".join(drawn))
        return format_html(
            '<select name="{}"{}>{}</select>', name, flatatt(self.attrs | (attrs or {})), options
        )


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = FocusingField
