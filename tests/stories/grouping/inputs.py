"""Articles for `pnfs group` and for `place`."""

from collections import Counter

from language.document import tokenise
from stories.grouping.member import HOUSE, Member
from stories.grouping.sketch import sketch_of
from stories.grouping.wording import wording_of
from summarizer.terms.vector import term_id
from tests.stories.reports import COLUMN


def row(report, source="", day=1, **fields):
    published = f"2001-03-{day:02}T09:00:00Z"
    return {"title": report[0], "text": report[1], "source": source, "published": published} | fields


def column(*figures):
    return COLUMN[0], COLUMN[1].format(*figures)


def pattern(labels):
    """Equal labels get the same letter: "aab"."""
    labels = list(labels)
    return "".join(chr(ord("a") + list(dict.fromkeys(labels)).index(label)) for label in labels)


def member(number, report, owner=HOUSE, day=0.0, address=None):
    document = tokenise(*report, "en")
    weights = Counter(term_id(token.term) for token in document.content_words)
    sketch, wording = sketch_of(document, weights), wording_of(document, weights)
    key = str(address or -number)
    return Member(number, sketch, wording, b"", b"", "en", str(number), day, key, key, owner)
