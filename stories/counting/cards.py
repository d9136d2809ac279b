"""What the tallies of a reader's unread cards share. Their keys are stories', as `Membership` gives them."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import F

from accounts.models import User
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet
from reading.marks import is_kept_unread, is_marked_read, is_read
from stories.counting.blocks import Lines
from stories.counting.tally import Counting, in_batches, in_order
from stories.counting.touches import Touched
from stories.listing.folding import Report, head_of
from stories.listing.languages import read_by
from stories.listing.membership import Membership
from stories.listing.muting import what_is_muted, without_muted

Listed = tuple[Report, str, Collection[str]]  # with its twin key, and the names of lists that have it


def unread_cards(reports: Iterable[Listed], languages: Collection[str]) -> dict[int, list[str]]:
    """For each story, the lists in which its card is unread.

    Pass whole stories with all their twins, newest first. A report may come once for each of its lists.
    """
    stories, twins = defaultdict(list), defaultdict(list)
    for each in reports:
        stories[each[0].story].append(each)
        twins[each[1]].append(each)
    found = {}
    for key, story in stories.items():
        if len(story) == 1 and len(twins[story[0][1]]) == 1:  # as most are
            unread = () if story[0][0].is_read else story[0][2]
        else:
            in_list = defaultdict(list)
            for report, twin_key, names in story:
                earlier = [others for twin, _key, others in twins[twin_key] if twin.pk < report.pk]
                for name in set(names).difference(*earlier):
                    in_list[name].append(report)
            unread = [name for name, shown in in_list.items() if not head_of(shown, languages).is_read]
        if unread:
            found[key] = sorted(unread)
    return found


class CardCounting(Counting):
    reader: User

    def __init__(self, reader: User, kind: str) -> None:
        self.reader, self.name, self.audiences = reader, f"{kind}:{reader.pk}", [f"reader:{reader.pk}"]

    @abstractmethod
    def candidates(self) -> ArticleQuerySet:
        """All the articles that the lists have. It may have more, if that makes it quicker."""

    @abstractmethod
    def listed(self, unmuted: ArticleQuerySet) -> Iterable[Listed]:
        """Those that the lists have. Keep their order."""

    def basis(self) -> object:
        return sorted(read_by(self.reader)), what_is_muted(self.reader)

    def every_key(self) -> Iterable[int]:
        keyed = Membership(self.reader).with_story(self.candidates().filter(~is_marked_read(self.reader)))
        return in_order(keyed, "story_key")

    def keys_for(self, touched: Touched) -> set[int]:
        twin_keys, keys = twin_keys_of(touched), touched.stories | {-pk for pk in touched.articles}
        for batch in in_batches(twin_keys):
            twins = Article.objects.filter(twin_key__in=batch).values_list("pk", "placement__story")
            keys.update(story or -pk for pk, story in twins)
        corrected = self.reader.corrections.values_list(
            "story", "article__twin_key", "article__placement__story"
        )
        keys.update(own for own, twin_key, _grouped in corrected if twin_key in twin_keys)
        # A change to one of the reader's own stories may win or lose it one of grouping's, and so on.
        ties = {(own, grouped) for own, _twin_key, grouped in corrected if grouped}
        while more := {key for tie in ties if not keys.isdisjoint(tie) for key in tie} - keys:
            keys |= more
        return keys

    def lines_of(self, keys: list[int]) -> Lines:
        cards = unread_cards(self.reports_of(keys), read_by(self.reader))
        return {key: (names, 0) for key, names in cards.items()}

    def reports_of(self, keys: list[int]) -> list[Listed]:
        """And their twins, newest first."""
        membership = Membership(self.reader)
        members = membership.members(keys, Article.objects.all())
        twins = membership.with_story(Article.objects.filter(twin_key__in=members.values("twin_key")))
        return list(self.listed(without_muted(twins, self.reader).order_by("-published", "-pk")))


def columns_for(reader: User) -> tuple:
    """The fields of a `Report`, and then the twin key."""
    return "pk", F("story_key"), "lang", is_read(reader), is_kept_unread(reader), "twin_key"


def twin_keys_of(touched: Touched) -> set[str]:
    """Those that the articles have now, and any that they had."""
    found = set(touched.twin_keys)
    for batch in in_batches(touched.articles):
        found.update(Article.objects.filter(pk__in=batch).values_list("twin_key", flat=True))
    return found
