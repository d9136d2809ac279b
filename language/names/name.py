"""What every recogniser returns."""

from typing import NamedTuple

from language.tokens import NameType

TITLE = -1  # the title's place among the sentences


class Name(NamedTuple):
    """One mention of a person, an organisation or a place."""

    sentence: int  # an index into the document's sentences, or TITLE
    start: int  # offsets in the sentence
    end: int
    plain: str  # as a list would show it: in the nominative, and not in a headline's capitals
    key: tuple[str, ...]  # its words, the same in every grammatical case and spelling
    type: NameType
    is_guess: bool = False  # nothing at this mention shows the type, so another mention may overrule it
