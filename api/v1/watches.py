"""Lists, makes, changes and deletes watches, and gives what each has found."""

from datetime import date
from typing import Annotated, Any, Literal

from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from api.v1.access import Request, feed_or_404
from api.v1.inputs import Body, Day, Id, Line, Paging, TopicName
from api.v1.shapes import ArticleCard, article_card
from reading.marks import is_unread
from reading.paging import newest_first
from stories.listing.cards import cards_for
from watching.models import watches as models
from watching.watches import editing, listing
from watching.watches.counting import unread_counts

router = Router(tags=["Watches"])

State = Literal["unread", "read", "saved"]
STORED_AS = {"feed": "source", "paused": "is_paused"}


class WatchFields(Body):
    name: Annotated[Line, Field(max_length=models.LONGEST_NAME)] = Field("", description="Or else its query.")
    query: Line = Field("", description="As in a search. It may be left out if a filter is given.")
    feed: Id | None = Field(None, description="A subscription's id.")
    topic: TopicName | None = None
    since: Day | None = None
    until: Day | None = None
    state: State | None = None
    saves: bool = False
    tag: Line = ""
    marks_read: bool = False
    notifies: bool = False
    paused: bool = False


class Watch(BaseModel):
    id: int
    name: str
    query: str
    feed: int | None
    topic: str | None
    since: date | None
    until: date | None
    state: str | None
    saves: bool
    tag: str
    marks_read: bool
    notifies: bool
    paused: bool
    unread: int = Field(description="Stories, not articles.")


class Watches(BaseModel):
    items: list[Watch]


class HitFilters(Paging):
    unread_only: bool = False
    with_muted: bool = False


class Piece(BaseModel):
    text: str
    matches: bool


class Hit(ArticleCard):
    sentence: list[Piece] = Field(description="The one that matched. Empty if none of the text did.")


class HitPage(BaseModel):
    items: list[Hit]
    next_cursor: str | None


@router.get("/watches", response=Watches)
def list_watches(request: Request) -> Watches:
    """All of them, by name."""
    return Watches(items=_shown(request, listing.watches_of(request.auth)))


@router.post("/watches", response={201: Watch})
def add_watch(request: Request, body: WatchFields) -> Status[Watch]:
    """It lists recent matches at once, and acts only on what arrives later."""
    return Status(201, _shown(request, [editing.add_watch(request.auth, **_fields(request, body))])[0])


@router.get("/watches/{watch_id}", response=Watch)
def get_watch(request: Request, watch_id: int) -> Watch:
    return _shown(request, [_own(request, watch_id)])[0]


@router.patch("/watches/{watch_id}", response=Watch)
def change_watch(request: Request, watch_id: int, body: WatchFields) -> Watch:
    """What is left out stays as it is, and null clears a filter."""
    editing.change_watch(watch := _own(request, watch_id), **_fields(request, body))
    return _shown(request, [watch])[0]


@router.delete("/watches/{watch_id}", response={204: None})
def remove_watch(request: Request, watch_id: int) -> Status[None]:
    """What it saved, tagged or marked stays so."""
    _own(request, watch_id).delete()
    return Status(204, None)


@router.get("/watches/{watch_id}/articles", response=HitPage)
def list_watch_articles(request: Request, watch_id: int, asked: Query[HitFilters]) -> HitPage:
    """Newest first, with reprints left out."""
    reader, watch = request.auth, _own(request, watch_id)
    articles = listing.articles_of(watch, with_muted=asked.with_muted)
    articles = articles.filter(is_unread(reader)) if asked.unread_only else articles
    page = newest_first(articles, "published", asked.cursor or "", asked.limit)
    sentences = listing.sentences_for(watch, page.rows)
    items = [
        Hit(
            **dict(article_card(card)),
            sentence=[Piece(text=text, matches=is_it) for text, is_it in sentences.get(card.article.pk, ())],
        )
        for card in cards_for(reader, page.rows)
    ]
    return HitPage(items=items, next_cursor=page.older or None)


def _own(request: Request, watch_id: int) -> models.Watch:
    return get_object_or_404(request.auth.watches, pk=watch_id)


def _fields(request: Request, body: WatchFields) -> dict[str, Any]:
    if body.feed is not None:
        feed_or_404(request.auth, body.feed)
    given = body.model_dump(exclude_unset=True)
    given |= {name: str(given[name] or "") for name in given.keys() & {"topic", "state"}}
    return {STORED_AS.get(name, name): value for name, value in given.items()}


def _shown(request: Request, watches: list[models.Watch]) -> list[Watch]:
    counts = unread_counts(request.auth, watches)
    return [
        Watch(
            **{
                name: getattr(each, name)
                for name in ("id", "name", "query", "since", "until", *editing.ACTIONS)
            },
            feed=each.source,
            topic=each.topic or None,
            state=each.state or None,
            paused=bool(each.paused_at),
            unread=counts[each.pk],
        )
        for each in watches
    ]
