"""Words for the search index. They depend on the script alone, because a query comes with no language.

Scripts without spaces are indexed by the character, so a phrase finds any substring.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from language.tokenisers import tokeniser_for
from language.words import CACHED_WORDS, LONGEST_WORD, fold, stem

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hangul}ー"
_WORD = regex.compile(rf"(?V1)(?=[{_UNSPACED}])\X|[[\p{{L}}\p{{N}}\p{{M}}\xad]--[{_UNSPACED}]]+")
_ACCENT = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{M}+")
_POSSESSIVE = regex.compile(r"(?<=\p{Latin})['’]s\b")


def search_words(text: str) -> list[str]:
    return [key for word in _WORD.findall(_POSSESSIVE.sub("", text)) if (key := _key(word))]


def placed_search_words(text: str) -> Iterator[tuple[str, int, int]]:
    """Each with its offsets."""
    return ((_key(found[0]), *found.span()) for found in _WORD.finditer(text))


@lru_cache(CACHED_WORDS)
def _key(word: str) -> str:
    word = unicodedata.normalize(
        "NFC", _ACCENT.sub("", unicodedata.normalize("NFD", fold(word[:LONGEST_WORD])))
    )
    word = regex.sub(r"[^\p{L}\p{N}\p{M}]", "", word)  # "½" folds to more than a word
    if word.isascii():
        return stem(word, "en")
    if regex.match(r"\p{Cyrillic}", word):
        return stem(word.replace("ё", "е"), "ru")
    if regex.match(r"\p{Arabic}", word):
        return "".join(token.term for token in tokeniser_for("ar")(word))
    return word
