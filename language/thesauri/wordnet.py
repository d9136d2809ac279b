"""WordNet's nouns and verbs, compared by Lin's measure. `scripts/build_wordnet.py` writes the data."""

import json
import lzma
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path

from language.tokens import Tag

WORDNET = Path(__file__).parent.parent / "data" / "wordnet.json.xz"
COMPOUNDS = WORDNET.with_name("english-compounds.txt.xz")

# Regular inflections, and what stands in their place in the dictionary form. A noun is tried as it
# stands last, since plurals such as "years" have entries of their own.
NOUN_ENDINGS = [("ss", "ss"), ("s", ""), ("es", ""), ("ies", "y"), ("", "")]
VERB_ENDINGS = [("", ""), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]

Senses = tuple[int, ...]


@dataclass(frozen=True)
class WordNet:
    """A sense is a position in `hypernyms` and `information`."""

    nouns: dict[str, Senses]
    verbs: dict[str, Senses]
    names: dict[str, Senses]
    hypernyms: list[Senses]
    information: Sequence[float]  # -log of the chance that a word has this sense or one below it
    term_counts: dict[str, int]  # in the corpus that WordNet's authors tagged

    def senses(self, word: str, tag: Tag) -> Sequence[int]:
        if tag is Tag.PROPER_NOUN:
            return self.names.get(word, ())
        if tag is Tag.NOUN:
            return _look_up(word, self.nouns, NOUN_ENDINGS)
        return _look_up(word, self.verbs, VERB_ENDINGS) if tag in (Tag.VERB, Tag.PARTICIPLE) else ()

    def similar_pairs(self, senses: Sequence[int], threshold: float) -> dict[tuple[int, int], float]:
        """Finds the similar pairs by Lin's measure, which is high when a shared hypernym is a specific one.

        It is twice the information content of that hypernym, divided by the sum of the two senses' own.
        """
        own = [self.information[sense] for sense in senses]
        below = defaultdict(list)
        for position, sense in enumerate(senses):
            # No pair can reach the threshold through a hypernym that is vaguer than this.
            for hypernym in self._ancestors(sense, own[position] * threshold / (2 - threshold)):
                below[hypernym].append(position)
        pairs: dict[tuple[int, int], float] = {}
        for hypernym, positions in below.items():
            for i, j in combinations(positions, 2):
                similarity = 2 * self.information[hypernym] / (own[i] + own[j])
                if similarity >= pairs.get((i, j), threshold):
                    pairs[i, j] = similarity
        return pairs

    def is_person(self, sense: int) -> bool:
        return self.nouns["person"][0] in self._ancestors(sense, 0)

    def _ancestors(self, sense: int, least_information: float) -> list[int]:
        found = [sense]
        for current in found:
            for hypernym in self.hypernyms[current]:
                if self.information[hypernym] >= least_information and hypernym not in found:
                    found.append(hypernym)
        return found


def _look_up(word: str, index: dict[str, Senses], endings: list[tuple[str, str]]) -> Sequence[int]:
    for ending, replacement in endings:
        lemma = word.removesuffix(ending) + replacement
        if word.endswith(ending) and lemma in index:
            return index[lemma]
    return ()


@cache
def wordnet() -> WordNet:
    data = json.loads(lzma.decompress(WORDNET.read_bytes()))
    # Equal lists become one tuple, to save memory.
    known: dict[Senses, Senses] = {}

    def shared(lists: Iterable[list[int]]) -> list[Senses]:
        return [known.setdefault(senses, senses) for senses in map(tuple, lists)]

    data["hypernyms"], data["information"] = shared(data["hypernyms"]), array("d", data["information"])
    for words in (data["nouns"], data["verbs"], data["names"]):
        words.update(zip(words, shared(words.values()), strict=True))
    return WordNet(**data)


def is_compound(phrase: str) -> bool:
    """Whether two lower-case words are a noun of the dictionary, as "black holes" and "house arrest" are."""
    return any(
        phrase.endswith(ending) and phrase.removesuffix(ending) + replacement in _compounds()
        for ending, replacement in NOUN_ENDINGS
    )


@cache
def _compounds() -> frozenset[str]:
    return frozenset(lzma.decompress(COMPOUNDS.read_bytes()).decode().splitlines())
