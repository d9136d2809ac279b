"""Addresses that the site hands out."""

from django.conf import settings
from django.core.signing import Signer
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

picture_signer = Signer(salt="pictures")


def absolute(request: HttpRequest, path: str) -> str:
    return f"{settings.PNFS_URL}{path}" if settings.PNFS_URL else request.build_absolute_uri(path)


def picture_address(url: str, width: int) -> str:
    """Signed, so that the site fetches only pictures that it has shown."""
    return reverse("picture", args=[picture_signer.sign_object([url, width])])


def back(request: HttpRequest, anchor: str = "") -> HttpResponseRedirect:
    """To the page that the form was on."""
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    return HttpResponseRedirect((page if is_ours else reverse("home")) + (anchor and f"#{anchor}"))
