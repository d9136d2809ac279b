"""Gives folders, tags and watches names that differ, as the protocol has only labels for all three."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, Value

from aggregator.models.articles import ArticleQuerySet
from api.greader import names
from api.greader.calls import Call, Refusal
from api.greader.library import Library
from reading import tags
from reading.models import Tag, Tagging
from watching.models.watches import Watch
from watching.watches.listing import articles_of, watches_of

WATCHES_AT_ONCE = 20  # in one query
MOST_PAST_FOLDERS = 1000
# They take every label for a folder.
FOLDERS_ONLY = "NetNewsWire", "ReadYou"


@dataclass
class Labels:
    call: Call
    library: Library

    @cached_property
    def folders(self) -> list[str]:
        own = (item.folder for item in self.library.shown_feeds.values() if item.folder)
        return list(dict.fromkeys([names.FOR_YOU, *own, names.UNFILED]))

    @cached_property
    def on_items(self) -> dict[str, Tag | Watch]:
        """The tags and watches, by label. A folder keeps its name, and a tag that shares it gets "(tag)"."""
        if any(app in self.call.request.headers.get("User-Agent", "") for app in FOLDERS_ONLY):
            return {}
        reader, found = self.call.reader, dict[str, Tag | Watch]()
        taken = {names.FOR_YOU, names.UNFILED, *(item.folder for item in self.library.feeds.values())}
        taken.update(self.call.app.known_folders)
        wanted: list[tuple[str, str, Tag | Watch]] = [(t.name, "tag", t) for t in tags.tags_of(reader)]
        if not self.library.is_picks_only:
            wanted += [(f"Watch: {watch.name}", "watch", watch) for watch in watches_of(reader)]
        for name, kind, each in sorted(wanted, key=lambda row: row[0] in taken):
            while name in taken:
                name += f" ({kind})"
            taken.add(name)
            found[names.LABEL + name] = each
        return found

    def remember_folders(self, *named: str | None) -> None:
        """Call it when the app is told of folders or names one. It may keep one that has no feed left.

        No tag takes over such a label, or removing the empty folder would delete the tag.
        """
        app, current = self.call.app, {*filter(None, named), *self.folders} - {names.FOR_YOU, names.UNFILED}
        if not current.issubset(app.known_folders):
            past = [name for name in app.known_folders if name not in current]
            app.known_folders = past[-MOST_PAST_FOLDERS:] + sorted(current)
            app.save(update_fields=["known_folders"])

    def folder_named(self, label: str) -> str:
        """The folder that a client means, which is none for those that only stand in for one."""
        name = names.label_name(self.call, label)
        is_stand_in = name in (names.FOR_YOU, names.UNFILED, names.READ_YOUS_DEFAULT)
        return "" if is_stand_in and not self.library.in_folder(name) else name

    def tag_named(self, label: str) -> Tag | None:
        """The tag that a client wants to change."""
        found = self.on_items.get(names.LABEL + names.label_name(self.call, label))
        if isinstance(found, Watch):
            raise Refusal("That label is a watch, which can only be changed on the site.")
        return found

    def has(self, label: str) -> Q:
        """A condition on articles. A story's item is found by whatever finds a report folded into it."""
        if isinstance(each := self.on_items[label], Tag):
            return tags.has_tag(self.call.reader, each.name)
        found = articles_of(each)
        items = self.library.folds.filter(article__in=found).values("item")
        return Q(twin_key__in=found.values("twin_key")) | Q(pk__in=items)

    def of(self, articles: ArticleQuerySet, but: Collection[str] = ()) -> dict[int, list[str]]:
        """The labels of these articles, by id, without the watches' labels in `but`."""
        found = defaultdict(list)
        if of_tags := {each.pk: label for label, each in self.on_items.items() if isinstance(each, Tag)}:
            by_twin = defaultdict(set)
            taggings = Tagging.objects.filter(tag__in=list(of_tags))
            tagged = articles.filter(twin_key__in=taggings.values("article__twin_key"))
            on_them = taggings.filter(article__twin_key__in=tagged.values("twin_key"))
            for twin_key, tag in on_them.values_list("article__twin_key", "tag"):
                by_twin[twin_key].add(of_tags[tag])
            for pk, twin_key in tagged.values_list("pk", "twin_key"):
                found[pk] = sorted(by_twin[twin_key])
        parts = [
            articles.filter(self.has(label)).values_list("pk", Value(label))
            for label, each in self.on_items.items()
            if isinstance(each, Watch) and label not in but
        ]
        for start in range(0, len(parts), WATCHES_AT_ONCE):
            first, *rest = parts[start : start + WATCHES_AT_ONCE]
            for pk, label in sorted(first.union(*rest, all=True) if rest else first):
                found[pk].append(label)
        return found
