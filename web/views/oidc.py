"""Signing in through an OpenID Connect provider. Only the provider's subject ever finds an account."""

import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import invitations
from accounts.models import Identity, User
from web.access import ReaderRequest
from web.joining_forms import WelcomeForm

NEWCOMER = "oidc_newcomer"  # in the session, between the provider's answer and the welcome form
TIME_TO_JOIN = 3600  # seconds


def errand_of(request: HttpRequest) -> dict[str, Any]:
    """What to remember while the browser is at the provider."""
    after = request.POST.get("next", "")
    return {
        "next": after if url_has_allowed_host_and_scheme(after, {request.get_host()}) else reverse("home"),
        "invitation": request.POST.get("invitation", "")[:100],
        "connect": request.user.pk if "connect" in request.POST else None,
    }


def arrive(request: HttpRequest, subject: str, suggested: dict[str, str], errand: dict) -> HttpResponse:
    """The provider has vouched for `subject`."""
    if errand["connect"]:
        return _connect(request, subject) if errand["connect"] == request.user.pk else failed(request)
    reader = User.objects.filter(
        identity__issuer=settings.PNFS_OIDC_ISSUER, identity__subject=subject
    ).first()
    if not reader:
        request.session.cycle_key()
        request.session[NEWCOMER] = {
            "subject": subject,
            "suggested": suggested,
            "invitation": errand["invitation"],
            "until": time.time() + TIME_TO_JOIN,
        }
        return redirect("oidc_welcome")
    if not reader.is_active:
        messages.error(request, _("That account is deactivated. Ask the site’s admin."))
        return redirect("login")
    login(request, reader)
    return HttpResponseRedirect(errand["next"])


def failed(request: HttpRequest) -> HttpResponse:
    news = _("Signing in with %s did not go through. Try again, or ask the site’s admin.")
    messages.error(request, news % settings.PNFS_OIDC_NAME)
    return redirect("settings" if request.user.is_authenticated else "login")


@login_not_required
def welcome(request: HttpRequest) -> HttpResponse:
    newcomer = request.session.get(NEWCOMER)
    if not newcomer or newcomer["until"] < time.time():
        return redirect("login")
    if not invitations.may_register(token := newcomer["invitation"]):
        return render(request, "accounts/oidc_welcome.html", status=403)
    form = WelcomeForm(request.POST or None, initial=newcomer["suggested"])
    if not form.is_valid():
        return render(request, "accounts/oidc_welcome.html", {"form": form})
    with suppress(IntegrityError), transaction.atomic():
        if not token or invitations.use_up(token):
            reader = form.create_reader()
            Identity.objects.create(
                reader=reader, issuer=settings.PNFS_OIDC_ISSUER, subject=newcomer["subject"]
            )
            del request.session[NEWCOMER]
            login(request, reader)
            return redirect("home")
    messages.warning(request, _("That name or link has just been taken. If that was you, sign in."))
    return redirect("login")


@require_POST
def disconnect(request: ReaderRequest) -> HttpResponse:
    if request.user.has_usable_password():
        Identity.objects.filter(reader=request.user).delete()
        messages.success(request, _("%s is disconnected.") % settings.PNFS_OIDC_NAME)
    else:
        messages.error(request, _("Choose a password first, or you could not sign in again."))
    return redirect("settings")


def _connect(request: HttpRequest, subject: str) -> HttpResponse:
    identity = {"issuer": settings.PNFS_OIDC_ISSUER, "subject": subject}
    try:
        Identity.objects.update_or_create(reader=request.user, defaults=identity)
        messages.success(request, _("%s is connected.") % settings.PNFS_OIDC_NAME)
    except IntegrityError:
        messages.error(
            request, _("That %s account belongs to another reader here.") % settings.PNFS_OIDC_NAME
        )
    return redirect("settings")
