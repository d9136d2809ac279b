"""Stores what watches have matched, and does what they ask: save, tag, mark read and notify.

A watch acts on news that came after its last change, and once for an article and its twins. Nothing that it
does counts as its reader's interest.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from aggregator.models import Article
from reading.marks import mark_read, save_for_later
from reading.tags import add_tags_that_fit
from stories.listing.muting import split_muted
from watching.alerts import Find, consider
from watching.models.watches import Hit, Watch
from watching.watches.index import LOADED_AT_ONCE, Asked, parsed, running
from watching.watches.matching import Match, matches_among
from watching.watches.passages import Passages

Pair = tuple[int, int]  # a watch's id and an article's


@dataclass(frozen=True)
class Plan:
    matches: Sequence[Match]
    due: Sequence[Match]  # to act on, unless that has been done
    sentences: dict[Pair, str]  # for those that notify
    lapsed: Collection[int]  # the ids of hits whose articles have changed, and no longer match


def plan_for(articles: Sequence[Article], news: Collection[int]) -> Plan:
    """The slow half, which only reads. `news` has the ids of the articles that are not backlog."""
    # Before matching, so that the hits of a watch that is made meanwhile do not seem to have lapsed.
    stored = Hit.objects.filter(article__in=articles, still_matches=True, watch__in=running())
    earlier = {(watch, article): pk for pk, watch, article in stored.values_list("pk", "watch", "article")}
    matches = matches_among(articles)
    lapsed = [earlier[pair] for pair in earlier.keys() - set(map(_pair, matches))]
    due = _unmuted([each for each in matches if each.article.pk in news and _is_due(each)])

    passages = cache(Passages)

    @cache
    def sentence(asked: Asked, article: Article) -> str:
        return passages(article).sentence_for(parsed(asked))

    sentences = {_pair(each): sentence(each.asked, each.article) for each in due if each.watch.notifies}
    return Plan(matches, due, sentences, lapsed)


def carry_out(plan: Plan, article_ids: Collection[int]) -> None:
    """Call it in the transaction that finishes these articles' jobs. It leaves out the plan's others."""
    # Readers before their watches, as editing locks them, or the two could deadlock.
    readers = User.objects.filter(pk__in={each.watch.reader_id for each in plan.due})
    list(readers.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    unchanged = _locked({each.watch for each in plan.matches})

    def standing(matches: Sequence[Match]) -> list[Match]:
        return [each for each in matches if each.article.pk in article_ids and each.watch.pk in unchanged]

    due = _first_time(standing(plan.due))
    _store_hits(standing(plan.matches), "still_matches")
    _store_hits(due, "was_acted_on")
    Hit.objects.filter(pk__in=plan.lapsed, article__in=article_ids).update(still_matches=False)
    _file(due)
    consider(
        Find(each.watch.reader_id, each.article.pk, each.watch.name, plan.sentences[_pair(each)])
        for each in due
        if each.watch.notifies
    )


def _pair(match: Match) -> Pair:
    return match.watch.pk, match.article.pk


def _is_due(match: Match) -> bool:
    watch = match.watch
    takes_new = watch.state in ("", Watch.State.UNREAD)  # nothing is read or saved as it arrives
    is_later = match.article.first_seen > watch.acts_from
    return watch.has_actions and takes_new and is_later and not match.is_hidden


def _unmuted(matches: list[Match]) -> list[Match]:
    articles = defaultdict(set)
    for each in matches:
        articles[each.watch.reader_id].add(each.article)
    muted = {
        (reader.pk, article.pk)
        for reader in User.objects.filter(pk__in=articles, mutes__isnull=False).distinct()
        for article in split_muted(list(articles[reader.pk]), reader)[1]
    }
    return [each for each in matches if (each.watch.reader_id, each.article.pk) not in muted]


def _locked(watches: Collection[Watch]) -> set[int]:
    """The ids of those that are still as they were matched, and will be until the transaction ends."""
    revisions = {each.pk: each.revision for each in watches}
    ids, current = sorted(revisions), dict[int, int]()
    rows = Watch.objects.order_by("pk").select_for_update(no_key=True).values_list("pk", "revision")
    for start in range(0, len(ids), LOADED_AT_ONCE):
        current.update(rows.filter(pk__in=ids[start : start + LOADED_AT_ONCE]))
    return {pk for pk, revision in current.items() if revision == revisions[pk]}


def _first_time(due: list[Match]) -> list[Match]:
    """Without those whose text the watch has acted on, or had before it could."""
    twins = Hit.objects.filter(article__twin_key__in={each.article.twin_key for each in due})
    known = twins.filter(Q(was_acted_on=True) | Q(article__first_seen__lte=F("watch__acts_from")))
    done, first = set(known.values_list("watch", "article__twin_key")), []
    for each in sorted(due, key=_pair):
        if (key := (each.watch.pk, each.article.twin_key)) not in done:
            done.add(key)
            first.append(each)
    return first


def _store_hits(matches: list[Match], flag: str) -> None:
    pairs = sorted(map(_pair, matches))
    rows = [Hit(watch_id=watch, article_id=article, **{flag: True}) for watch, article in pairs]
    Hit.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["watch", "article"], update_fields=[flag]
    )


def _file(due: list[Match]) -> None:
    by_reader, now = defaultdict(list), timezone.now()
    for each in due:
        if each.watch.saves or each.watch.marks_read or each.watch.tag:
            by_reader[each.watch.reader_id].append(each)
    for reader in User.objects.filter(pk__in=by_reader).order_by("pk"):
        own = by_reader[reader.pk]
        if tagged := [(each.article.pk, each.watch.tag, now) for each in own if each.watch.tag]:
            add_tags_that_fit(reader, tagged)
        if saved := [each.article.pk for each in own if each.watch.saves]:
            save_for_later(reader, saved, in_bulk=True)
        if read := {each.article.pk for each in own if each.watch.marks_read}:
            kept = reader.marks.filter(article__in=read, kept_unread=True).values_list("article", flat=True)
            mark_read(reader, read.difference(kept))
