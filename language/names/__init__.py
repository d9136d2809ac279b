"""Finds the names of people, organisations and places."""

from itertools import groupby

from language.document import Document
from language.names.name import TITLE, Name
from language.tokens import NameType, Tag


def names_in(document: Document) -> list[Name]:
    """In the order of the text, from the title on."""
    names = []
    for index, sentence in enumerate((document.title, *document.sentences), TITLE):
        for is_name, run in groupby(sentence.tokens, lambda token: token.tag is Tag.PROPER_NOUN):
            if is_name:
                tokens = list(run)
                start, end, key = tokens[0].start, tokens[-1].end, tuple(token.term for token in tokens)
                kind = tokens[0].name_type or NameType.PERSON
                names.append(Name(index, start, end, sentence.text[start:end], key, kind))
    return names
