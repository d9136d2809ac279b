"""The words that may become keywords, with their weights before any chain is built."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nlargest

from language.document import Document
from language.tokens import Tag, Token

CANDIDATES = 30
TAG_WEIGHTS = {
    Tag.NOUN: 1.0,
    Tag.PROPER_NOUN: 1.0,
    Tag.UNKNOWN: 0.7,
    Tag.VERB: 0.6,
    Tag.PARTICIPLE: 0.6,
    Tag.ADJECTIVE: 0.6,
}
TITLE_BONUS = 0.5
LEAD_BONUS = 0.5  # for the first word; it halves after LEAD_WORDS content words
LEAD_WORDS = 30
FREQUENCY_POWER = 0.3  # sublinear TF suits comparing articles, but undersells what one article repeats
ONE_CHARACTER_WEIGHT = 0.4  # in Chinese and Japanese, mostly a piece of a word that the dictionary lacks


@dataclass(frozen=True, slots=True)
class Candidate:
    term: str
    word: str  # as written
    lemma: str
    tag: Tag
    sentences: frozenset[int]  # those that have it; 0 is the title
    weight: float


def candidates_of(document: Document, tf_idf: Mapping[str, float]) -> list[Candidate]:
    """The best words by TF-IDF, word class and position, best first."""
    uses: dict[str, list[Token]] = defaultdict(list)
    sentences: dict[str, set[int]] = defaultdict(set)
    first_seen: dict[str, int] = {}
    words_seen = 0
    for number, sentence in enumerate((document.title, *document.sentences)):
        for token in sentence.tokens:
            if token.is_content and token.tag in TAG_WEIGHTS:
                uses[token.term].append(token)
                sentences[token.term].add(number)
                if number:
                    first_seen.setdefault(token.term, words_seen)
                    words_seen += 1

    def weight(term: str) -> float:
        tokens = uses[term]
        word_class = sum([TAG_WEIGHTS[token.tag] for token in tokens]) / len(tokens)
        length = ONE_CHARACTER_WEIGHT if len(term) == 1 else 1
        lead = LEAD_BONUS / (1 + first_seen.get(term, math.inf) / LEAD_WORDS)
        position = 1 + lead + TITLE_BONUS * (0 in sentences[term])
        return tf_idf[term] * math.pow(len(tokens), FREQUENCY_POWER) * word_class * length * position

    weights = {term: weight(term) for term in uses}
    candidates = []
    for term in nlargest(CANDIDATES, weights, key=weights.__getitem__):
        # A headline's capitals and tags are the least reliable.
        in_text = [token for token in uses[term] if token not in document.title.tokens]
        token = _typical(in_text or uses[term])
        candidates.append(
            Candidate(term, token.text, token.lemma, token.tag, frozenset(sentences[term]), weights[term])
        )
    return candidates


def _typical(tokens: list[Token]) -> Token:
    """The use to show: the dictionary form if the text has it, else the commonest, else the shortest."""
    if len(tokens) == 1:
        return tokens[0]
    forms = Counter(token.text for token in tokens)
    return max(
        tokens,
        key=lambda token: (
            token.text.lower() == token.lemma,
            forms[token.text],
            -len(token.text),
            token.text.islower(),
        ),
    )
