"""The people, organisations and places of an article, each with all the ways it is written."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from language.document import Document
from language.names import names_in
from language.names.name import TITLE, Name
from language.tokens import NameType


class Mention(NamedTuple):
    sentence: int  # an index into the document's sentences, or -1 for the title
    start: int  # offsets in the sentence
    end: int


@dataclass(frozen=True)
class Entity:
    name: str  # the fullest form
    type: NameType
    forms: list[str]  # as written
    mentions: list[Mention]  # in the order of the text


def find_entities(document: Document) -> list[Entity]:
    """Most prominent first."""
    groups = defaultdict(list)
    for name in names_in(document):
        groups[name.key].append(name)
    entities = [_entity(names, document) for names in groups.values()]
    return sorted(entities, key=lambda entity: len(entity.mentions), reverse=True)


def _entity(names: list[Name], document: Document) -> Entity:
    mentions = [Mention(name.sentence, name.start, name.end) for name in names]
    forms = [
        (document.title if index == TITLE else document.sentences[index]).text[start:end]
        for index, start, end in mentions
    ]
    return Entity(names[0].plain, names[0].type, list(dict.fromkeys(forms)), mentions)
