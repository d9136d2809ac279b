"""The *key entities* that can be a map's branches: the subjects that an article returns to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from language.document import Document, Sentence
from language.english_words import STOP_WORDS
from language.names.english_lists import LISTS, PEOPLES, SYNONYMS, is_ordinary
from language.names.name import TITLE
from language.tokens import NameType, Tag, Token
from language.vagueness import CREDITS, is_vague
from summarizer.entities import Entity
from summarizer.subjects.choosing import Chosen

MOST_NAMES, MOST_NOUNS = 12, 25
LONGEST_NAME, LONGEST_RUN = 60, 3  # characters, and nouns in a row
LONGEST_PERSON = 4  # capitalised words
IN_TITLE = 3  # mentions that one in the title is worth
# What a place or a surname alone, a phrase and a lone word weigh against a person or an organisation.
BARE_NAME, PHRASE, WORD = 0.6, 0.8, 0.5
STRAY_WORD = 1.5  # the most that a lone word weighs if the headline lacks it
FULL_NAME = 1  # added for a name of several words, which is seldom a mistake
NOUNS = (Tag.NOUN, Tag.PROPER_NOUN)

TELLERS = LISTS["agencies"] | {"bbc", "rt", "رويترز"}
# What stands before and after the name of a spokesman, or of a paper that is cited.
_BEFORE_A_TELLER = regex.compile(
    r"(?:\bspokes\w+,?|\b(?:newspaper|magazine|daily|obtained by|reported by)|газет\w+|издани\w+|агентств\w+"
    r"|телеканал\w*|пресс-секретар\w+(?: \w+){0,2}|发言人|报道官) ?«?$"
)
_AFTER_A_TELLER = regex.compile(
    r",? (?:an? |the )?(?:\w+ )?spokes|(?: newspaper| magazine| reported(?: that| on \w+day| this|$))|》|报道"
)
_NO_PARTS = STOP_WORDS | LISTS["titles"]
_PAPER = regex.compile(r"\b(?:Times|Post|Journal|Telegraph|Herald|Tribune|News)$|^Daily ")
_TOLD = (" told ", " told the ")
_CAPITALISED_LAST = regex.compile(r"\w \p{Lu}\p{Ll}+ $")
_NAME_GOES_ON = regex.compile(r" \p{Lu}| \d{3}|-\d")

Span = tuple[int, int, int]  # a sentence's place, and offsets in it


class KeyEntity(NamedTuple):
    name: str
    type: NameType | None  # None for a phrase
    weight: float  # about how often the article names it
    is_in_title: bool = False
    key: str = ""


class Naming(NamedTuple):
    """One place where a sentence names a key entity."""

    entity: KeyEntity
    start: int
    end: int


def namings_in(
    document: Document,
    prose: Mapping[int, Sentence],
    named: Sequence[tuple[KeyEntity, list[Span]]],
    phrases: Sequence[Chosen],
) -> dict[int, list[Naming]]:
    """The key entities that each sentence of prose names, by its place. `named` is from `named_in`."""
    namings: dict[int, list[Naming]] = {place: [] for place in prose}
    for entity, spans in (*named, *_worded(document, prose, phrases)):
        # "Sir John" is a way to name John Gieve, and no thing of its own.
        if entity.type or not any(_overlaps_a_name(namings[at], start, end) for at, start, end in spans):
            for at, start, end in spans:
                namings[at].append(Naming(entity, start, end))
    return namings


def noun_namings(lead: Sentence, wording: Sentence, lang: str) -> list[Naming]:
    """The lead's runs of nouns that share one with the `wording`, as branches for want of a key entity."""
    terms = {token.term for token in wording.tokens if token.is_content}
    namings = []
    for is_nominal, group in groupby(enumerate(lead.tokens), lambda each: _is_nominal(lead, each[0])):
        run = [token for _, token in group]
        if not is_nominal or not (shared := [t for t in run if t.term in terms and t.tag in NOUNS]):
            continue
        if lang != "en":  # where a run of nouns is no phrase, or is inflected
            run = shared[:1]
        elif shared[0].text.istitle():  # a name needs no description before it
            at = run.index(shared[0])
            run = run[at - 1 if at and run[at - 1].text[0].isupper() else at :]
        text = lead.text[run[0].start : run[-1].end]
        label = run[0].lemma if lang == "ru" and text.islower() else text
        label = " ".join(label.split()[-LONGEST_RUN:])
        if _is_a_label(label):
            entity = KeyEntity(label, None, IN_TITLE + len(shared), is_in_title=True)
            namings.append(Naming(entity, run[0].start, run[-1].end))
    return namings


