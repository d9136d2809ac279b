"""An article's keyphrases: its noun phrases, ranked by their words."""

from collections.abc import Mapping
from heapq import nlargest
from itertools import groupby

from language.document import Document
from language.tokens import Tag

KEYPHRASES = 10
PHRASE_TAGS = {Tag.NOUN, Tag.PROPER_NOUN, Tag.ADJECTIVE, Tag.UNKNOWN}


def keyphrases_of(document: Document, tf_idf: Mapping[str, float]) -> list[str]:
    """As written, best first."""
    written: dict[tuple[str, ...], str] = {}
    for sentence in (*document.sentences, document.title):
        for is_phrase, run in groupby(sentence.tokens, lambda t: t.is_content and t.tag in PHRASE_TAGS):
            if is_phrase:
                tokens = list(run)[-3:]
                terms = tuple(token.term for token in tokens)
                written.setdefault(terms, sentence.text[tokens[0].start : tokens[-1].end])
    return [
        written[terms] for terms in nlargest(KEYPHRASES, written, lambda terms: sum(tf_idf[t] for t in terms))
    ]
