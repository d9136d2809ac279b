"""Parses what was typed into a query. No input is a syntax error: what cannot be an operator is a word.

query   = choice*              all of them
choice  = both ("OR" both)*
both    = operand ("AND" operand)*
operand = "-"? (field ":")? (word | phrase | "(" query ")")
"""

import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from language.search_words import UNSPACED, key_start, search_words
from language.spellings import as_one_word
from language.word_forms import LANGUAGES
from reading.tags import key_of
from stories.search.fields import About, Author, Field, Lang, Source, Tag
from stories.search.parts import Part
from stories.search.tree import EVERYTHING, NOTHING, Node, all_of, any_of, leaves, negated, rewritten

LONGEST_QUERY = 300  # characters
MOST_TERMS = 64
DEEPEST = 4  # brackets within brackets
SHORTEST_PREFIX = 3  # letters. A shorter one would have the index read most of itself

FIELDS: dict[str, type[Field]] = {
    "about": About,
    "author": Author,
    "lang": Lang,
    "source": Source,
    "tag": Tag,
}
_QUOTES = '"“”„«»「」『』'
_IN_WORD = r'[^\s"“”„«「『,，、()]'
_TOKEN = re.compile(
    rf"""(?P<operator>OR|AND)(?=[\s("“„«「『]|$)
    | (?P<close>\))
    | (?P<minus>(?<![^\s(])-)? (?:(?P<field>(?ai:title|{"|".join(FIELDS)})):(?P<late_minus>-)?)?
      (?P<value> (?<=(?ai:about):)"(?P<name>"[^"]+")"
        | ["“”„«「『](?P<phrase>[^"“”»」』]*)["“”»」』]?
        | (?P<word>(?:{_IN_WORD}|\(\w+\)(?!OR|AND)(?=\w))(?:{_IN_WORD}|\(\w+\))*)  # as "401(k)" is one
        | (?P<open>\() )""",
    re.VERBOSE,
)
_UNSPACED = regex.compile(f"[{UNSPACED}]")


class QueryLimitError(ValidationError):
    """A query is past one of the limits. Its `message` tells the reader which."""


@dataclass(frozen=True)
class Query:
    """A tree whose leaves are `Part`s and `Field`s, and the languages in which its words are inflected."""

    root: Node
    read: frozenset[str] = frozenset()  # the reader's languages, in which `about:` is inflected
    languages: frozenset[str] = frozenset()  # in which inflections and compounds count
    own_languages: Mapping[Part, frozenset[str]] = field(default_factory=dict, hash=False)  # or these do
    minds_accents: bool = False  # leaves out what is `respelled`
    short_prefixes: tuple[str, ...] = ()  # typed with a star, and taken as whole words

    @property
    def is_empty(self) -> bool:
        """Whether it has no term. A blank query matches everything, and one of punctuation nothing."""
        return self.root in (EVERYTHING, NOTHING)

    def uses(self, kind: type[Node]) -> bool:
        return any(isinstance(leaf, kind) for leaf, _is_wanted in leaves(self.root))

    def languages_of(self, part: Part) -> frozenset[str]:
        return self.own_languages.get(part, self.languages)

    @cached_property
    def wanted(self) -> tuple[Part, ...]:
        """The words and phrases that a match may have, to highlight. Those of `about:` are among them."""
        parts = (words_of(leaf) for leaf, is_wanted in leaves(self.root) if is_wanted)
        return tuple(dict.fromkeys(filter(None, parts)))

    @cached_property
    def condition(self) -> Node:
        """The tree with each `Part` spelled out, which is what both SQL and `documents` test."""
        return rewritten(
            self.root,
            lambda leaf, _is_wanted: (
                leaf.condition(self.languages_of(leaf), self.minds_accents)
                if isinstance(leaf, Part)
                else leaf
            ),
        )


def words_of(leaf: Node) -> Part | None:
    """What a text says if it matches a leaf, for the leaves that are about its text."""
    if isinstance(leaf, About):
        return Part.of(leaf.value, is_quoted=True)
    return leaf if isinstance(leaf, Part) else None


def parse_query(typed: str, read: Collection[str] = ()) -> Query:
    """Takes the languages that the reader reads. Raises `QueryLimitError`, and nothing else."""
    if len(typed) > LONGEST_QUERY:
        raise QueryLimitError(_("A search can have at most %d characters.") % LONGEST_QUERY)
    tokens = _with_operators(_paired(list(_tokens(typed))))
    if sum(token.kind == "term" for token in tokens) > MOST_TERMS:
        raise QueryLimitError(_("A search can have at most %d words, phrases and fields.") % MOST_TERMS)
    parser = _Parser(tokens)
    root = parser.query() if tokens or not typed.strip() else NOTHING
    languages = LANGUAGES.intersection(read)
    return Query(root, languages, languages, short_prefixes=tuple(dict.fromkeys(parser.short_prefixes)))


def about_query(keyword: str) -> str:
    """What to type to match as a keyword does. One that is itself in quotation marks keeps them."""
    words = " ".join(re.sub(f"[{_QUOTES}]", " ", keyword).split())
    is_quoted = keyword.startswith(tuple(_QUOTES)) and keyword.endswith(tuple(_QUOTES))
    return f'about:""{words}""' if is_quoted else f'about:"{words}"'


