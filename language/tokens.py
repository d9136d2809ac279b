"""What every tokeniser returns."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Tag(StrEnum):
    NOUN = "noun"
    PROPER_NOUN = "proper noun"
    VERB = "verb"
    PARTICIPLE = "participle"  # a verb form that can stand before a noun: "armed", "mining"
    ADJECTIVE = "adjective"
    ADVERB = "adverb"
    PRONOUN = "pronoun"
    NUMBER = "number"
    FUNCTION = "function"  # articles, prepositions, conjunctions, particles and auxiliaries
    SYMBOL = "symbol"  # punctuation and emoji
    UNKNOWN = "unknown"  # a word that no tagger covers


# For loops over every token: before Python 3.12, `Tag.SYMBOL` takes as long as a call.
PROPER_NOUN, SYMBOL = Tag.PROPER_NOUN, Tag.SYMBOL


class NameType(StrEnum):
    PERSON = "PER"
    ORGANISATION = "ORG"
    PLACE = "LOC"


class Word(NamedTuple):
    """What is known of a written form."""

    term: str  # the key that all its cases and inflections share; not for display
    lemma: str  # the lower-case dictionary form where the tagger knows it, else the lower-case word
    tag: Tag
    is_content: bool = False
    name_type: NameType | None = None  # the tagger's guess, for Chinese, Japanese and Russian


@dataclass(slots=True)  # not frozen, which would triple the cost of making one
class Token:
    """A `Word` at its place in a sentence: `sentence.text[start:end] == text`."""

    text: str
    start: int
    end: int
    term: str
    lemma: str
    tag: Tag
    is_content: bool
    name_type: NameType | None
