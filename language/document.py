"""An article as sentences of tokens. It is made once, and every later step reads it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import regex

from language.sentences import sentence_spans
from language.tokenisers import printable, tokeniser_for
from language.tokens import Token

LONGEST_TEXT = 200_000  # characters; a longer text is analysed from its start
LONGEST_TITLE = 1_000

_PARAGRAPH = regex.compile(r"\S[^\n]*")
_BREAK_AFTER_A_TITLE = regex.compile(r"\n(?<=\b(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen)\.\n)")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    paragraph: int  # 0 for the title, 1 for the lead
    start: int  # offsets in the article's text or, for the title, in the title
    end: int
    tokens: list[Token]


@dataclass(frozen=True)
class Document:
    lang: str
    title: Sentence
    sentences: list[Sentence]  # of the text

    @cached_property
    def content_words(self) -> list[Token]:
        """The tokens of the title and the text, less stop words, numbers and punctuation."""
        sentences = (self.title, *self.sentences)
        return [token for sentence in sentences for token in sentence.tokens if token.is_content]

    @cached_property
    def term_counts(self) -> Counter[str]:
        """How often each term occurs among the content words."""
        return Counter([token.term for token in self.content_words])


def tokenise(title: str, text: str, lang: str) -> Document:
    """Splits an article into sentences and tokens. `text` has a paragraph a line; `lang` is as in "en"."""
    tokens_of = tokeniser_for(lang)
    title, text = printable(title[:LONGEST_TITLE]), printable(text[:LONGEST_TEXT])
    text = _BREAK_AFTER_A_TITLE.sub(" ", text)  # no paragraph ends at "Mr."
    sentences = [
        Sentence(text[start:end], number, start, end, tokens_of(text[start:end]))
        for number, paragraph in enumerate(_PARAGRAPH.finditer(text), 1)
        for start, end in sentence_spans(text, *paragraph.span(), lang)
    ]
    return Document(lang, Sentence(title, 0, 0, len(title), tokens_of(title)), sentences)
