"""Changing feeds, folders and tags. Even for an admin, a client changes nothing that others see."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from aggregator.feeds.shelf import ShelvedFeed, describe
from aggregator.fetching.errors import FetchError
from aggregator.markup.plain_text import one_line
from api.greader import names
from api.greader.calls import Answer, Call, Refusal
from api.greader.labels import Labels
from api.greader.library import Library
from api.greader.subscribing import add_feed
from reading import retention
from watching.watches import references


def edit_subscription(call: Call) -> Answer:
    call.value("ac")
    action, streams = call.choice("ac", "edit", "subscribe", "unsubscribe"), call.values("s")
    labels = Labels(call, Library(call.app))
    into = labels.folder_named(call.value("a")) if call.values("a") else None
    out_of = [labels.folder_named(label) for label in call.values("r")]
    # Read You makes a folder by naming it with no feed. Here it exists once a feed is in it.
    if not streams and not (action == "edit" and into is not None):
        raise Refusal("s is missing.")
    if {names.FOR_YOU_FEED, names.ELSEWHERE_FEED} & {*streams}:
        raise Refusal("That feed is the site's own, and cannot be changed.")
    labels.remember_folders(into)
    if action == "subscribe":
        try:
            streams = [f"{names.FEED}{add_feed(call, address).pk}" for address in streams]
        except FetchError as error:
            raise Refusal(str(error)) from None
    library = Library(call.app)
    with transaction.atomic():
        for stream, title in zip_longest(streams, call.values("t")[: len(streams)], fillvalue=""):
            item = library.feed(stream)
            if action != "unsubscribe":
                left_in = "" if item.folder in out_of else item.folder
                folder = left_in if into is None else into
                _change(item, title=one_line(title, 300) or item.name, folder=folder)
            elif item.feed.is_house:
                _change(item, hidden=True)
            else:
                retention.remove_feed(item.feed)
    return "OK"


@transaction.atomic
def rename_tag(call: Call) -> Answer:
    labels = Labels(call, library := Library(call.app))
    if tag := labels.tag_named(call.value("s")):
        other = labels.tag_named(call.value("dest"))
        try:
            references.rename_tag(tag, other.name if other else names.label_name(call, call.value("dest")))
        except ValidationError as error:
            raise Refusal(error.messages[0]) from None
        return "OK"
    old, new = (_folder_to_change(labels, call.value(field)) for field in ("s", "dest"))
    if not (feeds := library.in_folder(old)):
        raise Refusal("There is no such label.", 404)
    labels.remember_folders(new)
    for item in feeds:
        _change(item, folder=new)
    return "OK"


@transaction.atomic
def disable_tag(call: Call) -> Answer:
    """Remove a tag or a folder. An empty folder is no error: a client may remove its feeds first."""
    labels = Labels(call, library := Library(call.app))
    if tag := labels.tag_named(call.value("s")):
        tag.taggings.all().delete()
    elif folder := _folder_to_change(labels, call.value("s")):
        labels.remember_folders()
        for item in library.in_folder(folder):
            _change(item, folder="")
    return "OK"


def _folder_to_change(labels: Labels, label: str) -> str:
    if names.label_name(labels.call, label) == names.FOR_YOU:
        raise Refusal("For you is the site's own label, and cannot be changed.")
    return labels.folder_named(label)


def _change(item: ShelvedFeed, **changes: Any) -> None:
    now: dict[str, Any] = {"title": item.name, "folder": item.folder, "topic": item.topic}
    describe(replace(item, manages=False), **now | changes)
