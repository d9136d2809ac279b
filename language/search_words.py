"""Words for the search index. They depend on the script alone, because a query comes with no language.

Scripts without spaces are indexed by the character, so a phrase finds any substring. `word_forms` adds
what depends on the language.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from language.tokenisers import tokeniser_for
from language.words import CACHED_WORDS, LONGEST_WORD, Memo, canonical, stem

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hangul}ー"
_WORD = regex.compile(rf"(?V1)(?=[{UNSPACED}])\X|[[\p{{L}}\p{{N}}\p{{M}}\xad]--[{UNSPACED}]]+")
_ACCENT = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{M}+")
_NO_LETTER = regex.compile(r"[^\p{L}\p{N}\p{M}]")
_POSSESSIVE = regex.compile(r"(?<=\p{Latin})['’]s\b")


def search_words(text: str) -> list[str]:
    words: list[str] = []
    for piece in text.split():  # most have been seen before, which spares the patterns
        words += _remembered_keys[piece] if len(piece) <= LONGEST_WORD else _keys(piece)
    return words


def written_words(text: str) -> list[str]:
    """The words that `search_words` reduces, with their accents and endings."""
    words: list[str] = []
    for piece in text.split():
        words += _remembered_written[piece] if len(piece) <= LONGEST_WORD else _written(piece)
    return words


def placed_search_words(text: str) -> Iterator[tuple[str, int, int]]:
    """Yields each search word with its start and end in the text."""
    return ((_key(found[0]), *found.span()) for found in _WORD.finditer(text))


def key_start(start: str) -> str:
    """How the search words of the words that start so begin, unless the stemmer has cut them shorter."""
    return _key(start) if regex.match(r"\p{Arabic}", start) else plain(start).replace("ё", "е")


def plain(word: str) -> str:
    """Takes the accents off Latin and Greek letters, and drops all but letters and digits."""
    if word.isascii() and word.isalnum():
        return word
    word = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word)))
    return _NO_LETTER.sub("", word)  # "½" folds to more than a word


def _written(text: str) -> list[str]:
    return [canonical(word[:LONGEST_WORD]) for word in _WORD.findall(_POSSESSIVE.sub("", text)) if _key(word)]


def _keys(text: str) -> tuple[str, ...]:
    if (word := text.strip(',."')).isascii() and word.isalnum():  # most are, which spares the patterns
        return (_key(word),)
    return tuple(filter(None, map(_key, _WORD.findall(_POSSESSIVE.sub("", text)))))


_remembered_keys, _remembered_written = Memo(_keys), Memo(_written)


@lru_cache(CACHED_WORDS)
def _key(word: str) -> str:
    word = plain(canonical(word[:LONGEST_WORD]))
    if word.isascii():
        return stem(word, "en")
    if regex.match(r"\p{Cyrillic}", word):
        return stem(word.replace("ё", "е"), "ru")
    if regex.match(r"\p{Arabic}", word):
        return "".join(token.term for token in tokeniser_for("ar")(word))
    return word
