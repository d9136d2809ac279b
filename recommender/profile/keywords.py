"""A reader's keywords: the terms that one stands for in each language, and the articles about it."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from language.terms import terms_of
from recommender.arrays import Floats
from recommender.pool.articles import Content, Texts
from stories.about.matcher import gist_of, person_mark, sought
from summarizer.terms.vector import TermVector, term_id

# A word or two is too little to detect a language from, but the script narrows it down.
# Keys are the first word of a letter's Unicode name; the first script found in a text decides.
_LANGUAGES = {
    "HIRAGANA": ("ja",),
    "KATAKANA": ("ja",),
    "HANGUL": ("ko",),
    "CJK": ("zh", "ja"),
    "CYRILLIC": ("ru", "uk", "bg", "sr"),
    "ARABIC": ("ar", "fa", "ur"),
    "HEBREW": ("he",),
    "GREEK": ("el",),
    "DEVANAGARI": ("hi", "mr", "ne"),
    "THAI": ("th",),
}


MAINLY, IN_PASSING = 1.0, 0.6  # the two strengths of a match
MAIN_WEIGHT, LEADING_TERMS = 0.15, 3

Origin = Literal["typed", "learned"]


@dataclass(frozen=True)
class Interest:
    """A keyword in a reader's profile."""

    text: str
    terms: Mapping[str, tuple[str, ...]]  # by language
    origin: Origin
    level: int = 0  # a Keyword.Level
    weight: float = 1  # 0 to 1, or up to 2 if it was raised
    is_settled: bool = True  # not if it was learned from a single story


def keyword_key(text: str) -> str:
    """The form in which two spellings of a keyword are equal."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def script_languages(text: str) -> tuple[str, ...]:
    """The languages that the text's script suggests, likeliest first. Latin letters suggest none."""
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in keyword_key(text)}
    return next((languages for script, languages in _LANGUAGES.items() if script in scripts), ())


def readings(text: str, read: Collection[str], available: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The text's terms, by language: in the `available` languages of its script, or else in those `read`."""
    languages = [lang for lang in script_languages(text) if lang in available] or read
    return {lang: terms for lang in languages if (terms := _terms(text, lang))}


@lru_cache(maxsize=10_000)
def _terms(text: str, lang: str) -> tuple[str, ...]:
    return tuple(terms_of(text, lang))


def matches(texts: Texts, keywords: Sequence[Interest]) -> Floats:
    """How far each article (a row) is about each keyword (a column): 0, `IN_PASSING` or `MAINLY`.

    `stories.about` decides whether it is at all. The headline, or the weight of the keyword, says how far.
    """
    gists = [content.gist for content in texts.contents]
    found = np.zeros((len(gists), len(keywords)))
    for column, keyword in enumerate(keywords):
        for row in sought(keyword.text, keyword.terms).among(gists):
            found[row, column] = _strength(texts.contents[row], keyword)
    return found


def mainly_about(contents: Iterable[Content], keyword: Interest) -> Iterator[int]:
    """The positions of those that are, each worked out only when it is asked for."""
    needles = sought(keyword.text, keyword.terms).needles
    for row, content in enumerate(contents):
        if any(map(content.gist.__contains__, needles)) and _strength(content, keyword) == MAINLY:
            yield row


def _strength(content: Content, keyword: Interest) -> float:
    """Of an article that is about the keyword. One that names a person goes on by their surname."""
    is_person = bool(mark := person_mark(keyword.text)) and mark in content.gist
    called = keyword.text.split()[-1] if is_person else keyword.text
    if sought(called, keyword.terms).is_in(_headline_gist(content.title, content.lang)):
        return MAINLY
    main = _main_terms(content.terms)
    ways = [terms[-1:] if is_person else terms for terms in keyword.terms.values()]
    return MAINLY if any(main.issuperset(map(term_id, terms)) for terms in ways) else IN_PASSING


def _main_terms(terms: TermVector) -> set[int]:
    """Weight is not enough, as in a teaser every rare word has it. They must also lead, or be repeated."""
    is_leading = np.argsort(np.argsort(-terms["weight"], kind="stable")) < LEADING_TERMS
    return set(terms["id"][(terms["weight"] >= MAIN_WEIGHT) & (is_leading | (terms["count"] > 1))].tolist())


@lru_cache(maxsize=5000)
def _headline_gist(title: str, lang: str) -> str:
    return gist_of([title], lang)