def _is_nominal(sentence: Sentence, at: int) -> bool:
    """Whether a token can be in a run of nouns, as all those of "Hi-Fi 2 speaker" can."""
    token, before = sentence.tokens[at], sentence.tokens[max(at - 1, 0)]
    around = sentence.text[max(token.start - 1, 0) : token.end + 1]
    is_hyphenated = "-" in around and around != " - " and (token.tag is not Tag.SYMBOL or token.text == "-")
    is_numbered = token.tag is Tag.NUMBER and before.tag is Tag.PROPER_NOUN
    return is_hyphenated or is_numbered or (token.tag in NOUNS and token.is_content)


def frequent_nouns(prose: Mapping[int, Sentence], lang: str) -> list[Chosen]:
    """The paper's own key entities, for an article with too few subjects."""
    forms = defaultdict(list)
    for token in [token for each in prose.values() for token in each.tokens if token.tag in NOUNS]:
        if token.is_content:
            is_inflected = lang in ("en", "ru") and token.tag is Tag.NOUN
            forms[token.term].append(token.lemma if is_inflected else token.text)
    commonest = sorted(forms, key=lambda term: len(forms[term]), reverse=True)[:MOST_NOUNS]
    return [Chosen(min(forms[term], key=len), False, forms[term], [term]) for term in commonest]


def named_in(
    document: Document, prose: Mapping[int, Sentence], names: Sequence[Entity]
) -> Iterator[tuple[KeyEntity, list[Span]]]:
    """The names that are key entities, each with the places where the prose has it whole."""
    for entity in names[:MOST_NAMES]:
        spans = []
        for place, start, end in [each for each in entity.mentions if each.sentence in prose]:
            dateline = prose[place].start - document.sentences[place].start
            spans.append((place, start - dateline, end - dateline))
        whole = [span for span in spans if not _is_a_piece(prose[span[0]].text, *span[1:], entity)]
        is_in_title = entity.mentions[0].sentence == TITLE
        if not _is_a_label(entity.name) or (not is_in_title and _only_tells(entity, whole, prose)):
            continue
        label = _label(entity, document)
        if _is_an_ending(label, spans, prose):
            continue
        weight: float = len(entity.mentions) - 2 * (len(spans) - len(whole)) + (IN_TITLE - 1) * is_in_title
        weight += bool(whole) and whole[0][0] == next(iter(prose))
        if " " in label and entity.type is not NameType.PLACE:
            weight += FULL_NAME
        elif entity.type is NameType.PLACE or (entity.type is NameType.PERSON and not is_in_title):
            weight *= BARE_NAME
        key = SYNONYMS.get(entity.name.lower().replace(".", ""), "")
        yield KeyEntity(label, entity.type, max(weight, 1), is_in_title, key), whole


def _is_a_label(text: str) -> bool:
    return (
        1 < len(text) <= LONGEST_NAME
        and text.lower() not in PEOPLES
        and (text.isupper() or not is_vague(text))
    )


def _is_an_ending(name: str, spans: Sequence[Span], prose: Mapping[int, Sentence]) -> bool:
    """Whether it is an ordinary word that mostly ends a longer name, as "Hospital" may."""
    if " " in name or not is_ordinary(name.lower()):
        return False
    before = [prose[at].text[: max(start, 0)].split()[-1:] for at, start, _ in spans]
    words = Counter(
        word for each in before for word in each if word.istitle() and word.lower() not in _NO_PARTS
    )
    return 2 * max(words.values(), default=0) > len(spans)


def _only_tells(entity: Entity, spans: Sequence[Span], prose: Mapping[int, Sentence]) -> bool:
    """Whether it only passes the news on: an agency, a spokesman, or a paper that is cited or spoken to."""
    if (
        entity.name in CREDITS
        or entity.name.lower().partition(" ")[0] in TELLERS
        or _PAPER.search(entity.name)
    ):
        return True
    if entity.type is NameType.PLACE or not spans:
        return False
    at, start, end = spans[0]
    text = prose[at].text
    if _BEFORE_A_TELLER.search(text[max(start - 45, 0) : start]):
        return True
    after = _AFTER_A_TELLER.match(text, end)
    if after and (entity.type is NameType.PERSON or "spokes" not in after[0]):
        return True
    is_told = any(prose[at].text.endswith(_TOLD, 0, start) for at, start, _ in spans)
    return is_told and entity.type is NameType.ORGANISATION


def _is_a_piece(text: str, start: int, end: int, entity: Entity) -> bool:
    """Whether a mention is in a dateline or a longer name: "the Kremlin Cup", "non-EU", "Andre 3000"."""
    if start < 0 or text.endswith("-", 0, start):
        return True
    # English capitalises a job, as in "President Ruiz" and "Fiat Chairman".
    has_jobs = entity.name.isascii() and entity.type is not NameType.PLACE
    if " " in text[start:end] or (has_jobs and entity.type is NameType.ORGANISATION):
        return False
    follows_a_capital = not has_jobs and _CAPITALISED_LAST.search(text[max(start - 20, 0) : start])
    return " " not in entity.name and bool(follows_a_capital or _NAME_GOES_ON.match(text, end))


