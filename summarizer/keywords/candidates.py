"""Picks and weighs the words that may become keywords (steps 2 and 3 of KLC)."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from language.document import Document
from language.phrases import grammar_for
from language.tokens import PROPER_NOUN, Tag, Token

CANDIDATES = 30
CANDIDATE_TAGS = {Tag.NOUN, Tag.PROPER_NOUN, Tag.VERB, Tag.PARTICIPLE, Tag.ADJECTIVE, Tag.UNKNOWN}
LEAD_WORDS = 30  # the lead's bonus halves after this many words
FREQUENCY_POWER = 0.3  # sublinear TF suits comparing articles, but undersells what one article repeats
NAME_OPENER = 0.5  # "Angela" and "San" say less than the words after them
ONE_CHARACTER = 0.2  # in Chinese and Japanese, mostly a piece of a word that the dictionary lacks


@dataclass(frozen=True)
class Factors:
    """What a word's TF-IDF is multiplied by. A common noun late in the text has 1."""

    title: float = 2.0
    lead: float = 3.0
    name: float = 1.0
    other_class: float = 0.6  # verbs, adjectives and untagged words
    length_power: float = 0.0  # long words tend to be specific


FACTORS = {
    "en": Factors(title=1.5, lead=4.0, name=0.8, other_class=0.8, length_power=0.75),
    "ja": Factors(other_class=0.2),
    "ru": Factors(name=1.5, other_class=0.2),
    "zh": Factors(title=10.0, lead=2.0),
}


class Candidate(NamedTuple):
    term: str
    word: str  # to show
    lemma: str
    tag: Tag
    sentences: frozenset[int]  # those that have it; 0 is the title
    weight: float


@dataclass(slots=True)
class _Uses:
    tokens: list[Token]
    sentences: list[int]  # one for each token
    words_before: float = math.inf  # how many words come before its first use in the text
    opens_names: int = 0
    word_class: float = 0  # the sum of its tokens' factors


def candidates_of(document: Document, tf_idf: Mapping[str, float]) -> list[Candidate]:
    """The best words by TF-IDF, word class and position, best first."""
    factors = FACTORS.get(document.lang, Factors())
    uses = _uses_by_term(document, factors)
    weights = {term: tf_idf[term] * _prominence(each, factors) for term, each in uses.items()}
    candidates, grammar = [], grammar_for(document.lang)
    for term in sorted(weights, key=weights.__getitem__, reverse=True)[:CANDIDATES]:
        token, sentences = _typical(uses[term]), frozenset(uses[term].sentences)
        word = grammar.standalone(token.text)
        candidates.append(Candidate(term, word, token.lemma, token.tag, sentences, weights[term]))
    return candidates


def _uses_by_term(document: Document, factors: Factors) -> dict[str, _Uses]:
    by_term: dict[str, _Uses] = {}
    by_tag = dict.fromkeys(CANDIDATE_TAGS, factors.other_class) | {Tag.NOUN: 1, PROPER_NOUN: factors.name}
    words_seen, fillers = 0, grammar_for(document.lang).fillers
    for number, sentence in enumerate((document.title, *document.sentences)):
        for token, following in pairwise([*sentence.tokens, None]):
            if token and token.is_content and token.tag in by_tag and token.lemma not in fillers:
                if uses := by_term.get(token.term):
                    uses.tokens.append(token)
                    uses.sentences.append(number)
                else:
                    uses = by_term[token.term] = _Uses([token], [number])
                uses.word_class += by_tag[token.tag]
                if token.tag is PROPER_NOUN and following and following.tag is PROPER_NOUN:
                    uses.opens_names += 1
                if number:
                    if words_seen < uses.words_before:
                        uses.words_before = words_seen
                    words_seen += 1
    return by_term


def _prominence(uses: _Uses, factors: Factors) -> float:
    count, length = len(uses.tokens), len(uses.tokens[0].text)
    return (
        math.pow(count, FREQUENCY_POWER)
        * (uses.word_class / count)
        * (factors.title if uses.sentences[0] == 0 else 1)
        * (1 + (factors.lead - 1) / (1 + uses.words_before / LEAD_WORDS))
        * (1 - (1 - NAME_OPENER) * uses.opens_names / count)
        * (ONE_CHARACTER if length == 1 else math.pow(length, factors.length_power))
    )


def _typical(uses: _Uses) -> Token:
    """The use to show: the dictionary form if the text has it, else the commonest, else the shortest."""
    # A headline's capitals and tags are the least reliable.
    tokens = uses.tokens[uses.sentences.count(0) :] or uses.tokens
    if all(token.text == tokens[0].text for token in tokens):
        return tokens[0]
    forms = Counter([token.text for token in tokens])
    return max(
        tokens,
        key=lambda token: (
            token.text.lower() == token.lemma,
            forms[token.text],
            -len(token.text),
            token.text.islower(),
        ),
    )
