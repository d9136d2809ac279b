"""Taking one's data away, bringing it in, and deleting it."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import throttle
from accounts.forms import TOO_MANY_TRIES, TypedNameForm, TypedPasswordForm
from pipeline.erasing import erase
from web.access import ReaderRequest
from web.reader_data.exporting import export_of
from web.reader_data.files import packed, read_file
from web.reader_data.importing import import_into


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("File to import"), help_text=gettext_lazy("A .json.gz or .json file, up to 50 MB.")
    )


def your_data(request: ReaderRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    report = None
    if form.is_valid():
        try:
            if not throttle.try_now(throttle.import_limits(request.user.pk)):
                raise ValidationError(TOO_MANY_TRIES)
            report = import_into(request.user, read_file(form.cleaned_data["file"].read()))
            request.user.refresh_from_db()  # the page shows in the imported theme
        except ValidationError as error:
            form.add_error("file", error.messages)
    return render(request, "data/your_data.html", {"form": form, "report": report})


@require_safe
@never_cache
def export(request: ReaderRequest) -> HttpResponse:
    response = HttpResponse(packed(export_of(request.user)), "application/gzip")
    response["Content-Disposition"] = f'attachment; filename="pnfs-{timezone.localdate()}.json.gz"'
    return response


def delete_account(request: ReaderRequest) -> HttpResponse:
    reader, data = request.user, request.POST if request.method == "POST" else None
    form = (
        TypedPasswordForm(reader, request.META["REMOTE_ADDR"], data)
        if reader.has_usable_password()
        else TypedNameForm(reader, data)
    )
    if form.is_valid():
        try:
            erase(reader)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    return render(request, "data/delete_account.html", {"form": form})
