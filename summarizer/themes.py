"""Lexical chains as a reader sees them."""

from collections import defaultdict
from typing import TypedDict

from language.document import Document
from summarizer.klc import Keyword


class Theme(TypedDict):
    words: list[str]  # to show, best first
    forms: list[str]  # every way in which the article writes them, to highlight


def themes_of(document: Document, chains: list[list[Keyword]]) -> list[Theme]:
    forms: dict[str, dict[str, None]] = defaultdict(dict)
    for token in document.content_words():
        forms[token.term][token.text] = None
    return [
        Theme(
            words=[word.word for word in chain], forms=[form for word in chain for form in forms[word.term]]
        )
        for chain in chains
    ]
