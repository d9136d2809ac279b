"""A recogniser of names per language, each imported when its language is first met."""

from importlib import import_module

from language.document import Document
from language.names.name import Name
from language.tokenisers import MODULES


def names_in(document: Document) -> list[Name]:
    """In the order of the text, from the title on. No two overlap."""
    recogniser = import_module(f"{__name__}.{MODULES.get(document.lang, 'generic')}")
    return sorted(recogniser.recognise(document))
