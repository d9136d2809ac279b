"""English words out of context. Light enough for the web process: no tagger and no thesaurus."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import regex

from language.tokens import Tag, Word
from language.words import CACHED_WORDS, canonical, non_word, stem

DATA = Path(__file__).parent / "data"
IRREGULAR_FORMS = DATA / "english-irregular-forms.txt"
LEXICON_FILE = DATA / "english-lexicon.txt.xz"
STOP_WORDS = frozenset(
    word
    for line in (DATA / "english-stop-words.txt").read_text().splitlines()
    if not line.startswith("#")
    for word in line.split()
)
ACRONYMS = {"US", "U.S.", "WHO", "IT"}  # spelled like stop words

# As `words.WORD`, but "O'Brien", "don't" and "AT&T" stay whole, and the "'s" of "Spain's" stands alone.
_CLITIC = r"['’](?i:s|d|m|ll|re|ve)\b"
ENGLISH_WORD = regex.compile(
    r"[A-Z]?[a-z]++(?= )"  # most words, and quicker than the general rule
    r"|(?:[A-Z]\.){2,}|U\.[SKN]\b|[ap]\.m\b\.?|\d+(?:[.,:]\d+)+|[A-Z]{1,2}&[A-Z]\b"
    rf"|[\p{{L}}\p{{N}}][\p{{L}}\p{{M}}\p{{N}}\xad]*(?:(?!{_CLITIC})['’]\p{{L}}+)?|{_CLITIC}|(?=\S)\X"
)
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_ORDINAL = regex.compile(r"\d+(?:st|nd|rd|th|s|am|pm|m|bn|k)")


@lru_cache(CACHED_WORDS // 10)  # the tokenisers have their own caches
def describe(text: str) -> Word:
    """A word's term, lemma and rough tag. The other tokenisers use it for words in Latin letters too."""
    if other := non_word(text):
        return other
    if not (word := canonical(text)).isascii():
        word = unicodedata.normalize("NFD", word).translate(_ACCENTS)
    if word[:1].isdigit() and _ORDINAL.fullmatch(word):
        return Word(word, word, Tag.NUMBER)
    lemma = _irregular_forms().get(word, word)
    is_stop_word = word in STOP_WORDS or len(word) < 2 or word[0] == "'" or word.endswith("n't")
    if is_stop_word and text not in ACRONYMS:
        return Word(stem(lemma, "en"), lemma, Tag.FUNCTION)
    return Word(stem(lemma, "en"), lemma, Tag.NOUN if text.islower() else Tag.PROPER_NOUN, True)


@cache
def _irregular_forms() -> dict[str, str]:
    return dict(line.split() for line in IRREGULAR_FORMS.read_text().splitlines())
