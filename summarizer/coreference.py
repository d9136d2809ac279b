"""Coreference: finds which names in an article stand for the same thing, as "Merkel" and "Angela Merkel"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from language.names.name import ORGANISATION, PERSON, PLACE, TITLE, Name
from language.tokens import NameType

Key = tuple[str, ...]
SURE_VOTES = 10  # what a sure mention counts for against a guess
MOST_NAMESAKES = 8  # keeps a long list of one family linear


def group_names(names: Sequence[Name]) -> Iterator[tuple[NameType, Key, list[Name]]]:
    """Each entity's type, the key of its full name, and its mentions."""
    types = _types(names)
    sure = {name.key for name in names if name.type and not name.is_guess}
    longer = _longer_names(names, types, sure)
    in_title = {name.key for name in names if name.sentence == TITLE}
    groups = defaultdict(list)
    last_named: dict[Key, int] = {}
    for position, name in enumerate(names):
        # A surname that two people share goes to the one in the headline, or else the last named in full.
        key = name.key
        if key in longer:
            key = max(longer[key], key=lambda full: (full in in_title, last_named.get(full, -1)))
        last_named[name.key] = position
        if key in types:
            groups[key].append(name)
    return ((types[key], key, mentions) for key, mentions in groups.items())


def _types(names: Sequence[Name]) -> dict[Key, NameType]:
    votes: dict[Key, dict[NameType, int]] = defaultdict(lambda: defaultdict(int))
    for name in names:
        if name.type and name.key:
            votes[name.key][name.type] += 1 if name.is_guess else SURE_VOTES
    return {key: max(counts, key=counts.__getitem__) for key, counts in votes.items()}


def _longer_names(
    names: Sequence[Name], types: Mapping[Key, NameType], sure: set[Key]
) -> dict[Key, list[Key]]:
    """For each short name, the full names that it may stand for."""
    written = {name.key: name.plain for name in names}
    longer: dict[Key, list[Key]] = {}
    for full in sorted(types, key=len, reverse=True):
        if full in longer:
            continue
        kind = types[full]
        for short in _short_forms(full, kind):
            own = types.get(short, kind)
            is_free = short not in sure and (own is not PLACE or (kind is PERSON and short[-1] == full[-1]))
            # A bare "Bank" need not be the Bank of Japan.
            is_name = short in types or kind is PERSON or len(full) == 2
            if short in written and is_name and (own is kind or is_free):
                longer.setdefault(short, []).append(full)
        for short in _acronyms(written[full]) if kind is not PERSON else ():
            if written.get(short, "").isupper():
                longer.setdefault(short, []).append(full)
    # "D. Leonard" is no full name once "Darius Leonard" has claimed it.
    fullest = {short: [full for full in fulls if full not in longer] for short, fulls in longer.items()}
    return {short: fulls[:MOST_NAMESAKES] for short, fulls in fullest.items() if fulls}


def _short_forms(full: Key, kind: NameType) -> set[Key]:
    if kind is PERSON:
        parts = {full[first:stop] for first, stop in combinations(range(len(full) + 1), 2)}
        return (parts | {(full[0], full[-1]), (full[0][:1], full[-1])} if len(full) > 1 else parts) - {full}
    return {full[:-1], full[:1]} - {full, ()} if kind is ORGANISATION else set()


def _acronyms(name: str) -> set[Key]:
    """The initials of a name, with and without its small words such as "of"."""
    words = name.replace("-", " ").split()
    choices = (
        words,
        [word for word in words if word[0].isupper()],
        [word for word in words if len(word) > 3],
    )
    initials = ["".join(word[0] for word in chosen) for chosen in choices if len(chosen) > 1]
    if len(words) > 2 and words[0].isupper():  # "UN Development Programme"
        initials.append(words[0] + initials[0][1:])
    return {(each.lower(),) for each in initials}
