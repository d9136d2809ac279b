"""The people, organisations and places of an article, each with all the ways it is written."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import regex

from language.document import Document
from language.names import names_in
from language.names.name import TITLE, Name
from language.tokens import NameType
from summarizer.coreference import Key, group_names

TITLE_WEIGHT = 3
LEAD_WEIGHT = 2  # the first sentence
SETTLED = 2  # uses of a name, after which a longer one is no longer its introduction
_SAID_TWICE = regex.compile(r"^(\w{7,}) \1$")  # a heading or a label has run into the text


class Mention(NamedTuple):
    sentence: int  # an index into the document's sentences, or -1 for the title
    start: int  # offsets in the sentence
    end: int


@dataclass(frozen=True)
class Entity:
    name: str  # mostly the fullest form
    type: NameType
    forms: list[str]  # as written
    mentions: list[Mention]  # in the order of the text


def find_entities(document: Document) -> list[Entity]:
    """Finds the names in an article and groups them into entities, the most prominent first."""
    names = _with_abbreviations_spelled_out(document, _without_run_ons(document, names_in(document)))
    entities = [_entity(document, *group) for group in group_names(names)]
    return sorted(entities, key=_prominence, reverse=True)


def _without_run_ons(document: Document, names: list[Name]) -> list[Name]:
    """Cuts off the capitalised word that follows a name by chance, as in "Ruiz Labour's new leader"."""
    uses = Counter([name.key for name in names])
    surnames = {name.key[-1:] for name in names if name.type is NameType.PERSON and len(name.key) > 1}
    so_far: Counter[Key] = Counter()
    cut = []
    for name in names:
        if len(name.key) > 1 and uses[name.key] == 1 and document.lang == "en":
            first, last = name.key[:-1], name.key[-1:]
            is_doubled = len(first) > 1 and first[-1:] == last
            is_two = name.sentence == TITLE and first in surnames and last in uses
            is_late = name.is_guess and so_far[first] >= SETTLED and last not in uses
            plain = name.plain.rpartition(" ")[0]
            if plain and (is_doubled or is_two or is_late):
                name = name._replace(end=name.start + len(plain), plain=plain, key=first)
        so_far[name.key] += name.sentence != TITLE
        cut.append(name)
    return cut


def _with_abbreviations_spelled_out(document: Document, names: list[Name]) -> list[Name]:
    """After "National Civil Police (PNC)", the letters mean that body, though they are not its initials."""
    meanings = {
        short.key: full.key
        for full, short in pairwise(names)
        if full.type is NameType.ORGANISATION
        and len(full.key) > 1
        and short.plain.isupper()
        and short.sentence == full.sentence
        and _text(document, full.sentence)[full.end : short.end + 1] == f" ({short.plain})"
    }
    return [name._replace(key=meanings[name.key]) if name.key in meanings else name for name in names]


def _text(document: Document, sentence: int) -> str:
    return (document.title if sentence == TITLE else document.sentences[sentence]).text


def _entity(document: Document, kind: NameType, full_key: Key, names: list[Name]) -> Entity:
    mentions = [Mention(name.sentence, name.start, name.end) for name in names]
    forms = [_text(document, sentence)[start:end] for sentence, start, end in mentions]
    if kind is NameType.ORGANISATION:
        full_key = _organisations_own(full_key, names)
    name = _best_spelling([name.plain for name in names if name.key == full_key and name.type])
    twice = _SAID_TWICE.match(name)
    return Entity(twice[1] if twice else name, kind, list(dict.fromkeys(forms)), mentions)


def _best_spelling(uses: list[str]) -> str:
    """Of two spellings with the same words, the longer is likely a case that could not be undone."""
    if len(set(uses)) == 1:
        return uses[0]
    counts = Counter(uses)
    return max(counts, key=lambda plain: (not plain.isupper(), plain.count(" "), -len(plain), counts[plain]))


def _organisations_own(full_key: Key, names: list[Name]) -> Key:
    """The name that an article keeps to, if one mention adds a product or a post: "Sony PlayStation"."""
    bare = [name for name in names if name.key == full_key[:1] and name.type]
    is_known = any(not name.is_guess or name.plain.isupper() for name in bare)
    is_once = sum(name.key == full_key for name in names) == 1
    return full_key[:1] if is_once and is_known and len(bare) > 1 else full_key


def _prominence(entity: Entity) -> int:
    return sum({TITLE: TITLE_WEIGHT, 0: LEAD_WEIGHT}.get(mention.sentence, 1) for mention in entity.mentions)
