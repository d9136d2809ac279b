"""Reads capital letters: which words of a passage are names or acronyms, and which only start a sentence."""

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

import regex

from language.english_words import STOP_WORDS
from language.names.lists import written_lists
from language.search_words import plain
from language.words import CACHED_WORDS, canonical

CASED_WORD = regex.compile(
    r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{N}][\p{Latin}\p{Cyrillic}\p{Greek}\p{N}\p{M}]*"
)
_LAST_WORD = regex.compile(CASED_WORD.pattern, regex.REVERSE)
# Longer ones are written either way: "NASA" and "Nasa".
_ACRONYM = regex.compile(r"(?V1)(\p{Lu}{2,3})(?:s|[\p{Cyrillic}&&\p{Ll}]{1,2})?")
_SENTENCE_BREAK = regex.compile(r"[.!?:|…–—\n“‘«„(\[]|\s[-\"']")
FEWEST_FOR_A_STYLE, TITLE_CASE_SHARE = 2, 0.8
CONTEXT = 5000  # characters of an article's text that are searched for how it writes a word

_HOMOGRAPHS = written_lists("english-homographs", str.lower)
HOMOGRAPHS = _HOMOGRAPHS["mostly_names"] | _HOMOGRAPHS["mostly_words"]


class Use(NamedTuple):
    written: str
    opens: bool  # a sentence


@lru_cache(CACHED_WORDS // 10)
def name_key(word: str) -> str:
    """A word with its ending, as "Windows" is not a "Window"."""
    return plain(canonical(word))


def acronym_in(word: str) -> str:
    """The key of the short acronym that a word is, or else nothing."""
    return name_key(found[1]) if not word.istitle() and (found := _ACRONYM.fullmatch(word)) else ""


def uses_in(text: str) -> Iterator[Use]:
    end = 0
    for word in CASED_WORD.findall(text):  # twice as quick as match objects
        start = text.index(word, end)
        yield Use(word, not end or _breaks(text[end:start]))
        end = start + len(word)


def _breaks(between: str) -> bool:
    return between != " " and _SENTENCE_BREAK.search(between) is not None


class Capitals:
    """One article's way with capitals. Where a passage leaves a word in doubt, the rest of it decides."""

    def __init__(self, text: str = "", named: Set[str] = frozenset()) -> None:
        """`named` has the `name_key` of each word that analysis found in a name."""
        self._text, self._named = text[:CONTEXT], named

    def in_passage(self, passage: str) -> tuple[set[str], set[str]]:
        """The keys of a headline's or a teaser's names, and of its acronyms."""
        uses = list(uses_in(passage))
        long = [
            use.written for use in uses if not use.opens and len(use.written) > 3 and use.written.isalpha()
        ]
        shouts = len(long) >= FEWEST_FOR_A_STYLE and all(map(str.isupper, long))
        capitalised = sum(word[0].isupper() for word in long)
        is_title_case = capitalised >= max(FEWEST_FOR_A_STYLE, TITLE_CASE_SHARE * len(long))
        names, acronyms = set(), set()
        for written, opens in uses:
            if written.islower() or written.isdigit():
                continue
            if acronym := acronym_in(written):
                if not shouts or self._writes(written):
                    acronyms.add(acronym)
            elif not (opens or is_title_case or written.isupper()) or self._is_name(written):
                names.add(name_key(written))
        return names, acronyms

    def _is_name(self, written: str) -> bool:
        key = name_key(written)
        if self._writes(written.capitalize()):
            return True
        if key in STOP_WORDS or self._writes(written.lower()):
            return False
        return key in self._named or key not in _HOMOGRAPHS["mostly_words"]

    def _writes(self, word: str) -> bool:
        """Whether the text has the word, so spelled, other than with the capital that opens a sentence."""
        text, end = self._text, 0
        while (at := text.find(word, end)) >= 0:
            end = found.end() if (found := CASED_WORD.match(text, at)) else at + 1
            if found and found[0] == word:
                before = _LAST_WORD.search(text, 0, at)
                between = text[before.end() : at] if before else "\n"  # the text's start opens a sentence
                if between and (word.islower() or not _breaks(between)):
                    return True
        return False
