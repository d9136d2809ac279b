"""The terms of a typed keyword, to be matched with those of articles."""

from collections.abc import Sequence

from language import english_words
from language.tokenisers import printable, tokeniser_for
from language.tokens import Tag, Token, Word


def terms_of(phrase: str, lang: str) -> list[str]:
    """The terms of the content words or, if there are none, of all the words."""
    phrase = printable(phrase)
    words: Sequence[Word | Token]
    if lang == "en":  # its terms do not depend on tags, which spares loading the tagger
        words = [english_words.describe(text) for text in english_words.ENGLISH_WORD.findall(phrase)]
    else:
        words = tokeniser_for(lang)(phrase)
    content = [word.term for word in words if word.is_content]
    return content or [word.term for word in words if word.tag is not Tag.SYMBOL]
