"""English: each word's usual tag in Brill's lexicon, corrected by capitals and by the word before."""

import lzma
from functools import partial

from language.english_words import ENGLISH_WORD, LEXICON_FILE, describe
from language.tokens import Tag, Token, Word
from language.words import Memo

SUFFIXES = {
    Tag.ADVERB: ("ly",),
    Tag.PARTICIPLE: ("ed", "ing"),
    Tag.ADJECTIVE: ("able", "ful", "ible", "ical", "ish", "less", "ous"),
}
BEFORE_NOUNS = {"a", "an", "the", "his", "its", "my", "our", "their", "your", "of"}
BEFORE_VERBS = {"would", "could", "should", "will", "must", "might", "i", "we", "they", "he", "she", "who"}
OPENERS = {'"', "“", "‘", ":"}


def _read_lexicon() -> dict[str, Tag]:
    """Each word's usual tag. `scripts/build_lexicon.py` writes the file: a line of words for each tag."""
    lexicon: dict[str, Tag] = {}
    for line in lzma.decompress(LEXICON_FILE.read_bytes()).decode().splitlines():
        tag, _, words = line.partition("\t")
        lexicon |= dict.fromkeys(words.split(), Tag(tag))
    return lexicon


LEXICON = _read_lexicon()


def tokens_of(sentence: str) -> list[Token]:
    # A headline in title case or in capitals: its capitals do not mark names.
    is_headline = not any(len(word) > 4 and word.islower() for word in sentence.split())
    later = _OPENING if is_headline else _INSIDE
    tokens, previous, known, end = [], "", _OPENING, 0
    for found in ENGLISH_WORD.findall(sentence):  # twice as quick as match objects
        text, lower, term, lemma, tag, is_content = known[found]
        start = sentence.index(text, end)
        end = start + len(text)
        if is_content:
            if previous in BEFORE_NOUNS and tag is Tag.VERB:
                tag = Tag.PARTICIPLE if text.endswith("ed") else Tag.NOUN
            elif previous in BEFORE_VERBS and tag in (Tag.NOUN, Tag.PARTICIPLE):
                tag = Tag.VERB
            known = later
        elif text in OPENERS:
            known = _OPENING
        elif known is _OPENING and tag is not Tag.SYMBOL:
            known = later
        tokens.append(Token(text, start, end, term, lemma, tag, is_content, None))
        previous = lower
    return tokens


def _entry(text: str, capital_is_expected: bool) -> tuple[str, str, str, str, Tag, bool]:
    """All the tokens of a word share these strings, which makes a batch smaller and lookups quicker."""
    term, lemma, tag, is_content, _ = _tagged(text, capital_is_expected)
    return text, text if text.islower() else text.lower(), term, lemma, tag, is_content


def _tagged(text: str, capital_is_expected: bool) -> Word:
    word, lower = describe(text), text.lower()
    if word.tag is Tag.FUNCTION:
        usual = LEXICON.get(lower)
        return word._replace(tag=usual) if usual in (Tag.PRONOUN, Tag.NUMBER, Tag.ADVERB) else word
    if not word.is_content:
        return word
    if text == lower:
        tag = LEXICON.get(text) or _tag_by_suffix(text)
    elif text.isupper() and len(text) <= 4:
        tag = Tag.PROPER_NOUN
    elif capital_is_expected:
        tag = LEXICON.get(lower) or LEXICON.get(text, Tag.PROPER_NOUN)
    else:
        tag = Tag.PROPER_NOUN
    return Word(word.term, word.lemma, tag, is_content=True)


_OPENING = Memo(partial(_entry, capital_is_expected=True))
_INSIDE = Memo(partial(_entry, capital_is_expected=False))


def _tag_by_suffix(word: str) -> Tag:
    return next((tag for tag, suffixes in SUFFIXES.items() if word.endswith(suffixes)), Tag.NOUN)
