"""Makes an article's mind map: gives each key entity the facts that say most about it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from language.document import Document, Sentence
from language.tokens import NameType
from summarizer.entities import Entity
from summarizer.mind_map.facts import IDEAL, facts_in
from summarizer.mind_map.merging import ToldFacts
from summarizer.mind_map.tree import MOST_BRANCHES, MOST_FACTS, Branch, MindMap, as_root
from summarizer.summary_prose import letters

MOST_SENTENCES = 50  # read for facts
MOST_ENTITIES = 12  # tried as branches
MOST_LEAVES = 10
ENOUGH_BRANCHES = 4  # below this, key phrases and names that occur once are used too
LONGEST_NAME = 60


class _Subject(NamedTuple):
    name: str
    forms: Sequence[str]
    is_person: bool = False


class _Fact(NamedTuple):
    text: str
    lower: str
    weight: float


def mind_map_of(
    document: Document, prose: Mapping[int, Sentence], entities: Sequence[Entity], keyphrases: Sequence[str]
) -> MindMap:
    """`prose` is `prose_of(document)`. Entities and key phrases come best first."""
    facts = list(_facts(document, prose))
    root = as_root(document.title.text or next((fact.text for fact in facts if fact.weight >= 0.8), ""))
    root = root or as_root(" · ".join(keyphrases[:3]))
    told = ToldFacts(root)
    key = [_subject(entity) for entity in entities[:MOST_ENTITIES] if len(entity.mentions) > 1]
    names = {form.lower() for entity in entities for form in entity.forms}
    spare = [_Subject(phrase, [phrase]) for phrase in keyphrases if phrase.lower() not in names]
    spare += [_subject(entity) for entity in entities[:MOST_ENTITIES] if len(entity.mentions) == 1]

    # Every branch gets its first fact before any gets a second.
    branches: list[tuple[_Subject, list[str], Iterator[str]]] = []
    for subjects, most in ((key, MOST_BRANCHES), (spare, ENOUGH_BRANCHES)):
        for subject in subjects:
            if len(branches) >= most or len(subject.name) > LONGEST_NAME:
                continue
            if subjects is spare and any(_overlap(subject.name, other.name) for other, _, _ in branches):
                continue
            untold: Iterator[str] = filter(told.add, _facts_about(subject, facts))
            if first := next(untold, None):
                branches.append((subject, [first], untold))
    room = MOST_LEAVES - len(branches)
    for _, leaves, untold in branches * (MOST_FACTS - 1):
        if room and (leaf := next(untold, None)):
            leaves.append(leaf)
            room -= 1

    order = [fact.text for fact in facts].index
    grown = [Branch(s.name, tuple(sorted(leaves, key=order)), s.is_person) for s, leaves, _ in branches]
    return MindMap(root, tuple(grown))


def _facts(document: Document, prose: Mapping[int, Sentence]) -> Iterator[_Fact]:
    """Early, short ones weigh most, and direct speech least."""
    for rank, sentence in enumerate(islice(prose.values(), MOST_SENTENCES)):
        for text in facts_in(sentence, document.lang):
            weight = min(1, IDEAL / letters(text, document.lang)) / (1 + rank / 3)
            yield _Fact(text, text.lower(), weight / 3 if text[0] in "\"'“‘«「" else weight)


def _subject(entity: Entity) -> _Subject:
    return _Subject(entity.name, entity.forms, entity.type is NameType.PERSON)


def _facts_about(subject: _Subject, facts: Sequence[_Fact]) -> list[str]:
    """Best first. The sooner a fact names something, the more it is about it."""
    weights: dict[str, float] = {}
    for form in subject.forms:
        is_acronym, lower = form.isupper(), form.lower()  # "US" is not "us"
        for fact in facts:
            start = _find_word(form, fact.text) if is_acronym else _find_word(lower, fact.lower)
            if start >= 0:
                weight = fact.weight / (1 + 6 * start / len(fact.text))
                weights[fact.text] = max(weight, weights.get(fact.text, 0))
    return sorted(weights, key=weights.__getitem__, reverse=True)


def _find_word(word: str, text: str) -> int:
    """Scripts without capitals join words to their neighbours, so any match will do in those."""
    start = text.find(word)
    if start < 0 or word.lower() == word.upper():
        return start
    neighbours = text[start - 1 : start] + text[start + len(word) :][:1]
    return -1 if neighbours.lower() != neighbours.upper() else start


def _overlap(name: str, other: str) -> bool:
    return name.lower() in other.lower() or other.lower() in name.lower()
