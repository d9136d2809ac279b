"""The admin's page of readers and invitations."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Invitation, User
from aggregator.plain_text import one_line
from web.access import ReaderRequest, admin_only
from web.links import absolute


@admin_only
def people(request: ReaderRequest, link: str = "", link_label: str = "") -> HttpResponse:
    context = {
        "readers": User.objects.order_by("username"),
        "invitations": Invitation.objects.open().filter(for_admin=False).order_by("expires_at"),
        "signup": settings.PNFS_SIGNUP,
        "link": link and absolute(request, link),
        "link_label": link_label,
    }
    return render(request, "accounts/people.html", context)


@admin_only
@require_POST
def invite(request: ReaderRequest) -> HttpResponse:
    token = Invitation.objects.issue(note=one_line(request.POST.get("note", ""), 100))
    label = _("Send this invitation. It works once, within 7 days, and is not shown again.")
    return people(request, link=reverse("invitation", args=[token]), link_label=label)


@admin_only
@require_POST
def withdraw(request: ReaderRequest, pk: int) -> HttpResponse:
    Invitation.objects.filter(pk=pk).delete()
    return redirect("people")


@admin_only
@require_POST
def reset_link(request: ReaderRequest, pk: int) -> HttpResponse:
    reader = get_object_or_404(User, pk=pk)
    parts = [urlsafe_base64_encode(str(reader.pk).encode()), default_token_generator.make_token(reader)]
    label = _("Send this link to %s to choose a new password. It works once, within 3 days.") % reader
    return people(request, link=reverse("password_reset_confirm", args=parts), link_label=label)
