"""The facts that an article offers its map, each with the branches that it could hang on."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from language.document import Document, Sentence
from summarizer.entities import Entity
from summarizer.mind_map.context import has_a_loose_pronoun, lead_of, opens_on_something_untold, runs_on
from summarizer.mind_map.facts import Fact, fact_in
from summarizer.mind_map.fitting import Fit, Tie, fits_of
from summarizer.mind_map.key_entities import KeyEntity, Naming, named_in, namings_in, noun_namings
from summarizer.subjects.choosing import SHORT_TEXT, Chosen
from summarizer.summaries.prose import letters

OPENING = 4  # sentences of prose, which tell the event whatever their words
MINOR = 0.4  # a sentence that weighs less is background
BRIEF = 48  # letters; a shorter fact needs the words of the event to mean anything
LONG = 200  # letters; a longer fact is a last resort, unless it is the lead
UNCUT = ("ja", "ar")  # the languages whose facts can seldom be made that short

_DESCRIBED = re.compile(r"The (?!.* him\b)")  # "The singer lost her voice" says whom its pronoun means
_QUOTES = re.compile("""[:：] ?["“«'‘「]""")


class Leaf(NamedTuple):
    place: int
    text: str
    fits: dict[KeyEntity, Fit]
    is_lead: bool = False
    is_opening: bool = True
    is_on_the_event: bool = True  # it has words of the headline and lead
    is_background: bool = False
    is_awkward: bool = False  # too long or short, or a bare quotation
    leans_back: bool = False  # it opens on something untold, so it can only follow the sentence before

    @property
    def stands_alone(self) -> bool:
        return not (self.is_awkward or self.leans_back)

    def among(self, is_wanted: Callable[[KeyEntity], bool]) -> "Leaf":
        return self._replace(fits={entity: fit for entity, fit in self.fits.items() if is_wanted(entity)})


class Stock:
    """An article's facts and names. They are kept, as a map that comes out too slight is tried again."""

    def __init__(self, document: Document, prose: Mapping[int, Sentence], names: Sequence[Entity]) -> None:
        self._document, self._prose, self._names = document, prose, names
        self._named = list(named_in(document, prose, names))
        self._fact_at = cache(lambda place: fact_in(prose[place], document.lang))

    def leaves(self, phrases: Sequence[Chosen]) -> Iterator[Leaf]:
        """The lead, then the other facts from the weightiest down, cut only when asked for."""
        document, prose = self._document, self._prose
        namings = namings_in(document, prose, self._named, phrases)
        forms = [each.forms for each in self._names] + [each.forms for each in phrases]
        capitalised = {word for each in forms for form in each for word in form.split()}
        capitalised.update(token.text for token in document.title.tokens if token.is_content)
        lang, ranks = document.lang, {place: rank for rank, place in enumerate(prose)}
        event = {token.term for token in document.title.tokens if token.is_content}

        if lead := lead_of(document, prose, capitalised):
            place, fact = lead
            event.update(token.term for token in prose[place].tokens if token.is_content)
            if fits := _fits_of_lead(document, place, prose[place], fact, namings):
                yield Leaf(place, fact.text, fits, is_lead=True)
            del namings[place]

        # News comes first, and a sentence with the words of the headline and lead is on the event.
        places = [place for place, named in namings.items() if named or ranks[place] < OPENING]
        shared = {at: len(event.intersection([token.term for token in prose[at].tokens])) for at in places}
        weights = {place: (2 + min(words, 4)) / (2 + ranks[place]) for place, words in shared.items()}
        for place in sorted(weights, key=weights.__getitem__, reverse=True):
            sentence, named = prose[place], namings[place]
            found = self._fact_at(place)
            if not found or runs_on(sentence, lang, capitalised):
                continue
            is_loose = has_a_loose_pronoun(found, named, lang)
            if is_loose and not _DESCRIBED.match(found.text):
                continue
            is_opening = ranks[place] < OPENING
            yield Leaf(
                place,
                found.text,
                fits_of(sentence, found, named, lang),
                is_opening=is_opening,
                is_on_the_event=shared[place] + is_opening > 1,
                is_background=weights[place] < MINOR,
                is_awkward=_is_awkward(found, lang, shared[place]),
                leans_back=is_loose
                or (lang == "en" and opens_on_something_untold(sentence, found, event, named)),
            )


def _fits_of_lead(
    document: Document, place: int, lead: Sentence, fact: Fact, namings: Mapping[int, Sequence[Naming]]
) -> dict[KeyEntity, Fit]:
    """Branches for the lead: a key entity, a noun of the headline, the headline's subject or its own."""
    fits = fits_of(lead, fact, namings[place], document.lang)
    if len(document.sentences) <= SHORT_TEXT:  # too little to vouch for a makeshift branch in a story's map
        return {entity: fit for entity, fit in fits.items() if fit.tie <= Tie.FAIR}
    if not any(entity.is_in_title and fit.tie <= Tie.FAIR for entity, fit in fits.items()):
        fits |= fits_of(lead, fact, noun_namings(lead, document.title, document.lang), document.lang)
    if any(fit.tie <= Tie.LOOSE for fit in fits.values()):
        return fits
    entities = (naming.entity for named in namings.values() for naming in named)
    fits |= {entity: Fit(Tie.LOOSE, entity.weight) for entity in entities if entity.is_in_title}
    return fits or fits_of(lead, fact, noun_namings(lead, lead, document.lang)[:1], document.lang)


def _is_awkward(fact: Fact, lang: str, words_of_the_event: int) -> bool:
    length = letters(fact.text, lang)
    is_slight = length < BRIEF and words_of_the_event < 2
    return is_slight or (lang not in UNCUT and length > LONG) or bool(_QUOTES.search(fact.text))
