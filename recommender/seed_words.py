"""The model-written word lists in seeds/, which describe the nine topics before any feed labels one."""

import tomllib
from functools import cache
from pathlib import Path

from aggregator.topics import Topic
from language.terms import terms_of
from recommender.term_table import Vocabulary, vocabulary_of

_LISTS = {path.stem: path for path in (Path(__file__).parent / "seeds").glob("*.toml")}


@cache
def seeds_for(lang: str) -> dict[str, Vocabulary]:
    """A language with no list of its own gets the English one, for the names and loanwords in it."""
    lists = tomllib.loads(_LISTS.get(lang, _LISTS["en"]).read_text(encoding="utf-8"))
    return {
        topic: vocabulary_of(term for word in lists[topic].split() for term in terms_of(word, lang))
        for topic in Topic.values
    }
