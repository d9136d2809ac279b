"""Forms stories again wherever new articles come near them, so that stories merge and split as they grow.

Only those stories are taken apart, so the cost does not grow with the index.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from stories.grouping.clustering import BAR, cluster
from stories.grouping.likeness import Comparison
from stories.grouping.member import Member
from stories.grouping.view import View

REACH = BAR - 0.7  # an article comes near a story when it has these odds with one of its reports
MOST_NEAR = 4  # stories for one article
LOYALTY = 0.1  # added to the odds of reports that are together already, so that a story does not flicker
MOST_REPORTS = 200  # of one story: the latest. The rest go with the part that keeps its address
MOST_AT_ONCE = 600  # reports; it is passed by at most one article's stories


class Link(NamedTuple):
    """Two articles that were worth comparing."""

    member: Member
    other: Member
    odds: float
    odds_by_content: float


def links_of(pairs: Sequence[tuple[Member, Member]]) -> list[Link]:
    """Scores the pairs, and puts the likeliest first."""
    if not pairs:
        return []
    rows: dict[Member, int] = {}
    ends = np.array([[rows.setdefault(each, len(rows)) for each in pair] for pair in pairs])
    scored = Comparison([*rows]).pairs(*ends.T)
    links = map(Link, *zip(*pairs, strict=True), scored.odds().tolist(), scored.odds_by_content().tolist())
    return sorted(links, key=lambda link: -link.odds)


def link_stories(view: View, links: Collection[Link]) -> None:
    """Forms again the stories that `links` bring near each other."""
    arriving = {link.member for link in links}
    near: dict[Member, dict[int, Member]] = defaultdict(dict)
    for member, other, *_ in (link for link in links if link.odds > REACH):
        found = near[member]
        # The reports of a burst are closest to each other, and must not crowd out the story so far.
        if len(found) < MOST_NEAR or (other not in arriving and arriving.issuperset(found.values())):
            found.setdefault(other.story, other)
    for stories in _neighbourhoods(view, [[member, *found.values()] for member, found in near.items()]):
        _form_again(view, stories)


def _neighbourhoods(view: View, circles: list[list[Member]]) -> Iterator[list[int]]:
    """Yields the stories to form together. Each circle is an article, and reports of the stories near it."""
    connected = {member.story: [member.story] for circle in circles for member in circle}
    for first, *others in circles:
        for other in others:
            smaller, larger = sorted((connected[first.story], connected[other.story]), key=len)
            if smaller is not larger:
                larger += smaller
                connected |= dict.fromkeys(smaller, larger)
    parts = defaultdict(list)
    for circle in circles:
        parts[connected[circle[0].story][0]].append(circle)
    for part in parts.values():
        sizes: dict[int, int] = {}
        for circle in part:  # stories are looked up only now, as the last yield may have changed them
            sizes |= {each.story: min(len(view.story(each.story)), MOST_REPORTS) for each in circle}
            if circle is part[-1] or sum(sizes.values()) > MOST_AT_ONCE:
                yield [*sizes]
                sizes = {}


def _form_again(view: View, stories: Collection[int]) -> None:
    reports = [report for story in stories for report in _reports(view, story)]
    if len(reports) < 2:
        return
    # A reader's own reports are free to move, but the house's stories are not theirs to change.
    starts = [(True, each.story) if view.is_fixed(view.twins(each)) else (False, each.id) for each in reports]
    numbers = {start: number for number, start in enumerate(dict.fromkeys(starts))}
    pairs, was = Comparison(reports).every_pair(), np.array([report.story for report in reports])
    labels = cluster(
        odds=pairs.odds() + np.float32(LOYALTY) * (was[:, None] == was),
        word_cosines=pairs.evidence.words**2,
        lengths=np.array([report.sketch.shingles for report in reports]),
        groups=np.array([numbers[start] for start in starts]),
        is_fixed=np.array([is_fixed for is_fixed, _ in numbers]),
    )
    parts = defaultdict(list)
    for report, label in zip(reports, labels.tolist(), strict=True):
        parts[label].append(report)
    _move(view, [*parts.values()])


def _reports(view: View, story: int) -> list[Member]:
    """The story's latest texts, each by its fullest twin, so that reprints count once.

    An article that was stored with no wording cannot be compared, and stays with the story.
    """
    by_fullness = sorted(view.story(story), key=lambda each: (len(each.wording.words), -each.id))
    fullest = {member.twin_key: member for member in by_fullness if member.wording.words}
    return sorted(fullest.values(), key=lambda member: (member.day, member.id))[-MOST_REPORTS:]


def _move(view: View, parts: list[list[Member]]) -> None:
    """Makes each part a story. An old story's address goes to its heir: the part with most of its reports."""
    fixed = {each.story for part in parts for each in part if view.is_fixed(view.story(each.story))}
    shares = Counter(
        (report.story, number)
        for number, part in enumerate(parts)
        for report in part
        if report.story not in fixed or view.is_fixed(view.twins(report))
    )
    heirs = {story: number for (story, number), _ in reversed(shares.most_common())}
    addresses: dict[int, int] = {}
    # Of several addresses, a part keeps a fixed story's, else a stored one's, else the oldest.
    for story in sorted(heirs, key=lambda story: (story not in fixed, story < 0, abs(story))):
        address = addresses.setdefault(heirs[story], story)
        if address != story:
            view.move(view.index.stories[story].values(), address)
    for number, part in enumerate(parts):
        address = addresses.get(number) or view.index.new_story()
        for report in part:
            if report.story != address:
                view.move(view.index.twins[report.twin_key].values(), address)
