"""Chooses the languages in which a query's inflections and compounds count.

A query has no language, and trying it in all of them finds junk: Spanish reduces "partido" to "part".
"""

from collections import Counter
from dataclasses import replace

from accounts.models import Reader
from aggregator.models.articles import ArticleQuerySet
from language.word_forms import LANGUAGES
from stories.models import SearchLanguage
from stories.search.matching import latest_matches
from stories.search.parts import Part
from stories.search.query import Query
from stories.search.tree import AnyOf, conjuncts, leaves

USES_SEEN = 200  # how many of a query's latest exact matches say where it is at home
LEAST_SHARE = 0.1  # of those in the commonest language; fewer are quotations and names


def exact_matches(articles: ArticleQuerySet, query: Query, reader: Reader) -> dict[int, str]:
    """The ids and languages of the latest articles that match with no other form of the words."""
    return latest_matches(
        articles, replace(query, languages=frozenset(), own_languages={}), reader, USES_SEEN
    )


def with_languages(
    query: Query, articles: ArticleQuerySet, reader: Reader, exact: dict[int, str] | None = None
) -> Query:
    """Widens a query in the languages that are `read`, and in those that write it as it was typed.

    Only `articles` have a say, so others' feeds have none. `exact` saves looking up `exact_matches` again.
    """
    if not query.uses(Part):
        return query
    # An alternative finds what it would alone: "part OR wybory" inflects only the second in Polish.
    choices = (each for each in conjuncts(query.root) if isinstance(each, AnyOf))
    alternatives = {leaf for each in choices for leaf, _is_wanted in leaves(each) if isinstance(leaf, Part)}
    own = {
        part: _languages(Query(part, query.read), articles, reader)
        for part in alternatives
        if not part.is_prefix
    }
    return replace(query, languages=_languages(query, articles, reader, exact), own_languages=own)


def _languages(
    query: Query, articles: ArticleQuerySet, reader: Reader, exact: dict[int, str] | None = None
) -> frozenset[str]:
    probe, uses = query, exact_matches(articles, query, reader) if exact is None else exact
    if not uses:
        indexed = LANGUAGES & set(SearchLanguage.objects.values_list("lang", flat=True))
        words = [word for part in query.wanted for word in part.words()]
        if indexed and len(words) > 1:  # the longest is the least likely to be a word of two languages
            probe = Query(max(words, key=lambda word: len(word.written[0])))
            uses = exact_matches(articles, probe, reader)
        if not uses:  # nobody writes it so, and it may be any language's
            return indexed
    if _at_home(uses) - query.read:  # perhaps only through a word with other accents
        uses = exact_matches(articles, replace(probe, minds_accents=True), reader) or uses
    return _at_home(uses) | query.read


def _at_home(uses: dict[int, str]) -> frozenset[str]:
    counts = Counter(uses.values())
    return LANGUAGES & {lang for lang, count in counts.items() if count >= LEAST_SHARE * max(counts.values())}
