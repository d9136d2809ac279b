"""Makes an article's mind map: gives each key entity the facts that say most about it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from language.document import Document, Sentence
from language.tokens import NameType
from summarizer.entities import Entity
from summarizer.mind_map.facts import IDEAL, facts_in
from summarizer.mind_map.merging import ToldFacts
from summarizer.mind_map.tree import MOST_BRANCHES, Branch, MindMap, as_root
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


class _Shoot(NamedTuple):
    """A branch that is still growing."""

    subject: _Subject
    leaves: list[str]
    untold: Iterator[str]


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

    # Key entities have the first two picks of the facts, in turn.
    shoots: list[_Shoot] = []
    for subject in key:
        if len(shoots) < MOST_BRANCHES:
            shoots += _sprout(subject, facts, told)
    _grow(shoots)
    for subject in spare:
        if len(shoots) < ENOUGH_BRANCHES and not any(_overlap(subject, other.subject) for other in shoots):
            shoots += _sprout(subject, facts, told)
    _grow(shoots)

    if sum(len(shoot.leaves) for shoot in shoots) < 2:  # one fact makes no map
        return MindMap(root)
    order = [fact.text for fact in facts].index
    branches = [Branch(s.name, tuple(sorted(leaves, key=order)), s.is_person) for s, leaves, _ in shoots]
    return MindMap(root, tuple(branches))


def _sprout(subject: _Subject, facts: Sequence[_Fact], told: ToldFacts) -> list[_Shoot]:
    """A shoot with its best fact, or none if there is nothing new to say."""
    untold = filter(told.add, _facts_about(subject, facts))
    first = next(untold, None) if 1 < len(subject.name) <= LONGEST_NAME else None
    return [_Shoot(subject, [first], untold)] if first else []


def _grow(shoots: Sequence[_Shoot]) -> None:
    """One more fact for each, while there is room."""
    room = MOST_LEAVES - sum(len(shoot.leaves) for shoot in shoots)
    for shoot in shoots:
        if room > 0 and (leaf := next(shoot.untold, None)):
            shoot.leaves.append(leaf)
            room -= 1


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


def _overlap(one: _Subject, other: _Subject) -> bool:
    return one.name.lower() in other.name.lower() or other.name.lower() in one.name.lower()
