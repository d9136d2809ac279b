"""Summarises a story by choosing among the sentences of its reports' own summaries.

A sentence scores by how many reports share its words, and by how recent its report is.
"""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from heapq import nlargest
from typing import NamedTuple

from stories.comparison.fuzzy_similarity import Correlations
from stories.comparison.known_facts import KnownFacts
from stories.statements.packing import NAME_GOES_ON, Form, PackedArticle, Passage, Statement, unpack

OPENING = 12  # sentences of each report that say what it reports
HALF_LIFE = timedelta(hours=24)
SAME_STATE = timedelta(hours=6)  # a report that is older than another by more may have been overtaken
SAME_MOMENT = timedelta(hours=1)  # an older one may still say that what has happened "will"
LATEST_SHARE = 1 / 3  # of a story's reports, which may head it however far apart they came
SHARED_WORDS = 2  # with a headline and its lead, for another report's sentence to go under them
LEAD = 1.5  # the factor for a report's first sentence, which is written to be read first
OWN_LEAD = 2.5  # the same, among its own report's sentences, which may lean on it
LONG_SENTENCE, CLUMSY = 260, 0.4  # in characters; and the factor for a long or rough sentence
SAME_SOURCE = 0.6  # the factor for each sentence that its source has given already
COVERED = 0.25  # what is left of a word's weight once the overview has it
REPEAT = 0.42  # the share of either sentence's words from which one repeats the other
RETOLD, RETOLD_WORDS = 0.75, 4  # the share of its agreed words, and the fewest, with which one retells others
SECOND_SOURCE_REPEAT = 0.6  # the same, where there is no other way to hear a second source


class _Candidate(NamedTuple):
    report: int
    rank: int  # in its report's summary
    statement: Statement


def latest_account(
    reports: Sequence[PackedArticle], among: Sequence[int], limit: int, correlations: Correlations
) -> tuple[int, list[Passage]]:
    """The report that best says where the story stands, and up to `limit` sentences for under its headline.

    Pass the newest first, all in one language.
    It is one of the latest, and the one whose opening the others bear out most: not a sidelight or a comment.
    """
    texts = {at: unpack(report.statements, 40) for at, report in enumerate(reports)}
    support, newest = _support(texts), reports[among[0]].published
    recent = [
        at
        for place, at in enumerate(among)
        if newest - reports[at].published <= SAME_STATE or place < LATEST_SHARE * len(among)
    ]

    def merit(at: int) -> float:
        headline = sum(_borne_out(each, support) for each in texts[at][:1])
        lead = sum(_borne_out(each.statement, support) for each in _lead_of(at, texts[at], support))
        return float(
            math.sqrt((headline + 0.1) * (lead + 0.1)) * 0.5 ** ((newest - reports[at].published) / HALF_LIFE)
        )

    def still_holds(at: int) -> bool:
        opening = (_Candidate(at, 0, each) for each in texts[at][:2])
        return not any(_is_outdated(each, texts, reports, correlations) for each in opening)

    head = next(filter(still_holds, sorted(recent, key=merit, reverse=True)), among[0])
    return head, _chosen(reports, texts, support, limit, correlations, head)


def consensus(reports: Sequence[PackedArticle], limit: int, correlations: Correlations) -> list[Passage]:
    """Chooses up to `limit` sentences in the commonest language, to read in order. Pass the newest first."""
    if not reports:
        return []
    [(lang, _)] = Counter(report.lang for report in reports).most_common(1)
    texts = {at: unpack(report.statements, 40) for at, report in enumerate(reports) if report.lang == lang}
    return _chosen(reports, texts, _support(texts), limit, correlations)


def _chosen(
    reports: Sequence[PackedArticle],
    texts: dict[int, list[Statement]],
    support: Counter[int],
    limit: int,
    correlations: Correlations,
    head: int | None = None,
) -> list[Passage]:
    """If they are to go under the headline of the report `head`, they open with its words and keep to it."""
    freshness: dict[int, float] = {
        at: 0.5 ** ((reports[min(texts)].published - reports[at].published) / HALF_LIFE) for at in texts
    }
    weights: dict[int, float] = dict(support)
    candidates = _candidates(texts)
    chosen: list[_Candidate] = []
    if head is not None:
        if not (chosen := _lead_of(head, texts[head], support)):
            return []
        candidates = [each for each in candidates if _goes_under(chosen[0], each, texts, reports)]
        # A report's own sentences belong under its headline for certain. A teaser borrows one at most.
        own = [each for each in candidates if each.report == head]
        candidates, limit = (own, limit) if own else (candidates, min(limit, 2))
        weights |= {term: weights.get(term, 0) * COVERED for term in chosen[0].statement.terms}

    def merit(candidate: _Candidate) -> float:
        terms, source = candidate.statement.terms, reports[candidate.report].source
        value: float = sum(weights.get(term, 0) for term in terms) / max(len(terms), 8) ** 0.7
        value *= SAME_SOURCE ** sum(reports[each.report].source == source for each in chosen)
        return value * (1 + 2 * freshness[candidate.report]) * (LEAD if not candidate.rank else 1)

    while len(chosen) < limit and (choices := _choices(candidates, chosen, reports, limit)):
        best = max(choices, key=merit)
        candidates.remove(best)
        has_two_sources = len({reports[each.report].source for each in chosen}) > 1
        if has_two_sources and not best.rank and _retells(best.statement, chosen, support):
            continue
        if not _is_outdated(best, texts, reports, correlations):
            chosen.append(best)
            weights |= {term: weights.get(term, 0) * COVERED for term in best.statement.terms}
    chosen[1:] = sorted(
        chosen[1:], key=lambda each: (each.report != chosen[0].report, each.report, each.rank)
    )
    return [Passage(at, s.start, s.end, s.form is Form.HEADLINE) for at, _, s in chosen]


