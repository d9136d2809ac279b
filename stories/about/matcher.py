"""Decides whether an article is about a word, a name or a phrase.

It is if its headline or teaser says so, or the name or an alias of one of its subjects does. `gist_of`
reduces those to one string, and `sought` reduces what a reader typed to a few substrings. An article matches
if its gist has any of them, which is the same test in Python and in SQL.

A gist holds search words between spaces, with their language's stems, and then marks: for each name, each
acronym, and each person whom the article may call by their surname alone.
"""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

from language.english_words import ACRONYMS, STOP_WORDS
from language.search_words import search_words, written_words
from language.word_forms import LANGUAGES, sought_stems, stem_key
from stories.about.capitals import CASED_WORD, HOMOGRAPHS, Capitals, acronym_in, name_key
from summarizer.subjects import Subject

BREAK = "| "  # keeps a phrase from matching across two texts
NAME, ACRONYM, PERSON = "^", "!", "="
# Stands for the spaces in a gist that an upgrade copied from the search index, which knows no capitals.
UNREAD_CAPITALS = "~"
SHORTEST_STEM = 4  # letters. Shorter ones join strangers: in Polish, "NASA" would be a form of "nas"

_INITIALS = regex.compile(r"\b\p{Lu}(?:\.\p{Lu})+\b\.?")
_ADDRESS = regex.compile(r"\bhttps?://\S+")
_QUOTED = regex.compile(r'["“„«](.+)["”“»]')
_CLAUSE_END = regex.compile(r"[;!?…]\s|(?<=\p{Ll}{4})\.\s")


@dataclass(frozen=True)
class Sought:
    """What a reader typed, as the substrings of which a gist must have one."""

    needles: tuple[str, ...]
    minds_case: bool = False

    def is_in(self, gist: str) -> bool:
        return any(needle in gist for needle in self.needles)

    def among(self, gists: Sequence[str]) -> list[int]:
        """The positions of those that it is in."""
        return sorted({at for needle in self.needles for at, gist in enumerate(gists) if needle in gist})


def sought(typed: str, languages: Collection[str] = ()) -> Sought:
    """Inflections count in English, Russian and Arabic, and in the reader's `languages`."""
    return _sought(typed, frozenset(LANGUAGES.intersection(languages)))


def gist_of(passages: Sequence[str], lang: str, subjects: Sequence[Subject] = (), text: str = "") -> str:
    """Takes an article's headline and teaser as `passages`. Its `text` only shows which words are names."""
    passages = list(map(tidied, passages))
    forms = [(tidied(form), each.kind) for each in subjects for form in (each.name, *each.aliases)]
    named = {name_key(word) for form, kind in forms if kind for word in CASED_WORD.findall(form)}
    capitals = Capitals("\n".join([*passages[1:], tidied(text[:10_000])]), named)
    names, acronyms = set[str](), set[str]()
    for passage in passages:
        its_names, its_acronyms = capitals.in_passage(passage)
        names |= its_names
        acronyms |= its_acronyms
    for form, kind in forms:
        words = CASED_WORD.findall(form)
        acronyms.update(filter(None, map(acronym_in, words)))
        if kind or len(words) == 1 or _is_cased(form):  # a phrase may have its capitals from a headline
            names.update(name_key(word) for word in words if not word.islower() and not acronym_in(word))
    clauses = [clause for passage in passages for clause in _CLAUSE_END.split(passage)]
    gist = _runs_of([*clauses, *sorted((form for form, _ in forms), key=len, reverse=True)], lang)
    marks = [*(NAME + key for key in sorted(names)), *(ACRONYM + key for key in sorted(acronyms))]
    return gist + "".join(f"{mark} " for mark in marks)


def _runs_of(phrases: Iterable[str], lang: str) -> str:
    """Their words and stems, but for a phrase that an earlier one contains."""
    gist = " "
    for phrase in phrases:
        runs = [search_words(phrase)]
        if lang in LANGUAGES:
            runs.append([stem_key(word, lang) for word in written_words(phrase)])
        for run in map(_spaced, filter(None, runs)):
            if run not in gist:
                gist += run[1:] + BREAK
    return gist


def person_mark(name: str) -> str:
    """Goes by the first and last names, and matches neither alone. Empty if it cannot be a person's name."""
    words = CASED_WORD.findall(tidied(name))
    return f"{PERSON}{name_key(words[0])}_{name_key(words[-1])} " if 2 <= len(words) <= 4 else ""


def tidied(text: str) -> str:
    """Without web addresses, and with "U.S." as "US"."""
    text = unicodedata.normalize("NFKC", text)
    text = _ADDRESS.sub("", text) if "://" in text else text
    return _INITIALS.sub(lambda found: found[0].replace(".", ""), text) if "." in text else text


@lru_cache(10_000)
def _sought(typed: str, languages: frozenset[str]) -> Sought:
    text = tidied(typed).strip()
    if not (keys := search_words(text)):
        return Sought(())
    stems = sorted(
        run
        for lang in languages
        for run in sought_stems(written_words(text), lang)
        if len(run) > 1 or len(run[0]) - len(lang) > SHORTEST_STEM
    )
    if mark := _mark(text):
        # An English word's other meaning does not follow it into Polish, but a name is inflected there.
        inflected = map(_spaced, stems) if mark[1:] in HOMOGRAPHS else ()
        return Sought(
            (f"{mark} ", _spaced(keys[-1:]).replace(" ", UNREAD_CAPITALS), *inflected), minds_case=True
        )
    turned = _turned_round(keys) if text[1:].islower() and text.isascii() else []
    needles = [*map(_spaced, [keys, *turned, *stems]), person_mark(text)]
    return Sought(tuple(dict.fromkeys(filter(None, needles))))


def _mark(text: str) -> str:
    """The mark to look for, if the text is a word whose capitals change its meaning."""
    quoted = _QUOTED.fullmatch(text)
    word = quoted[1] if quoted else text
    if word.startswith("The ") and word[4:].lower() in STOP_WORDS:  # "The Who"
        return NAME + name_key(word[4:]) if word[4:].istitle() else ""
    if not CASED_WORD.fullmatch(word):
        return ""
    if acronym := acronym_in(word.upper() if word.upper() in ACRONYMS and word.islower() else word):
        return ACRONYM + acronym
    key = name_key(word)
    is_name = not word.islower() and not word.isdigit() and (quoted or key in STOP_WORDS or key in HOMOGRAPHS)
    return NAME + key if is_name else ""


def _is_cased(form: str) -> bool:
    return _mark(form).startswith(NAME)


def _turned_round(keys: list[str]) -> list[list[str]]:
    """The other order of an English phrase: "the price of oil" is about "oil prices"."""
    if len(keys) == 2 and keys[0] not in STOP_WORDS:
        return [[keys[1], "of", keys[0]]]
    return [[keys[2], keys[0]]] if len(keys) == 3 and keys[1] == "of" else []


def _spaced(keys: Sequence[str]) -> str:
    return f" {' '.join(keys)} "
