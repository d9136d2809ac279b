"""The export's format. Decoding a file into these is what validates it."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal, TypedDict

from django.utils import timezone
from msgspec import Meta, Struct

from aggregator.addresses import LONGEST_ADDRESS
from aggregator.models import Article
from aggregator.opml import FEED_LIMIT
from aggregator.topics import Topic

FORMAT, VERSION = "pnfs-reader", 1
MOST_ARTICLES = 300_000
MOST_SHOWINGS = 50  # of one article
LONGEST_TEXT = 2_000_000  # characters of HTML
EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
CLOCK_ERROR = timedelta(days=1)

MARK_FIELDS = "read_at", "saved_at", "save_is_interest", "feedback", "feedback_at"

Moment = Annotated[datetime, Meta(tz=True)]
Line = Annotated[str, Meta(max_length=LONGEST_ADDRESS)]
Language = Annotated[str, Meta(pattern=r"\A[a-z]{2,3}\Z")]


class Preferences(TypedDict, total=False):
    """Fields of the account. Not its e-mail address, nor anything that would send mail to it."""

    theme: str
    density: str
    text_size: str
    time_zone: Annotated[str, Meta(pattern=r"\A[\w/+-]*\Z")]
    keys_on: bool
    unread_only: bool
    story_cut: str
    tracked_count: int
    picked_count: int
    show_big_stories: bool
    languages: Annotated[list[Language], Meta(max_length=200)]
    learning_paused: bool


def is_plausible(moment: datetime) -> bool:
    return EARLIEST <= moment <= timezone.now() + CLOCK_ERROR


class Record(Struct, omit_defaults=True, kw_only=True):
    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), datetime) and not is_plausible(value):
                raise ValueError(f"`{name}` is before 1970 or in the future")


class FeedRecord(Record):
    url: Line = ""  # only if the reader may see it
    fingerprint: Line = ""  # by which another house's copy of the feed is known
    title: Line = ""
    folder: Line = ""
    topic: Topic | None = None
    paused_at: Moment | None = None
    hidden: bool = False


class Enclosure(Record):
    url: Line
    kind: Literal["audio", "video"]


class Coverage(Record):
    title: Line
    url: Line
    source: Line = ""


class Showing(Record):
    at: Moment
    position: Annotated[int, Meta(ge=0, le=10_000)]


class ArticleRecord(Record):
    """An article, and what the reader made of it."""

    key: Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,64}\Z")]
    title: Line
    published: Moment
    url: Line = ""
    source: Line = ""
    lang: Language | None = None
    author: Line = ""
    teaser: Line = ""
    picture_url: Line = ""
    html: Annotated[str, Meta(max_length=LONGEST_TEXT)] = ""
    origin: Article.Origin = Article.Origin.EXCERPT
    enclosures: Annotated[list[Enclosure], Meta(max_length=20)] = []
    related: Annotated[list[Coverage], Meta(max_length=100)] = []

    opened_at: Moment | None = None
    opening_is_interest: bool = True
    read_at: Moment | None = None
    saved_at: Moment | None = None
    save_is_interest: bool = True
    feedback: Literal[-1, 0, 1] = 0
    feedback_at: Moment | None = None
    set_apart: bool = False
    shown: Annotated[list[Showing], Meta(max_length=MOST_SHOWINGS)] = []  # on For you, lately

    @property
    def was_chosen(self) -> bool:
        """And not merely marked as read."""
        return bool(self.opened_at or self.saved_at or self.feedback or self.set_apart)


class Export(Record):
    format: str
    version: int
    account: dict[str, str] = {}  # for the record: an import leaves it out
    preferences: Preferences = {}
    interests: dict[str, Any] = {}
    feeds: Annotated[list[FeedRecord], Meta(max_length=2 * FEED_LIMIT)] = []
    articles: Annotated[list[ArticleRecord], Meta(max_length=MOST_ARTICLES)] = []
