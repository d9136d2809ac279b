"""Cuts the excerpt that a search result shows, around the first match."""

from collections.abc import Iterator
from functools import lru_cache

from language.search_words import placed_search_words
from language.word_forms import LANGUAGES, compound_keys, exact_key, stem_key
from language.words import LONGEST_WORD, canonical
from stories.search.parts import Term
from stories.search.query import Query

BEFORE, LENGTH, LONGEST_CUT = 60, 220, 20  # characters
SEARCHED = 20_000
CACHED_WORDS = 5000


def excerpt(text: str, lang: str, query: Query, whole_within: int = BEFORE) -> list[tuple[str, bool]]:
    """Pieces of the text, each with whether it matches. Empty if nothing does.

    It takes the query that the results came with, and shows an exact match if there is one. The text
    keeps its start if the match is `whole_within` so many characters of it.
    """
    if not query.wanted:
        return []
    text = " ".join(text[:SEARCHED].split())
    exact = {term for part in query.wanted for term in part.exact(has_forms=lang in LANGUAGES)}
    terms = set(exact)
    for part in query.wanted:
        languages = query.languages_of(part) & {lang}
        terms.update(part.respelled(lang in LANGUAGES), part.inflected(languages), *part.loose(languages))
    first = next(_matches(text, lang, exact), None)
    if not first and terms != exact:
        first = next(_matches(text, lang, terms), None)
    if not first:
        return []
    space = text.find(" ", max(0, first[0] - BEFORE), first[0])
    start = 0 if first[0] <= whole_within else space + 1 if space >= 0 else first[0] - BEFORE // 3
    stop = start + LENGTH
    if stop < len(text):  # after a whole word, in a script that has spaces
        stop = max(text.rfind(" ", stop - LONGEST_CUT, stop + 1), 0) or stop
    shown, pieces, done = text[start:stop], [("…" if start else "", False)], 0
    for begin, end in sorted(_matches(shown, lang, terms)):
        if begin <= done and pieces[-1][1]:  # it overlaps or touches the last
            pieces[-1] = (pieces[-1][0] + shown[done:end], True)
        else:
            pieces += [(shown[done:begin], False), (shown[begin:end], True)]
        done = max(done, end)
    return [*pieces, (shown[done:] + ("…" if stop < len(text) else ""), False)]


def _matches(text: str, lang: str, terms: set[Term]) -> Iterator[tuple[int, int]]:
    phrases = {term.keys for term in terms if not term.is_prefix}
    open_ended = [term.keys for term in terms if term.is_prefix]
    prefixes = tuple(keys[0] for keys in open_ended if len(keys) == 1)
    lengths, last_keys = sorted(set(map(len, phrases)), reverse=True), {keys[-1] for keys in phrases}
    words, stems, starts = list[str](), list[str](), list[int]()
    for word, start, end in placed_search_words(text):
        words.append(word)
        starts.append(start)
        if lang in LANGUAGES:
            written, exact, stem = _forms(text[start:end][:LONGEST_WORD], lang)
            stems.append(stem)
            forms = (exact, *compound_keys(written, lang)) if prefixes else ()
            if (exact,) in phrases or (forms and any(key.startswith(prefixes) for key in forms)):
                yield start, end
        for *before, prefix in open_ended:
            if word.startswith(prefix) and words[-len(before) - 1 : -1] == before:
                yield starts[-len(before) - 1], end
        for keys in (words, stems):
            if keys and keys[-1] in last_keys:
                yield from (
                    (starts[-n], end) for n in lengths if n <= len(keys) and tuple(keys[-n:]) in phrases
                )


@lru_cache(CACHED_WORDS)
def _forms(word: str, lang: str) -> tuple[str, str, str]:
    """Its canonical spelling, its exact key and its stem's."""
    written = canonical(word)
    return written, exact_key(written), stem_key(written, lang)
