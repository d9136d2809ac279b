"""Finds noun phrases, the candidates for keyphrases.

`noun_phrases` is the way in. `grammar` has the default rules, and each language's module refines them.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module

from language.document import Sentence
from language.phrases.grammar import Grammar
from language.tokenisers import MODULES
from language.tokens import Tag, Token


@cache
def grammar_for(lang: str) -> Grammar:
    grammar: Grammar = import_module(f"{__name__}.{MODULES[lang]}").GRAMMAR if lang in MODULES else Grammar()
    return grammar


def noun_phrases(sentence: Sentence, grammar: Grammar) -> Iterator[tuple[list[Token], bool]]:
    """Each phrase, and whether it is whole: "oil spill" is, and the "oil" and "spill" inside it are not."""
    for run in _runs(sentence, grammar):
        while run and not grammar.ends(run[-1]):
            run.pop()
        if len(run) == 1:  # the commonest case
            if grammar.opens(run[0]):
                yield run, True
            continue
        is_first = True
        for start, opener in enumerate(run):
            if grammar.opens(opener):
                for end in range(start + 1, min(start + grammar.longest, len(run)) + 1):
                    if grammar.ends(run[end - 1]):
                        yield run[start:end], is_first and end == len(run)
                is_first = False


def _runs(sentence: Sentence, grammar: Grammar) -> Iterator[list[Token]]:
    run: list[Token] = []
    for token in _with_compounds(sentence, grammar):
        belongs = grammar.belongs(token)
        if run and not (belongs and grammar.joins(run[-1], token)):
            yield run
            run = []
        if belongs:
            run.append(token)
    if run:
        yield run


def _with_compounds(sentence: Sentence, grammar: Grammar) -> list[Token]:
    """The tokens, with "in-flight" and "Bank of England" as one each, whose term is its words' terms."""
    tokens: list[Token] = []
    if grammar.links.isdisjoint([token.text for token in sentence.tokens]):
        return sentence.tokens
    for token in sentence.tokens:
        follows_link = len(tokens) > 1 and tokens[-1].text in grammar.links
        if follows_link and grammar.binds(tokens[-2], tokens[-1], token):
            first = tokens[-2]
            is_noun = token.tag in (Tag.NOUN, Tag.PROPER_NOUN, Tag.UNKNOWN)
            tokens[-2:] = [
                replace(
                    token,
                    text=sentence.text[first.start : token.end],
                    start=first.start,
                    term=f"{first.term} {token.term}",
                    tag=token.tag if is_noun else first.tag if token.tag is Tag.NUMBER else Tag.ADJECTIVE,
                    is_content=first.is_content or token.is_content,
                )
            ]
        else:
            tokens.append(token)
    return tokens