def _support(texts: dict[int, list[Statement]]) -> Counter[int]:
    """How many reports open with each word. Reprints have one vote between them."""
    voters = {tuple(each.codes for each in text[1:3] or text): at for at, text in texts.items()}.values()
    return Counter(term for at in voters for term in {t for each in texts[at][:OPENING] for t in each.terms})


def _borne_out(statement: Statement, support: Counter[int]) -> float:
    """How far other reports have its words. One that is cut short or runs on counts for less."""
    shared = sum(max(support[term] - 1, 0) for term in statement.terms) / max(len(statement.terms), 6)
    is_clumsy = statement.form is Form.ROUGH or statement.end - statement.start > LONG_SENTENCE
    return shared * (CLUMSY if is_clumsy else 1)


def _lead_of(report: int, text: list[Statement], support: Counter[int]) -> list[_Candidate]:
    """The sentence of a report's summary to read first, if any says more than its headline."""
    own = [each for each in _candidates({report: text}) if each.statement.terms - text[0].terms]
    return nlargest(
        1, own, key=lambda each: _borne_out(each.statement, support) * (1 if each.rank else OWN_LEAD)
    )


def _goes_under(
    lead: _Candidate, other: _Candidate, texts: dict[int, list[Statement]], reports: Sequence[PackedArticle]
) -> bool:
    """Whether a sentence follows the lead in its report, or adds to the same news and is no older."""
    if other.report == lead.report:
        return other.rank > lead.rank
    headline, statement = texts[lead.report][0], other.statement
    shared = (headline.terms | lead.statement.terms) & statement.terms - statement.of_kind(NAME_GOES_ON)
    return (
        statement.form is Form.WHOLE
        and reports[lead.report].published - reports[other.report].published <= SAME_MOMENT
        and len(shared) >= SHARED_WORDS
        and max(_overlap(statement, headline), _overlap(statement, lead.statement)) < REPEAT
    )


def _candidates(texts: dict[int, list[Statement]]) -> list[_Candidate]:
    """The sentences to choose from: the summaries or, where no report has one, the headlines.

    A sentence that several reports have is credited to the first that was published.
    """
    summaries = {
        at: [each for each in text if each.in_summary and each.form in (Form.WHOLE, Form.ROUGH)]
        for at, text in texts.items()
    }
    if not any(summaries.values()):
        summaries = {at: text[:1] for at, text in texts.items()}
    found = {
        each.codes: _Candidate(at, rank, each)
        for at, summary in summaries.items()
        for rank, each in enumerate(summary)
    }
    return list(found.values())


def _choices(
    candidates: list[_Candidate], chosen: list[_Candidate], reports: Sequence[PackedArticle], limit: int
) -> list[_Candidate]:
    """The candidates that may come next: first a lead, then no repeats, and a second source by the end."""
    if not chosen:
        return [each for each in candidates if not each.rank] or candidates
    overlap = {each: max(_overlap(each.statement, c.statement) for c in chosen) for each in candidates}
    fresh = [each for each in candidates if overlap[each] < REPEAT]
    sources = {reports[each.report].source for each in chosen}
    if len(sources) > 1 or (fresh and len(chosen) < limit - 1):
        return fresh
    unheard = [each for each in candidates if reports[each.report].source not in sources]
    distinct = [each for each in unheard if overlap[each] < REPEAT]
    return distinct or [each for each in unheard if overlap[each] < SECOND_SOURCE_REPEAT] or fresh


def _retells(statement: Statement, chosen: list[_Candidate], support: Counter[int]) -> bool:
    """Whether it is another lead for the same news: nearly all that sources agree on in it has been said."""
    said = {term for each in chosen for term in each.statement.terms}
    agreed = {term: support[term] - 1 for term in statement.terms if support[term] > 1}
    return sum(agreed[term] for term in agreed.keys() & said) > RETOLD * sum(agreed.values()) and (
        len(statement.terms & said) >= RETOLD_WORDS
    )


def _overlap(one: Statement, other: Statement) -> float:
    """The share of the shorter one's words that both have. A name of several words counts once."""
    terms, others = (each.terms - each.of_kind(NAME_GOES_ON) for each in (one, other))
    return len(terms & others) / min(len(terms), len(others)) if terms and others else 1


def _is_outdated(
    candidate: _Candidate,
    texts: dict[int, list[Statement]],
    reports: Sequence[PackedArticle],
    correlations: Correlations,
) -> bool:
    """Whether a later report gives another version of one of its facts."""
    said = KnownFacts([candidate.statement], correlations)
    return any(
        said.compare(statement).changes is not None
        for at, text in texts.items()
        if reports[at].published > reports[candidate.report].published
        for statement in text[:OPENING]
        if statement.form is not Form.HIDDEN and len(statement.terms & candidate.statement.terms) >= 2
    )
