"""The rules for filing, on plain data."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple


class Report(NamedTuple):
    pk: int
    story: int
    lang: str
    published: datetime
    is_read: bool


def fresh_picks(
    candidates: Iterable[Report], earlier: Iterable[Report], fillers: Collection[int], places: int
) -> list[int]:
    """The candidates to file under For you, given the `earlier` picks. Pass the best first.

    A story has one pick waiting at a time, as For you swaps reports while a story grows. `fillers` have no
    reason, and only top the unread picks up to `places`, or frequent syncs would empty the reader's feeds.
    """
    waiting = {each.story for each in earlier if not each.is_read}
    fresh = [each.pk for each in candidates if each.story not in waiting]
    reasoned = [pk for pk in fresh if pk not in fillers]
    return reasoned + [pk for pk in fresh if pk in fillers][: max(0, places - len(waiting) - len(reasoned))]


def sound_folds(stories: Mapping[int, int], folds: Mapping[int, int]) -> dict[int, int]:
    """The folds, from a report's id to its item's, whose item is still listed and of the same story.

    `stories` has the story of each listed article.
    """
    return {pk: item for pk, item in folds.items() if item in stories and stories.get(pk) == stories[item]}


def new_folds(
    reports: Iterable[Report],
    new: Collection[int],
    folds: Mapping[int, int],
    picks: Collection[int],
    languages: Collection[str],
) -> dict[int, int]:
    """For each `new` report that gets no item of its own, the id of the item that it folds into."""
    stories = defaultdict(list)
    for report in sorted(reports, key=lambda each: (each.published, each.pk), reverse=True):
        stories[report.story].append(report)
    found: dict[int, int] = {}
    for story in stories.values():
        if arrivals := [each.pk for each in story if each.pk in new]:
            item = _item_for(story, new, folds, picks, languages)
            found |= {pk: item for pk in arrivals if pk != item}
    return found


def _item_for(
    story: Sequence[Report],
    new: Collection[int],
    folds: Mapping[int, int],
    picks: Collection[int],
    languages: Collection[str],
) -> int:
    """As in the site's lists, a story that was read comes back only with a later report. Newest first."""
    read = [each for each in story if each.is_read]
    done = {folds.get(each.pk, each.pk) for each in read}
    items = [each.pk for each in story if each.pk not in new and each.pk not in folds]
    if waiting := [pk for pk in items if pk not in done]:
        return waiting[0]
    later = [
        each
        for each in story
        if each.pk in new and (each.pk in picks or not read or each.published > read[0].published)
    ]
    if later:
        return max(later, key=lambda each: (each.pk in picks, each.lang in languages)).pk
    return items[0] if items else read[0].pk
