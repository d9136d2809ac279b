"""Builds the API from its resources, with its documentation page and OpenAPI schema."""

import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, re_path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from api.v1 import (
    alerts,
    articles,
    clicks,
    following,
    highlights,
    interests,
    mutes,
    recommendations,
    search,
    stories,
    subscriptions,
    summaries,
    tags,
    watches,
)
from api.v1.access import REQUESTS_A_MINUTE, AppPassword
from api.v1.errors import ErrorOut, answer, refusal
from api.v1.guards import LARGEST_BODY, View, as_the_reader_asked, outside_the_session

DESCRIPTION = f"""What the pages do, as JSON. The bearer token is an app password, made in Settings.

A reader may make {REQUESTS_A_MINUTE} requests a minute, each of up to {LARGEST_BODY:,} bytes,
and have {summaries.TEXTS_A_MINUTE} texts summarised. A 429 says in `Retry-After` how many seconds to wait."""

# Swagger UI's stylesheet has its icons inline.
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """With the refusal that any operation may give."""
        schema = super().get_openapi_schema(**options)
        shape = ErrorOut.model_json_schema(ref_template="#/components/schemas/{model}")
        schema["components"]["schemas"] |= shape.pop("$defs") | {"ErrorOut": shape}
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorOut"}}}
        for path in schema["paths"].values():
            for operation in path.values():
                operation["responses"]["4XX"] = {"description": "Refused", "content": content}
        return schema


class OwnSwagger(Swagger):
    """Served from here. Its parent would turn to a CDN, as django-ninja is not an installed app."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        options = {**self.settings, "url": self.get_openapi_url(api, kwargs)}
        return render(request, self.template, {"swagger_settings": json.dumps(options), "api": api})


def _documentation(view: View) -> View:
    @require_safe
    def page(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response["Content-Security-Policy"] = PAGE_POLICY
        return response

    return page


def _no_such_address(request: HttpRequest) -> HttpResponse:
    return refusal(404, _("The API has no such address. /api/v1/docs lists them."))


api = Api(
    title="PNFS",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    auth=AppPassword(),
    docs=OwnSwagger(),
    docs_decorator=_documentation,
)
api.add_decorator(as_the_reader_asked, mode="operation")
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, answer)
for resource in (
    recommendations,
    articles,
    tags,
    highlights,
    stories,
    search,
    watches,
    following,
    clicks,
    interests,
    mutes,
    alerts,
    subscriptions,
    summaries,
):
    api.add_router("", resource.router)

app_name = "api"
urlpatterns = [each for each in api.urls[0] if isinstance(each, URLPattern) and each.name != "api-root"]
urlpatterns += [re_path(r"^$", _no_such_address, name="api-root"), re_path(r"", _no_such_address)]
for pattern in urlpatterns:
    pattern.callback = outside_the_session(pattern.callback)
