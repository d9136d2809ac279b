"""A mind map on a page, and as a download."""

from django.http import Http404, HttpResponse
from django.utils.safestring import SafeString, mark_safe

from summarizer.mind_map import MindMap, to_markdown, to_svg


def drawings(mind_map: MindMap, lang: str) -> dict[str, SafeString]:
    if not mind_map.branches:
        return {}
    return {
        layout: mark_safe(to_svg(mind_map, lang, narrow=layout == "narrow", id_prefix=f"{layout}-"))
        for layout in ("wide", "narrow")
    }


def download(mind_map: MindMap, lang: str, extension: str) -> HttpResponse:
    if extension not in ("svg", "md"):
        raise Http404
    text, kind = (
        (to_svg(mind_map, lang), "image/svg+xml")
        if extension == "svg"
        else (to_markdown(mind_map), "text/markdown")
    )
    headers = {"Content-Disposition": f'attachment; filename="mind-map.{extension}"'}
    return HttpResponse(text, f"{kind}; charset=utf-8", headers=headers)
