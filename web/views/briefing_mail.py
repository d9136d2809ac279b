"""Asking for the briefing by mail, confirming the address, and unsubscribing."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from aggregator.links import origin_of
from reading.models import BriefingMail
from web.access import ReaderRequest
from web.briefing_mail import letters
from web.briefing_mail.forms import BriefingMailForm
from web.briefing_mail.schedule import due_at
from web.mail import CONFIRM_WITHIN, ask_to_confirm


def choose(request: ReaderRequest) -> HttpResponse:
    if not settings.PNFS_MAIL_URL:
        raise Http404
    reader = request.user
    mail = BriefingMail.objects.filter(reader=reader).first() or BriefingMail(reader=reader)
    now, is_active = timezone.now(), mail.is_on and mail.is_confirmed
    is_owed, is_claimed = is_active and due_at(mail) <= now, is_active and mail.claimed_until > now
    context = {
        "next_at": is_active and max(due_at(mail), mail.claimed_until, now),
        "awaits_retry": is_owed and is_claimed,
        "is_waiting": mail.is_on and not mail.is_confirmed,
    }
    form = BriefingMailForm(request.POST or None, instance=mail)
    if form.is_valid():
        changes = form.cleaned_data | {"origin": origin_of(request)}
        # A new schedule starts from now, unless a mail is still to go under the old one.
        if not (is_owed or is_claimed):
            changes["settled_at"] = now
        mail, _is_new = BriefingMail.objects.update_or_create(reader=reader, defaults=changes)
        if mail.is_on and not mail.is_confirmed:
            ask_to_confirm(request, letters.confirmation(mail))
        else:
            messages.success(request, _("Your settings are saved."))
        return redirect("briefing_mail")
    return render(request, "briefing/mail.html", context | {"form": form})


@login_not_required
def confirm(request: HttpRequest, token: str, template: str = "briefing/confirm.html") -> HttpResponse:
    """Confirms the address for the briefing and alerts. It takes a button, as mail scanners open links."""
    try:
        pk, address = letters.confirmation_signer.unsign_object(token, max_age=CONFIRM_WITHIN)
        mail = BriefingMail.objects.get(pk=pk, reader__email=address)
    except (BadSignature, BriefingMail.DoesNotExist):
        return render(request, template, status=404)
    if request.method == "POST" and not mail.is_confirmed:
        mail.confirmed_address, mail.settled_at = address, timezone.now()
        mail.save(update_fields=["confirmed_address", "settled_at"])
    return render(request, template, {"mail": mail, "address": address})


@csrf_exempt  # a mail provider posts here with no cookie (RFC 8058), and the token is the proof
@login_not_required
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        mail = BriefingMail.objects.filter(pk=letters.unsubscribe_signer.unsign(token))
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":
        mail.update(frequency=BriefingMail.Frequency.NEVER)
    return render(request, "briefing/unsubscribe.html", {"is_on": any(each.is_on for each in mail)})
