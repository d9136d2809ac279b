"""Reads an uploaded file: this site's export, or another reader's starred items."""

import gzip
import json
import zlib

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from aggregator.fetcher import MEGABYTE
from web.reader_data.records import FORMAT, VERSION, Export
from web.reader_data.starred import Starred, read_starred

SIZE_LIMIT, UNPACKED_LIMIT = 50 * MEGABYTE, 200 * MEGABYTE
GZIP, ZIP = b"\x1f\x8b", b"PK"


class Heading(msgspec.Struct):
    format: str = ""
    version: int | str = 0


def read_file(content: bytes) -> Export | Starred:
    """Raises ValidationError, which says what is wrong and where."""
    if len(content) > SIZE_LIMIT:
        raise ValidationError(_("The file is larger than the limit of %g MB.") % (SIZE_LIMIT / MEGABYTE))
    if content.startswith(ZIP):
        raise ValidationError(_("That is a zip archive. Unpack it, and choose the JSON file inside."))
    try:
        content = _unpacked(content) if content.startswith(GZIP) else content
        text = content.decode(json.detect_encoding(content))
        heading = msgspec.json.decode(text, type=Heading | list[msgspec.Raw])
        if isinstance(heading, list) or heading.format != FORMAT:
            return read_starred(text)
        if heading.version != VERSION:
            raise ValidationError(_("The file is from another version of PNFS. Update this site first."))
        return msgspec.json.decode(text, type=Export)
    except (msgspec.DecodeError, UnicodeError, RecursionError, zlib.error) as error:
        news = _("That cannot be read as a PNFS export or as starred items: %s")
        raise ValidationError(news % str(error)[:300]) from None


def packed(export: Export) -> bytes:
    return gzip.compress(msgspec.json.encode(export), compresslevel=6)


def _unpacked(content: bytes) -> bytes:
    unpacked = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16).decompress(content, UNPACKED_LIMIT + 1)
    if len(unpacked) > UNPACKED_LIMIT:
        raise ValidationError(_("The file unpacks to over the limit of %g MB.") % (UNPACKED_LIMIT / MEGABYTE))
    return unpacked
