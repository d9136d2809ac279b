"""Any other language: Unicode words, with a stop list and a Snowball stemmer where there is one."""

from functools import cache, lru_cache

from language.tokens import Tag, Token, Word
from language.words import CACHED_WORDS, canonical, non_word, split, stem


def tokens_of(sentence: str, lang: str) -> list[Token]:
    return split(sentence, lambda text: _describe(text, lang))


@lru_cache(CACHED_WORDS)
def _describe(text: str, lang: str) -> Word:
    if other := non_word(text):
        return other
    word = canonical(text)
    is_content = len(word) > 1 and word not in _stop_words(lang)
    return Word(stem(word, lang), word, Tag.UNKNOWN if is_content else Tag.FUNCTION, is_content)


@cache
def _stop_words(lang: str) -> frozenset[str]:
    import stopwordsiso  # it holds every language's list, and an English site needs none

    return frozenset(map(canonical, stopwordsiso.stopwords(lang)))