def _label(entity: Entity, document: Document) -> str:
    """The full name, unless the article starts with a part of it: the rest may be a relative or a branch."""
    words = entity.name.split()
    if entity.type is NameType.PERSON and len(words) > LONGEST_PERSON and entity.name.istitle():
        return " ".join(words[-2:])  # a job or another name has run into it
    if entity.type is NameType.PLACE or document.lang != "en":
        return entity.name
    mentions = [each for each in entity.mentions if each.sentence != TITLE][:2]
    written = [document.sentences[at].text[start:end] for at, start, end in mentions]
    if entity.type is NameType.ORGANISATION:
        return written[0] if written and entity.name.startswith(f"{written[0]} ") else entity.name
    is_surname_only = len(written) == 2 and not any(" " in form for form in written)
    return written[-1] if is_surname_only and entity.name not in document.title.text else entity.name


def _worded(
    document: Document, prose: Mapping[int, Sentence], phrases: Sequence[Chosen]
) -> Iterator[tuple[KeyEntity, list[Span]]]:
    in_title = " ".join(["", *(token.term for token in document.title.tokens), ""])
    for at, runs in _occurrences(phrases, prose).items():
        text, terms = phrases[at].text, phrases[at].terms
        is_in_title = " ".join(["", *terms, ""]) in in_title
        is_word = len(terms) == 1 and text == text.lower()
        if (is_word and len(runs) < 2) or not _is_a_label(text) or _is_a_fragment(text, runs, prose):
            continue
        is_in_lead = runs[0][0] == next(iter(prose))
        weight = (len(runs) + is_in_lead + IN_TITLE * is_in_title) * (WORD if is_word else PHRASE)
        if is_word and not is_in_title:
            weight = min(weight, STRAY_WORD)
        spans = [(n, prose[n].tokens[first].start, prose[n].tokens[stop - 1].end) for n, first, stop in runs]
        yield KeyEntity(text, None, weight, is_in_title), spans


def _overlaps_a_name(namings: Sequence[Naming], start: int, end: int) -> bool:
    return any(each.entity.type and each.start < end and start < each.end for each in namings)


def _occurrences(phrases: Sequence[Chosen], prose: Mapping[int, Sentence]) -> dict[int, list[Span]]:
    """The runs of tokens in which each phrase, by its index, is used as a noun in any inflection."""
    opening = defaultdict(list)
    for index, phrase in enumerate(phrases):
        opening[phrase.terms[0]].append((index, phrase.terms))
    found = defaultdict(list)
    for place, sentence in prose.items():
        for at in [at for at, token in enumerate(sentence.tokens) if token.term in opening]:
            for index, terms in opening[sentence.tokens[at].term]:
                stop = at + len(terms)
                is_there = [token.term for token in sentence.tokens[at:stop]] == terms
                is_a_name = at and sentence.tokens[at].text.istitle() and phrases[index].text.islower()
                if is_there and not is_a_name and _is_a_noun_phrase(sentence.tokens, at, stop):
                    found[index].append((place, at, stop))
    return found


def _is_a_noun_phrase(tokens: list[Token], at: int, stop: int) -> bool:
    """False for a verb, and for a word that only qualifies the next, as in "peace talks"."""
    first, last = tokens[at], tokens[stop - 1]
    # Arabic opens a sentence with its verb, which has no tag.
    opens_with_a_verb = at == 0 and first.tag is Tag.UNKNOWN and "\u0600" <= first.text < "\u0700"
    is_followed = any(each.tag in NOUNS or each.text == "-" for each in tokens[stop : stop + 1])
    qualifies = first is last and is_followed and first.text.isascii()
    return last.tag in (*NOUNS, Tag.UNKNOWN) and not opens_with_a_verb and not qualifies


def _is_a_fragment(phrase: str, runs: Sequence[Span], prose: Mapping[int, Sentence]) -> bool:
    """Whether the same word always stands beside it, and so belongs to it."""
    before = [token for at, first, _ in runs for token in prose[at].tokens[first - 1 : first]]
    after = [token for at, _, stop in runs for token in prose[at].tokens[stop : stop + 1]]
    for side in (before, after):
        if len(side) == len(runs) > 1 and len({token.term for token in side}) == 1:
            links_a_title = phrase.istitle() and (side[0].text == "of" or side[0].tag is Tag.NUMBER)
            if side[0].is_content or links_a_title:
                return True
    return False