def with_tag_renamed(typed: str, old: str, new: str) -> str | None:
    """The query as it was typed, but looking for the tag `new` wherever it looked for `old`.

    None if no query can say that: the name has a quotation mark, say, or would make it too long.
    """

    def is_old(leaf: Node) -> bool:
        return isinstance(leaf, Tag) and key_of(leaf.value) == key_of(old)

    parser = _Parser(_with_operators(_paired(list(_tokens(typed)))))
    meant = rewritten(parser.query(), lambda leaf, _is_wanted: Tag(new) if is_old(leaf) else leaf)
    if not (spans := [span for leaf, span in parser.fields if is_old(leaf)]):
        return typed
    for spelling in (new, f'"{new}"'):
        changed = typed
        for start, end in reversed(spans):
            changed = changed[:start] + spelling + changed[end:]
        with suppress(QueryLimitError):
            if parse_query(changed).root == meant:
                return changed
    return None


@dataclass(frozen=True)
class _Token:
    kind: str  # "term", "(", ")", "OR" or "AND"
    text: str = ""
    is_quoted: bool = False
    is_excluded: bool = False
    field: str = ""
    span: tuple[int, int] = (0, 0)  # of its text in the query, with any quotation marks


def _tokens(typed: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(typed):
        name, is_excluded = (found["field"] or "").lower(), bool(found["minus"] or found["late_minus"])
        text = (found["word"] or found["phrase"] or found["name"] or "").strip()
        span = found.span("operator" if found["operator"] else "value")
        if kind := found["operator"] or found["close"] or found["open"]:
            yield _Token(kind, is_excluded=is_excluded, field=name, span=span)
        elif search_words(text) or (text and name == "tag"):  # a tag may be an emoji
            yield _Token("term", text, not found["word"], is_excluded, name, span)
        elif name:
            yield _Token("term", name, is_excluded=is_excluded)


def _paired(tokens: list[_Token]) -> list[_Token]:
    """Without the brackets that have no partner, or nothing inside. A field before one becomes a word."""
    kept, opened = list[_Token](), list[int]()

    def drop(at: int) -> None:
        bracket = kept.pop(at)
        if bracket.field:
            kept.insert(at, _Token("term", bracket.field, is_excluded=bracket.is_excluded))
        elif bracket.is_excluded and at < len(kept):
            kept[at] = replace(kept[at], is_excluded=True)

    for token in tokens:
        if token.kind == "(":
            opened.append(len(kept))
        elif token.kind == ")":
            if not opened:
                continue
            if (at := opened.pop()) == len(kept) - 1:
                drop(at)
                continue
        kept.append(token)
    for at in reversed(opened):
        drop(at)
    return kept


def _with_operators(tokens: list[_Token]) -> list[_Token]:
    """Makes a word of each OR and AND that does not stand between two operands."""
    done: list[_Token] = []
    for token, after in pairwise([*tokens, _Token(")")]):
        is_between = done and done[-1].kind in ("term", ")") and after.kind != ")"
        is_word = token.kind in ("OR", "AND") and not is_between
        done.append(replace(token, kind="term", text=token.kind) if is_word else token)
    return done


class _Parser:
    """Follows the grammar, which the tokens fit by now."""

    def __init__(self, tokens: list[_Token]) -> None:
        self._tokens = deque(tokens)
        self.short_prefixes: list[str] = []
        self.fields: list[tuple[Node, tuple[int, int]]] = []  # each with its token's span

    def query(self, name: str = "", depth: int = 0) -> Node:
        if depth > DEEPEST:
            raise QueryLimitError(_("Brackets can go at most %d deep.") % DEEPEST)
        nodes: list[Node] = []
        while self._tokens and not self._takes(")"):
            nodes.append(self._choice(name, depth))
        for at in range(len(nodes) - 1):
            nodes[at : at + 2] = _as_neighbours(nodes[at], nodes[at + 1])
        return all_of(nodes)

    def _choice(self, name: str, depth: int) -> Node:
        choices = [[self._operand(name, depth)]]
        while (is_other := self._takes("OR")) or self._takes("AND"):
            if is_other:
                choices.append([])
            choices[-1].append(self._operand(name, depth))
        return any_of(map(all_of, choices))

    def _operand(self, name: str, depth: int) -> Node:
        token = self._tokens.popleft()
        name = token.field or name
        if token.kind == "(":
            node = self.query(name, depth + 1)
        elif name in FIELDS:
            node = FIELDS[name](token.text)
            self.fields.append((node, token.span))
        else:
            node = replace(self._part(token), in_headline=name == "title")
        return negated(node) if token.is_excluded else node

    def _part(self, token: _Token) -> Part:
        part = Part.of(token.text, token.is_quoted)
        # Two stars are emphasis, or a word that was blanked out.
        is_starred = not token.is_quoted and token.text.endswith("*") and token.text.count("*") == 1
        if not is_starred or _UNSPACED.match(part.keys[-1]):
            return part
        if len(key_start(part.written[-1])) < SHORTEST_PREFIX:
            self.short_prefixes.append(token.text)
            return part
        spellings = frozenset(keys for keys in part.spellings if len(keys[-1]) >= SHORTEST_PREFIX)
        return replace(part, is_prefix=True, spellings=spellings)

    def _takes(self, kind: str) -> bool:
        return bool(self._tokens and self._tokens[0].kind == kind and self._tokens.popleft())


def _as_neighbours(first: Node, second: Node) -> list[Node]:
    """Lets "covid19" stand for both words of "covid 19"."""
    if not (isinstance(first, Part) and isinstance(second, Part)) or first.is_prefix or second.is_prefix:
        return [first, second]
    joined = as_one_word(" ".join(first.written), " ".join(second.written))
    return [replace(part, spellings=part.spellings | joined) for part in (first, second)]
