"""Helpers that the tokenisers share: splitting at spaces, normalising, stemming and caching words."""

import string
import threading
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import regex
import Stemmer

from language.tokens import Tag, Token, Word

LONGEST_WORD = 40
CACHED_WORDS = 30_000  # for each language

# Initials, a number with separators, a word, or any other single character.
WORD = regex.compile(
    r"(?:\p{Lu}\.){2,}|\d+(?:[.,:]\d+)+|[\p{L}\p{N}][\p{L}\p{M}\p{N}\xad\u200c\u200d]*|(?=\S)\X"
)
_IGNORED = str.maketrans({"’": "'", ".": None, "\xad": None, "\u200c": None, "\u200d": None, "\u0307": None})
_FULL_WIDTH = {ord(char) + 0xFEE0: char for char in string.ascii_letters + string.digits}
_stemming = threading.Lock()  # a Snowball stemmer keeps state


def split(sentence: str, describe: Callable[[str], Word]) -> list[Token]:
    return [
        Token(found[0], found.start(), found.end(), *describe(found[0])) for found in WORD.finditer(sentence)
    ]


def canonical(word: str) -> str:
    """One spelling for every case and width of a word."""
    if word.isascii():
        return word.lower().replace(".", "")
    return unicodedata.normalize("NFKC", word).lower().translate(_IGNORED)


def narrowed(text: str) -> str:
    """Turns full-width "ＡＩ" into "AI", at the same offsets, or the CJK taggers would split it up."""
    return text.translate(_FULL_WIDTH)


def non_word(text: str) -> Word | None:
    """Describes a number, a symbol or an impossibly long run of letters. Returns None for a word."""
    if len(text) <= LONGEST_WORD and any(map(str.isalpha, text)):
        return None
    plain = unicodedata.normalize("NFKC", text).lower()
    return Word(plain, plain, Tag.NUMBER if text[0].isnumeric() else Tag.SYMBOL)


def stem(word: str, lang: str) -> str:
    stemmer = _stemmer(lang)
    with _stemming:
        return (stemmer and stemmer.stemWord(word)) or word


@cache
def _stemmer(lang: str) -> "Stemmer.Stemmer | None":
    try:
        return Stemmer.Stemmer(lang, 0)
    except (KeyError, UnicodeError):
        return None


Result = TypeVar("Result")


class Memo(dict[str, Result]):
    """A cache for lookups made once a word. It empties when full, so a hit is cheaper than `lru_cache`'s."""

    def __init__(self, compute: Callable[[str], Result]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> Result:
        if len(self) >= CACHED_WORDS:
            self.clear()
        result = self[word] = self._compute(word)
        return result
