"""Who can see each scope's articles."""

from collections import defaultdict
from collections.abc import Collection

from aggregator.models import HOUSE, Feed, Subscription
from stories.grouping.item import EVERYONE, Audience


def audiences_of(scopes: Collection[str]) -> dict[str, Audience]:
    readers: dict[str, set[int]] = defaultdict(set)
    for feed, reader in Subscription.objects.filter(is_own=True).values_list("feed", "reader"):
        readers[f"feed:{feed}"].add(reader)
    # A private feed that an admin takes into the house keeps the scope of its earlier articles.
    public = {
        HOUSE,
        *(f"feed:{pk}" for pk in Feed.objects.filter(is_house=True).values_list("pk", flat=True)),
    }
    audiences: dict[str, Audience] = {}
    for scope in scopes:
        kind, _, number = scope.partition(":")
        audience = frozenset([int(number)] if kind == "reader" else readers[scope])
        audiences[scope] = EVERYONE if scope in public else audience
    return audiences
