"""What lexical chains need from a thesaurus, and which languages have one."""

from collections.abc import Sequence
from typing import Protocol

from language.tokens import Tag
from language.wordnet import wordnet


class Thesaurus(Protocol):
    def senses(self, word: str, tag: Tag) -> Sequence[int]:
        """The usual senses of a lower-case word, commonest first."""

    def similar_pairs(self, senses: Sequence[int], threshold: float) -> dict[tuple[int, int], float]:
        """The similarity, up to 1, of each pair of positions i < j in `senses` that reaches `threshold`."""


def thesaurus_for(lang: str) -> Thesaurus | None:
    return wordnet() if lang == "en" else None
