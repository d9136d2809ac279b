"""Addresses that the site hands out, in pages and through the APIs."""

from functools import lru_cache

from django.conf import settings
from django.core.signing import Signer
from django.http import HttpRequest
from django.urls import get_script_prefix, reverse

picture_signer = Signer(salt="pictures")
icon_signer = Signer(salt="icons")


def absolute(request: HttpRequest, path: str) -> str:
    return f"{origin_of(request)}{path}"


def origin_of(request: HttpRequest) -> str:
    return str(settings.PNFS_URL) or request.build_absolute_uri("/").rstrip("/")


def address_of(name: str, *arguments: object) -> str:
    """`reverse`, remembered, as a page has hundreds of addresses."""
    if len(arguments) == 1 and isinstance(arguments[0], int):
        before, _number, after = _reversed(get_script_prefix(), name, 0).rpartition("0")
        return f"{before}{arguments[0]}{after}"
    return _reversed(get_script_prefix(), name, *arguments)


@lru_cache(1024)
def _reversed(script_prefix: str, name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


def picture_address(url: str, width: int) -> str:
    """Signed, so that the site fetches only pictures that it has shown."""
    return reverse("picture", args=[picture_signer.sign_object([url, width])])


def icon_address(own_url: str, home_url: str) -> str:
    return reverse("source_icon", args=[icon_signer.sign_object([own_url, home_url])])
