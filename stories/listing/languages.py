"""The languages that a reader reads.

Only those that they ticked hide anything. With none ticked, a guess chooses among a story's reports.
"""

from collections import Counter
from collections.abc import Collection, Iterable

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.db.models import QuerySet
from django.utils import translation

from accounts.models import Reader, User
from database.prepared import prepared
from reading.models import Click

LATEST_CLICKS = 100
LEAST_SHARE = 0.1  # of the clicks in the language that they open most


def ticked_by(reader: Reader) -> list[str]:
    return reader.languages if isinstance(reader, User) else []


def read_by(reader: Reader) -> set[str]:
    """Those that they ticked, or else those that they often open. The interface's counts as one click."""
    if ticked := ticked_by(reader):
        return set(ticked)
    counts = Counter([(translation.get_language() or settings.LANGUAGE_CODE).partition("-")[0]])
    if isinstance(reader, User):
        counts.update(_lately_opened(reader))
    return {lang for lang, count in counts.items() if count >= LEAST_SHARE * max(counts.values())}


@prepared
def _lately_opened(reader: User) -> QuerySet[Click, str]:
    clicks = Click.objects.filter(reader=reader.pk).order_by("-at", "-pk")
    return clicks.values_list("article__lang", flat=True)[:LATEST_CLICKS]


def in_order(langs: Iterable[str], read: Collection[str]) -> list[str]:
    """Takes the language of each report. Those that are `read` come first, and then the commoner."""
    counts = Counter(langs)
    return sorted(counts, key=lambda lang: (lang not in read, -counts[lang], lang))


def name_of(lang: str) -> str:
    """As its speakers write it."""
    return "中文" if lang == "zh" else str(LANG_INFO.get(lang, {}).get("name_local") or lang)
