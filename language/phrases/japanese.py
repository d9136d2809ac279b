"""Japanese: compounds of nouns, with their suffixes."""

from language.phrases.chinese import Chinese
from language.phrases.grammar import NOUNS
from language.tokens import Tag, Token

PERSONAL_SUFFIXES = {"さん", "氏", "様", "ちゃん", "くん", "君", "たち", "達", "ら", "等"}


class Japanese(Chinese):
    longest = 4

    def belongs(self, token: Token) -> bool:
        if token.tag is Tag.ADJECTIVE:  # only those that are built like nouns
            return token.is_content and token.text == token.lemma and not token.text.endswith("い")
        return token.tag in NOUNS and token.text not in PERSONAL_SUFFIXES

    def opens(self, token: Token) -> bool:
        return token.is_content


GRAMMAR = Japanese()
