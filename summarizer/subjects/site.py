"""Looks an article's subjects up in the censuses that one reader may draw on."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from summarizer.subjects.census import (
    Census,
    Standing,
    in_headline,
    is_own_name,
    subject_key,
)
from summarizer.subjects.of_article import Subject

MAIN_MENTIONS = 3  # of a name that the headline lacks
PHRASE_HEADLINES, WORD_HEADLINES = 2, 4  # on the site, for a phrase or a lone word to be a subject


class Placed(NamedTuple):
    """A subject with its place in one article."""

    subject: Subject
    key: str
    is_headlined: bool
    is_attested: bool  # the article says it often enough to vouch for it


@dataclass(frozen=True)
class SiteSubjects:
    """What one reader's site knows of subjects: the house's census, and that of their own articles."""

    censuses: Sequence[Census] = ()
    edition: Hashable = None  # names the stored ones in a cache

    @property
    def is_young(self) -> bool:
        """Whether it has too few articles to tell an established subject from a stray one."""
        return not any(census.is_telling for census in self.censuses)

    def articles_in(self, lang: str) -> int:
        return max((census.articles.get(lang, 0) for census in self.censuses), default=0)

    def standing(self, key: str) -> Standing | None:
        found = [census.standings[key] for census in self.censuses if key in census.standings]
        return max(found, key=lambda each: each.stories, default=None)

    def canonical(self, key: str) -> str:
        """The key of the full name that an alias stands for; any other key is its own."""
        return next((each.full_names[key] for each in self.censuses if key in each.full_names), key)

    def is_pair(self, name: str, lang: str) -> bool:
        """Whether a hyphen joins two subjects, as in "the Ruiz-Berg talks", and not the parts of a name."""
        first, hyphen, _ = name.partition("-")
        if not hyphen or " " in name or len(first) < 3 or not first.istitle():
            return False
        part = self.standing(self.canonical(subject_key(first, lang)))
        whole = self.standing(subject_key(name, lang))
        return bool(part and part.kind and part.stories > (whole.stories if whole else 1))


def placed(
    subjects: Sequence[Subject], attested: Collection[str], title: str, source: str, lang: str
) -> list[Placed]:
    return [
        Placed(each, subject_key(each.name, lang), is_headlined, each.name in attested or each.mentions > 1)
        for each, is_headlined in zip(subjects, in_headline(subjects, title, lang), strict=True)
        if not is_own_name(each.name, source)
    ]


def is_common_noun(name: str) -> bool:
    return name == name.lower()


def is_lone_word(name: str) -> bool:
    """Never true in a script without case, such as Chinese, which may not put spaces between words."""
    return " " not in name and name.lower() != name.upper()


def is_newsworthy(standing: Standing) -> bool:
    """Whether the site's headlines are about it. Common words need more proof than names."""
    if standing.kind or not is_common_noun(standing.name):
        least = 1
    else:
        least = WORD_HEADLINES if is_lone_word(standing.name) else PHRASE_HEADLINES
    return standing.is_established and standing.headlines >= least
