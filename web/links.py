from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def back(request: HttpRequest, anchor: str = "") -> HttpResponseRedirect:
    """To the page that the form was on."""
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    return HttpResponseRedirect((page if is_ours else reverse("home")) + (anchor and f"#{anchor}"))
