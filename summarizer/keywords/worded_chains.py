"""Puts lexical chains into words, for the command and the API: names are whole, and weak chains left out."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypedDict

from language.document import Document
from language.phrases import grammar_for
from language.phrases.grammar import NOUNS
from summarizer.keywords.klc import Keyword
from summarizer.keywords.phrase_counts import Phrase

MOST_CHAINS = 6
TOP_KEYWORDS = 15  # a chain has at least one of them


class WordedChain(TypedDict):
    words: list[str]  # to show, best first
    forms: list[str]  # every way in which the article writes them, to highlight


def worded_chains(
    document: Document, phrases: Sequence[Phrase], keywords: list[Keyword], chains: list[list[Keyword]]
) -> list[WordedChain]:
    """Returns the strongest first. Each has two words or phrases at least, and no word is shown twice."""
    if not chains:
        return []
    forms: dict[str, list[str]] = defaultdict(list)
    noun_uses: Counter[str] = Counter()
    chained = {keyword.term for chain in chains for keyword in chain}
    longer = [phrase for phrase in phrases if len(phrase.terms) > 1 and not chained.isdisjoint(phrase.terms)]
    wanted = chained.union(*(phrase.terms for phrase in longer))
    for token in [token for token in document.content_words if token.term in wanted]:
        forms[token.term].append(token.text)
        if token.term in chained:
            noun_uses[token.term] += token.tag in NOUNS
    nouns = {term for term, uses in noun_uses.items() if 2 * uses >= len(forms[term])}
    leading = {keyword.term for keyword in keywords[:TOP_KEYWORDS]} & nouns
    fixed, grammar = _fixed_phrases(longer, forms), grammar_for(document.lang)

    worded: list[WordedChain] = []
    shown: set[str] = set()
    for chain in chains:
        items: dict[str, list[str]] = {}
        taken = set(shown)
        for word, term, _ in chain:
            phrase = fixed.get(term)
            if phrase and taken.isdisjoint(phrase.terms):
                own = [form for part in phrase.terms if fixed.get(part) is phrase for form in forms[part]]
                items[grammar.standalone(phrase.usual_form)] = phrase.forms + own
                taken.update(phrase.terms)
            elif term in nouns and term not in taken and not (phrase and phrase.is_name):
                items[word] = forms[term]
                taken.add(term)
        if len(items) > 1 and not leading.isdisjoint(taken - shown):
            written = dict.fromkeys(form for item in items.values() for form in item)
            worded.append(WordedChain(words=list(items), forms=list(written)))
            shown = taken
    return worded[:MOST_CHAINS]


def _fixed_phrases(phrases: Sequence[Phrase], forms: Mapping[str, list[str]]) -> dict[str, Phrase]:
    """The phrase to show in place of a word: its full name, or one that has most of its uses."""
    fixed: dict[str, Phrase] = {}
    for phrase in sorted(phrases, key=lambda phrase: (len(phrase.forms), len(phrase.terms))):
        uses, is_name = len(phrase.forms), phrase.is_name
        if is_name or uses > 1:
            # "Merkel" stands for "Angela Merkel" however often it is alone, if "Angela" never is.
            bound = [term for term in phrase.terms if 2 * uses > len(forms.get(term, ()))]
            is_full_name = is_name and phrase.terms[0] in bound and len(phrase.terms) == 2
            for term in phrase.terms if is_full_name else bound:
                if term in forms and (term in bound or not any(map(str.islower, forms[term]))):
                    fixed[term] = phrase
    return fixed
